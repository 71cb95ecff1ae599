package nodes

import (
	"math"

	"caskfilm/flow/edit"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/media/vector"
)

// locator finds where nodes are in one state. It is no good once the draft has changed.
type locator func(id.Node) *evaluate.Node

// atRest locates nodes as they are without keys and operations.
func atRest(v edit.View) locator {
	scene := v.RestingScene()
	return func(name id.Node) *evaluate.Node {
		shown := v.Node(name).Start
		for ancestor := range v.Ancestors(name) {
			shown = max(shown, ancestor.Start)
		}
		return scene.Locate(name, shown)
	}
}

// tolerance is the least distance that counts, in pixels.
const tolerance = 1e-3

// placement is where a node was before a change.
type placement struct {
	id id.Node
	// centre is in the composition, and parent maps its parent's coordinates to that.
	centre, size vector.Point
	parent       vector.Affine
}

// placer finds placements in one state. A node that is fixed counts as where the resting camera would see it.
func placer(v edit.View) func(id.Node) placement {
	locate, fromScreen := atRest(v), v.RestingScene().Camera(0).ToScreen.Inverse()
	return func(name id.Node) placement {
		node := locate(name)
		parent := node.Parent.ToComposition
		if node.Fixed {
			parent = parent.Then(fromScreen)
		}
		return placement{id: name, centre: node.ToParent.Then(parent).Apply(node.Box.Centre()), size: node.Box.Size(), parent: parent}
	}
}

// changeTo maps the coordinates of the old parent to those of the new. There is no such map if either is scaled to nothing.
func (was placement) changeTo(now placement) (change vector.Affine, ok bool) {
	return was.parent.Then(now.parent.Inverse()), was.parent.Scale() > 0 && now.parent.Scale() > 0
}

// keepPlaces makes a change to the tree, and then moves, turns and sizes some nodes so that they rest where they did.
// Those that come into a row, column or grid take their slots instead.
func keepPlaces(e *edit.Edit, names []id.Node, change func() error) error {
	before := lists.Map(names, placer(e.View))
	if err := change(); err != nil {
		return err
	}
	if err := e.Check(); err != nil { // a cycle cannot be measured
		return err
	}
	var free []placement
	for _, was := range before {
		if node := e.Node(was.id); laysOut(e.Node(node.Parent)) && !isAbsolute(node) {
			takeSlots(e, []id.Node{was.id})
		} else {
			free = append(free, was)
		}
	}
	adjust(e, free, restoreShape)
	adjust(e, free, restoreCentre)
	// A parent that hugs can move as it grows round a new child. Taking that child out of its size keeps both in place.
	if adjust(e, free, detachIfMoved) {
		adjust(e, free, restoreCentre)
	}
	adjust(e, free, func(node model.Node, was, now placement) (model.Node, bool) { return restoreKeys(e, node, was, now) })
	adjust(e, before, restoreCurves)
	return nil
}

// adjust measures all the nodes, and only then changes them. It reports whether any changed.
func adjust(e *edit.Edit, before []placement, mend func(node model.Node, was, now placement) (model.Node, bool)) bool {
	place := placer(e.View)
	var mended []model.Node
	for _, was := range before {
		if node, changed := mend(*e.Node(was.id), was, place(was.id)); changed {
			mended = append(mended, node)
		}
	}
	for _, node := range mended {
		e.Nodes.Put(node.ID, node)
	}
	return len(mended) > 0
}

// restoreShape undoes what another parent does to a node's size, scale, skew and rotation.
func restoreShape(node model.Node, was, now placement) (model.Node, bool) {
	changes := property.Values{"place": {}}
	if math.Abs(was.size.X-now.size.X) > tolerance || followsParent(node, "width") {
		changes["width"] = property.Computed(was.size.X)
	}
	if math.Abs(was.size.Y-now.size.Y) > tolerance || followsParent(node, "height") {
		changes["height"] = property.Computed(was.size.Y)
	}
	node.Values = node.Values.With(changes)
	if change, ok := was.changeTo(now); ok {
		node = transformed(node, change)
	}
	return node, true
}

// followsParent reports whether a side is "fill" or a percentage.
func followsParent(node model.Node, side property.Name) bool {
	value := node.Value(side)
	return !value.IsNumber() && value != property.Text("hug")
}

func restoreCentre(node model.Node, was, now placement) (model.Node, bool) {
	return nudged(node, now.parent, was.centre.Sub(now.centre)), true
}

func detachIfMoved(node model.Node, was, now placement) (model.Node, bool) {
	node.Values = node.Values.With(property.Values{"absolute": property.Flag(true)})
	return node, was.centre.Sub(now.centre).Length() > 10*tolerance
}

// nudged moves a node and its keys by a distance in the composition.
func nudged(node model.Node, parent vector.Affine, by vector.Point) model.Node {
	if parent.Scale() == 0 {
		return node
	}
	inward := parent.Inverse()
	return offset(node, inward.Apply(by).Sub(inward.Apply(vector.Point{})))
}

// offset moves a node and its keys by a distance in its parent.
func offset(node model.Node, by vector.Point) model.Node {
	node = mapNumber(node, "x", func(x float64) float64 { return x + by.X })
	return mapNumber(node, "y", func(y float64) float64 { return y + by.Y })
}

// mapNumber changes a number's resting value and all its keys, within its range.
func mapNumber(node model.Node, name property.Name, change func(float64) float64) model.Node {
	p := node.Kind.Property(name)
	low, high := p.Range.Bounds()
	mapped := func(value property.Value) property.Value {
		if changed := change(value.Float()); math.Abs(changed-value.Float()) > tolerance/100 {
			return property.Computed(min(max(changed, low), high))
		}
		return value
	}
	if resting := mapped(node.Value(name)); resting != node.Value(name) {
		if resting == p.Default {
			resting = property.Value{}
		}
		node.Values = node.Values.With(property.Values{name: resting})
	}
	if keys := node.Tracks[name]; len(keys) > 0 {
		node.Tracks = node.Tracks.With(name, lists.Map(keys, func(key model.Key) model.Key {
			key.Value = mapped(key.Value)
			return key
		}))
	}
	return node
}

// takeSlots clears the positions of nodes that a layout now places, since those would count as offsets from their slots.
func takeSlots(e *edit.Edit, names []id.Node) {
	for _, name := range names {
		if node := *e.Node(name); !isAbsolute(&node) && node.Values.Has("x", "y", "place") {
			node = offset(node, vector.Point{X: -node.Value("x").Float(), Y: -node.Value("y").Float()})
			node.Values = node.Values.With(property.Values{"place": {}})
			e.Nodes.Put(name, node)
		}
	}
}

// isAbsolute reports whether a node stays out of any row, column or grid, as a pointer always does.
func isAbsolute(node *model.Node) bool {
	return node.Kind == property.PointerKind || node.Value("absolute").Bool()
}
