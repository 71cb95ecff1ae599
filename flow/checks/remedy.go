package checks

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"caskfilm/flow/edit"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/media/mediatime"
	"caskfilm/media/vector"
)

// advise is a remedy whose values are the caller's to choose.
func advise(tool, format string, args ...any) Remedy {
	return Remedy{Tool: tool, Fix: tool + " " + fmt.Sprintf(format, args...)}
}

// set is the remedy of giving a node some properties. Those that have keys would ignore that.
func set(node *model.Node, properties arguments) Remedy {
	if len(properties) == 0 {
		return advise("node_set", "to move %s, or what is in it", node.ID)
	}
	names := slices.Sorted(maps.Keys(properties))
	values := strings.Join(lists.Map(names, func(name string) string { return fmt.Sprint(name, " ", properties[name]) }), ", ")
	if slices.ContainsFunc(names, func(name string) bool { return node.Tracks[property.Name(name)] != nil }) {
		return advise("keyframe_set", "on %s, so that it then has %s", node.ID, values)
	}
	remedy := advise("node_set", "%s to %s", node.ID, values)
	remedy.Arguments = arguments{"node_ids": []any{node.ID}, "properties": properties}
	return remedy
}

// or adds another way.
func (r Remedy) or(format string, args ...any) Remedy {
	r.Fix += "; or " + fmt.Sprintf(format, args...)
	return r
}

// move is the remedy of moving a node by some of the screen's pixels.
func move(n *evaluate.Node, by vector.Point) Remedy { return set(n.Model, movedBy(n, by)) }

func movedBy(n *evaluate.Node, by vector.Point) arguments {
	toParent := n.ToScreen.Inverse().Then(n.ToParent)
	by = toParent.Apply(by).Sub(toParent.Apply(vector.Point{}))
	properties := arguments{}
	if math.Abs(by.X) > 0.01 {
		properties["x"] = roundAway(n.Properties.X+by.X, by.X)
	}
	if math.Abs(by.Y) > 0.01 {
		properties["y"] = roundAway(n.Properties.Y+by.Y, by.Y)
	}
	return properties
}

// roundAway rounds to a whole number in a direction.
func roundAway(value, direction float64) int {
	if direction < 0 {
		return int(math.Floor(value))
	}
	return int(math.Ceil(value))
}

// shiftInto is the shortest move that puts one rectangle in another, or else at its top or left.
func shiftInto(r, room vector.Rect) vector.Point {
	return vector.Pt(
		max(min(room.Max.X-r.Max.X, 0), room.Min.X-r.Min.X),
		max(min(room.Max.Y-r.Max.Y, 0), room.Min.Y-r.Min.Y),
	)
}

// inFlow reports whether a row, a column or a grid places a node.
func inFlow(n *evaluate.Node) bool {
	return n.Parent.Properties.Layout != property.Free && !n.Properties.Absolute
}

// fitInto is the remedy for a node that passes a part of the screen: to move it or, if it is too large, to make it smaller too.
func fitInto(n *evaluate.Node, room vector.Rect) Remedy {
	bounds := n.ScreenBounds()
	fits := room.Size().Div(bounds.Size()).MinSide()
	if fits >= 1 {
		return move(n, shiftInto(bounds, room))
	}
	if n.Text == nil {
		anchor := n.ToScreen.Apply(n.Anchor())
		shrunk := vector.Rect{Min: bounds.Min.Sub(anchor).Times(fits).Add(anchor), Max: bounds.Max.Sub(anchor).Times(fits).Add(anchor)}
		properties := movedBy(n, shiftInto(shrunk, room))
		properties["scale"] = math.Floor(n.Properties.Scale*fits*100) / 100
		return set(n.Model, properties)
	}
	properties := arguments{}
	if _, placed := n.Properties.Place.Fraction(); !placed && !inFlow(n) {
		shift := shiftInto(bounds, room)
		properties, room.Min = movedBy(n, shift), bounds.Min.Add(shift)
	}
	size := room.Size().Div(n.ToScreen.AxisScales())
	properties["max_width"], properties["max_height"], properties["text_fit"] = max(int(size.X), 1), max(int(size.Y), 1), property.Shrink
	return set(n.Model, properties)
}

// outermostPart returns what must move for a node to: the card, row or column that it is a part of, or else itself.
func (c *checker) outermostPart(n *evaluate.Node) *evaluate.Node {
	for n.Parent.Parent != nil && (inFlow(n) || hasSurface(n.Parent)) && !c.fillsFrame(n.Parent) {
		n = n.Parent
	}
	return n
}

// bringInFront is the remedy for a node that another lies over: their branches of the tree change places.
func bringInFront(n, over *evaluate.Node) Remedy {
	branches := map[id.Node]*evaluate.Node{}
	for branch := n; branch.Parent != nil; branch = branch.Parent {
		branches[branch.Model.Parent] = branch
	}
	for branches[over.Model.Parent] == nil {
		over = over.Parent
	}
	behind := branches[over.Model.Parent]
	if inFlow(over) && inFlow(behind) { // their order is also their place
		return advise("node_set", "to move %s or %s clear of the other", behind.Model.ID, over.Model.ID)
	}
	remedy := advise("node_reparent", "%s before %s, which puts it behind", over.Model.ID, behind.Model.ID)
	remedy.Arguments = arguments{"node_ids": []any{over.Model.ID}, "before": behind.Model.ID}
	return remedy.or("node_set to move one of them")
}

// setDuration is the remedy of making the film last until a time.
func setDuration(until mediatime.Ticks) Remedy {
	until = min(until.Ceil(sampleStep), model.MaxTime)
	remedy := advise("composition_set", "with a duration of %s", seconds(until))
	remedy.Arguments = arguments{"duration": edit.Seconds(until)}
	return remedy
}

// shiftTime is the remedy of opening time, or of closing it up.
func shiftTime(at, by mediatime.Ticks) Remedy {
	remedy := advise("composition_shift_time", "at %s by %s", seconds(at), seconds(by))
	remedy.Arguments = arguments{"at": edit.ToMillis(at), "by": edit.ToMillis(by)}
	return remedy
}
