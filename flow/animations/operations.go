package animations

import (
	"cmp"
	"slices"

	"caskfilm/flow/edit"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/model"
	"caskfilm/flow/motion"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/media/vector"
)

// Timing says when an operation plays, so that an agent can put the next one after it.
type Timing struct {
	At *edit.Seconds `json:"at,omitempty"`
	// End is absent if it goes on for ever.
	End *edit.Seconds `json:"end,omitempty"`
	// ClickAt is when a click lands.
	ClickAt *edit.Seconds `json:"click_at,omitempty"`
}

// TimingOf describes a span.
func TimingOf(span mediatime.Range) Timing {
	timing := Timing{At: new(edit.Seconds(span.Start))}
	if span.End < mediatime.Forever {
		timing.End = new(edit.Seconds(span.End))
	}
	return timing
}

// ExistingArg lets a tool change an operation that it made before.
type ExistingArg struct {
	AnimationID id.Animation `json:"animation_id,omitempty" doc:"Changes that animation instead, keeping whatever is not given."`
}

// Stored is an operation with the node that has it.
type Stored struct {
	Node      id.Node
	Operation model.Operation
}

func ofKind(kind model.OperationKind) func(Stored) bool {
	return func(s Stored) bool { return s.Operation.Kind == kind }
}

// findAll returns every part of an animation. One that has been cleared has none.
func findAll(v edit.View, name id.Animation) (found []Stored, err error) {
	if !id.Issued(v.IDs, name) {
		return nil, fault.New(fault.NotFound, "there is no animation %.80q; keyframe_list and node_get give their ids", name)
	}
	for node := range v.Nodes.Values() {
		for _, o := range node.Operations {
			if o.ID == name {
				found = append(found, Stored{Node: node.ID, Operation: o})
			}
		}
	}
	return found, nil
}

var toolsByKind = map[model.OperationKind]string{
	model.PresetOperation: "animation_apply_preset", model.TextOperation: "animation_apply_to_text",
	model.StaggerOperation: "animation_stagger", model.CurveOperation: "animation_follow_curve",
	model.PointerOperation: "pointer_perform", model.CarryOperation: "pointer_perform", model.CameraOperation: "camera_apply_move",
}

// Find returns the parts of some kind of the animation that is to be changed, or none if a new one is wanted.
func (a ExistingArg) Find(v edit.View, kind model.OperationKind) ([]Stored, error) {
	if a.AnimationID == "" {
		return nil, nil
	}
	all, err := findAll(v, a.AnimationID)
	if err != nil {
		return nil, err
	}
	if len(all) == 0 {
		return nil, fault.New(fault.NotFound, "%s has been cleared; leave animation_id out to make a new one", a.AnimationID)
	}
	// What a pointer does to other nodes belongs to its move.
	main := all[max(slices.IndexFunc(all, ofKind(model.PointerOperation)), 0)].Operation.Kind
	if main != kind {
		return nil, fault.Invalid("%s is a %s animation; change it with %s", a.AnimationID, main, toolsByKind[main])
	}
	return slices.DeleteFunc(all, func(s Stored) bool { return s.Operation.Kind != kind }), nil
}

// Store makes some parts the whole of an animation, which is a new one if it has no id. It answers with that id.
// The parts that it had give up their places to the new ones, so storing the same again changes nothing.
func Store(e *edit.Edit, name id.Animation, parts ...Stored) error {
	var old []Stored
	if name == "" {
		name = id.Next[id.Animation](e.IDs)
	} else {
		old, _ = findAll(e.View, name) // it has been found before
	}
	e.Report.ID = string(name)
	byNode, nodes := map[id.Node][]model.Operation{}, []id.Node{}
	for i, part := range slices.Concat(parts, old) {
		if _, listed := byNode[part.Node]; !listed {
			byNode[part.Node], nodes = nil, append(nodes, part.Node)
		}
		if i < len(parts) {
			part.Operation.ID = name
			byNode[part.Node] = append(byNode[part.Node], part.Operation)
		}
	}
	isOld := func(o model.Operation) bool { return o.ID == name }
	for _, holder := range nodes {
		node := *e.Node(holder)
		for _, o := range byNode[holder] {
			if err := motion.Check(&node, o); err != nil {
				return fault.New(fault.From(err).Code, "%s: %v", node.Label(), err)
			}
		}
		place := slices.IndexFunc(node.Operations, isOld)
		if place < 0 {
			place = len(node.Operations)
		}
		kept := slices.DeleteFunc(slices.Clone(node.Operations), isOld)
		node.Operations = slices.Insert(kept, place, byNode[holder]...)
		e.Nodes.Put(holder, node)
	}
	return nil
}

// findLike returns the id of a node's operation that a new one should replace, if there is one.
func findLike(node *model.Node, like func(model.Operation) bool) id.Animation {
	if i := slices.IndexFunc(node.Operations, like); i >= 0 {
		return node.Operations[i].ID
	}
	return ""
}

// WarnIfUnseen says when an operation plays where nobody can see it.
func WarnIfUnseen(e *edit.Edit, node *model.Node, span mediatime.Range) {
	shows, end := node.Span(), e.Composition().Duration
	switch {
	case span.Start >= end || span.End > end && span.End < mediatime.Forever:
		e.Warn("It plays until after the composition ends, at %v; composition_set makes that longer.", end)
	case span.End <= shows.Start && span.Start < shows.Start:
		e.Warn("It is over before %s starts to show, at %v.", node.Label(), shows.Start)
	case span.Start >= shows.End:
		e.Warn("It starts after %s has stopped showing, at %v.", node.Label(), shows.End)
	}
}

// focusOf is what a pointer or the camera aims at, in the composition.
func focusOf(node *evaluate.Node) vector.Point {
	return motion.Place{Box: node.Box, ToWorld: node.ToComposition, Pointer: node.Model.Kind == property.PointerKind}.Focus()
}

// piecesOf counts what takes turns in an operation: a text's letters, words or lines, or a stagger's nodes.
func piecesOf(scene *evaluate.Scene, node *model.Node, o model.Operation) int {
	if o.Kind != model.TextOperation {
		return cmp.Or(o.Count, len(node.Children))
	}
	if text := scene.Locate(node.ID, o.At).Words(); text != nil {
		return len(motion.Pieces(text.Block, o.By))
	}
	return 0
}
