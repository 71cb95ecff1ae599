package animations

import (
	"fmt"
	"slices"

	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/media/anim"
)

// ClearArgs are those of keyframe_clear.
type ClearArgs struct {
	SelectionArg
	Animations  bool         `json:"animations,omitempty" doc:"Also clears the nodes' presets and moves that start in that time."`
	AnimationID id.Animation `json:"animation_id,omitempty" doc:"Clears that preset, stagger or move instead: from all its nodes, or from those named."`
}

// Clear removes keys, or an operation.
func Clear(e *edit.Edit, in ClearArgs) error {
	if in.AnimationID != "" {
		return clearAnimation(e, in)
	}
	s, err := in.resolve(e.View)
	if err != nil {
		return err
	}
	s.rewrite(e, func([]model.Key) []model.Key { return nil })
	for _, node := range s.nodes {
		switch {
		case in.Animations:
			clearOperations(e, node.ID, func(o model.Operation) bool { return s.times.Start <= o.At && o.At <= s.times.End })
		case in.Property == "" && len(node.Operations) > 0 && len(e.Report.Notes) == 0:
			e.Note("Presets and moves stay; clear them with animations: true, or one with its animation_id.")
		}
	}
	return nil
}

func clearAnimation(e *edit.Edit, in ClearArgs) error {
	if in.Property != "" || in.Start != "" || in.End != "" || in.Time != "" {
		return fault.Invalid("animation_id clears a whole animation, so it cannot go with property, start, end or time")
	}
	parts, err := findAll(e.View, in.AnimationID)
	if err != nil {
		return err
	}
	if len(in.named()) > 0 {
		nodes, err := findNodes(e.View, in.named(), in.Subtree)
		if err != nil {
			return err
		}
		parts = lists.Map(nodes, func(node *model.Node) Stored { return Stored{Node: node.ID} })
	}
	for _, part := range parts {
		clearOperations(e, part.Node, func(o model.Operation) bool { return o.ID == in.AnimationID })
	}
	return nil
}

// clearOperations removes some of a node's operations. What a pointer's moves did to other nodes goes with them.
func clearOperations(e *edit.Edit, name id.Node, goes func(model.Operation) bool) {
	node := *e.Node(name)
	gone := slices.DeleteFunc(slices.Clone(node.Operations), func(o model.Operation) bool { return !goes(o) })
	if len(gone) == 0 {
		return
	}
	node.Operations = slices.DeleteFunc(slices.Clone(node.Operations), goes)
	e.Nodes.Put(name, node)
	if moves := pointerMoves(gone); len(moves) > 0 {
		for _, other := range slices.Collect(e.Nodes.Values()) {
			clearOperations(e, other.ID, func(o model.Operation) bool { return moves[o.ID] })
		}
	}
}

func pointerMoves(operations []model.Operation) map[id.Animation]bool {
	moves := map[id.Animation]bool{}
	for _, o := range operations {
		if o.Kind == model.PointerOperation {
			moves[o.ID] = true
		}
	}
	return moves
}

// SetEasingArgs are those of keyframe_set_easing.
type SetEasingArgs struct {
	SelectionArg
	EasingArg
	Steps       int          `json:"steps,omitempty" min:"1" max:"10000" doc:"Short for the easing steps(n)."`
	AnimationID id.Animation `json:"animation_id,omitempty" doc:"Changes the easing of that preset or move instead."`
}

// SetEasing changes the way from each selected key to the next.
func SetEasing(e *edit.Edit, in SetEasingArgs) error {
	if in.Steps > 0 {
		if !in.Easing.IsZero() && in.Easing.String() != "steps" {
			return fault.Invalid("steps is an easing, so it cannot go with %.80q; give one of them", in.Easing)
		}
		in.Easing = property.Text(fmt.Sprintf("steps(%d)", in.Steps))
	}
	easing, err := in.EasingArg.Parse()
	switch {
	case err != nil:
		return err
	case easing == "":
		return fault.Invalid("give easing, bounce or steps; animation_catalog lists the easings")
	case in.AnimationID != "":
		return setOperationEasing(e, in.AnimationID, easing)
	}
	s, err := in.resolve(e.View)
	if err != nil {
		return err
	}
	count := s.rewrite(e, func(keys []model.Key) []model.Key {
		for i := range keys {
			keys[i].Timing = keys[i].Eased(easing)
		}
		return keys
	})
	if count == 0 {
		return fault.New(fault.NotFound, "there are no such keyframes; keyframe_list gives their times, and a preset's animation_id")
	}
	return nil
}

func setOperationEasing(e *edit.Edit, name id.Animation, easing anim.Easing) error {
	parts, err := findAll(e.View, name)
	if err != nil {
		return err
	}
	if len(parts) == 0 {
		return fault.New(fault.NotFound, "%s has been cleared", name)
	}
	isPointers := slices.ContainsFunc(parts, ofKind(model.PointerOperation))
	for i := range parts {
		if o := &parts[i].Operation; !isPointers || o.Kind != model.PresetOperation { // a click's dip keeps its own
			o.Easing = easing
		}
	}
	return Store(e, name, parts...)
}
