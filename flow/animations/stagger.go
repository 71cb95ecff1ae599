package animations

import (
	"cmp"
	"slices"

	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/flow/motion"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
)

// StaggerArgs are those of animation_stagger.
type StaggerArgs struct {
	NodeID  id.Node   `json:"node_id,omitempty" doc:"A container, whose children take turns."`
	NodeIDs []id.Node `json:"node_ids,omitempty" doc:"Or these nodes, in this order."`
	TurnsArg
	PresetArg
	ExistingArg
}

// Stagger has nodes take turns: at a preset, or at the animation that they have.
// It replaces a stagger of the same nodes that does the same job at the same time.
func Stagger(e *edit.Edit, in StaggerArgs) (Timing, error) {
	holders, o, err := in.find(e.View)
	if err != nil {
		return Timing{}, err
	}
	first := e.Node(holders[0])
	members := holders
	if o.Count == 0 {
		members = first.Children
	}
	if err := in.TurnsArg.applyTo(e.View, &o); err != nil {
		return Timing{}, err
	}
	var timing Timing
	if in.names() || o.Preset != "" {
		timing, err = in.staggerPreset(e, &o, first, members)
	} else {
		err = in.checkDelays(e, members)
	}
	if err != nil {
		return Timing{}, err
	}
	parts := make([]Stored, len(holders))
	for i, holder := range holders {
		parts[i] = Stored{Node: holder, Operation: o}
		parts[i].Operation.Index = i
	}
	return timing, Store(e, cmp.Or(in.AnimationID, replacedStagger(e.View, holders, o)), parts...)
}

// find returns the nodes that will hold the stagger, which is a group alone or each of its members, and the operation to start from.
func (a StaggerArgs) find(v edit.View) (holders []id.Node, o model.Operation, err error) {
	stored, err := a.ExistingArg.Find(v, model.StaggerOperation)
	if err != nil {
		return nil, o, err
	}
	o.Kind = model.StaggerOperation
	slices.SortStableFunc(stored, func(a, b Stored) int { return a.Operation.Index - b.Operation.Index })
	for _, part := range stored {
		holders, o = append(holders, part.Node), part.Operation
	}
	named := edit.NodesArg{NodeID: a.NodeID, NodeIDs: a.NodeIDs}.All()
	switch {
	case a.NodeID != "" && len(a.NodeIDs) > 0:
		return nil, o, fault.Invalid("give node_id for the children of a container, or node_ids, not both")
	case len(named) == 0 && len(holders) == 0:
		return nil, o, fault.Invalid("give node_id, a container whose children take turns, or node_ids")
	case len(named) == 0:
		o.Count = min(o.Count, len(holders))
		return holders, o, nil
	}
	nodes, err := v.FindNodes(named)
	if err != nil {
		return nil, o, err
	}
	holders, o.Count = nil, len(nodes)
	for _, node := range nodes {
		holders = append(holders, node.ID)
	}
	if group := nodes[0]; a.NodeID != "" || len(nodes) == 1 && len(group.Children) > 0 {
		if group.Kind != property.ContainerKind {
			return nil, o, fault.Invalid("%s has no children to stagger; give a container, or node_ids, or use animation_apply_to_text", group.Label())
		}
		o.Count = 0
	}
	return holders, o, nil
}

func (a StaggerArgs) staggerPreset(e *edit.Edit, o *model.Operation, first *model.Node, members []id.Node) (Timing, error) {
	count, isNew := o.Count, o.Preset == ""
	preset, err := a.PresetArg.applyTo(e.View, o)
	if err != nil {
		return Timing{}, err
	}
	o.Count = count
	for _, member := range members {
		if err := checkSuits(e, e.Node(member), preset); err != nil {
			return Timing{}, err
		}
	}
	o.Direction = cmp.Or(o.Direction, directionFor(e.View, *o, members))
	if o.At, err = a.start(e.View, first, *o, isNew, motion.SpanOf(*o, len(members)).Length()); err != nil {
		return Timing{}, err
	}
	span := motion.SpanOf(*o, len(members))
	WarnIfUnseen(e, first, span)
	return TimingOf(span), nil
}

func (a StaggerArgs) checkDelays(e *edit.Edit, members []id.Node) error {
	if a.At != "" || a.Duration != nil || !a.Easing.IsZero() {
		return fault.Invalid("at, duration and easing need a preset; without one, a stagger delays the animation that the nodes have")
	}
	for _, member := range members {
		for node := range e.Subtree(member) {
			if node.Start > 0 || len(node.Tracks) > 0 || slices.ContainsFunc(node.Operations, plays) {
				return nil
			}
		}
	}
	e.Warn("None of them has an animation to delay yet; give a preset, such as rise_in, or animate them.")
	return nil
}

func plays(o model.Operation) bool { return !o.OnlyDelays() }

func replacedStagger(v edit.View, holders []id.Node, o model.Operation) id.Animation {
	sameJob := func(old model.Operation) bool {
		if old.Kind != o.Kind || old.Count != o.Count || old.At != o.At || old.OnlyDelays() != o.OnlyDelays() {
			return false
		}
		return o.OnlyDelays() || motion.PresetOf(old).Role == motion.PresetOf(o).Role
	}
	name := findLike(v.Node(holders[0]), sameJob)
	for _, holder := range holders {
		if findLike(v.Node(holder), func(old model.Operation) bool { return old.ID == name }) == "" {
			return ""
		}
	}
	return name
}
