package animations

import (
	"slices"

	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
)

// SelectionArg picks keys by their nodes, property and times.
type SelectionArg struct {
	NodeID   id.Node       `json:"node_id,omitempty" doc:"A node, or camera."`
	NodeIDs  []id.Node     `json:"node_ids,omitempty"`
	Property property.Name `json:"property,omitempty" doc:"Default: all."`
	Start    edit.Time     `json:"start,omitempty" doc:"Seconds, a marker or a beat. Both ends are included."`
	End      edit.Time     `json:"end,omitempty"`
	Time     edit.Time     `json:"time,omitempty" doc:"Or only the keys at this time."`
	Subtree  bool          `json:"subtree,omitempty" doc:"Takes in all that is inside the nodes too."`
}

// selection is what a [SelectionArg] means.
type selection struct {
	nodes    []*model.Node
	property property.Name
	// times includes its end.
	times mediatime.Range
}

// An answer shows a time to some decimals, so one that is given back may be this far from the key's own.
const timeSlack = mediatime.Millisecond / 2

func (a SelectionArg) named() []id.Node {
	return edit.NodesArg{NodeID: a.NodeID, NodeIDs: a.NodeIDs}.All()
}

func (a SelectionArg) resolve(v edit.View) (s selection, err error) {
	if len(a.named()) == 0 {
		return s, fault.Invalid("node_id is required: a node's id, or camera")
	}
	if s.nodes, err = findNodes(v, a.named(), a.Subtree); err != nil {
		return s, err
	}
	s.property = a.Property
	if a.Property != "" && !slices.ContainsFunc(s.nodes, func(node *model.Node) bool { return len(s.namesOn(node.Kind)) > 0 }) {
		_, err := s.nodes[0].Kind.Find(a.Property)
		return s, err
	}
	span := edit.RangeArg{Start: a.Start, End: a.End}
	if a.Time != "" {
		if span != (edit.RangeArg{}) {
			return s, fault.Invalid("give time, or start and end, not both")
		}
		span = edit.RangeArg{Start: a.Time, End: a.Time}
	}
	s.times, err = v.Range(span, mediatime.Range{Start: -model.MaxTime, End: model.MaxTime})
	return s, err
}

// findNodes returns each node once, with or without all that is inside it.
func findNodes(v edit.View, names []id.Node, withSubtrees bool) (found []*model.Node, err error) {
	nodes, err := v.FindNodes(names)
	if err != nil {
		return nil, err
	}
	names = lists.Map(nodes, func(node model.Node) id.Node { return node.ID })
	if !withSubtrees {
		return lists.Map(names, v.Node), nil
	}
	for _, name := range v.Outermost(names) {
		found = slices.AppendSeq(found, v.Subtree(name))
	}
	return found, nil
}

// namesOn returns what the property that was asked for means on a kind of node.
func (s selection) namesOn(kind property.Kind) []property.Name {
	if p := kind.Lookup(s.property); p != nil {
		return []property.Name{p.Name}
	}
	return pairOf(kind, s.property)
}

// tracksOf lists a node's selected properties that have keys.
func (s selection) tracksOf(node *model.Node) []property.Name {
	if s.property == "" {
		return node.Tracks.Names()
	}
	return slices.DeleteFunc(s.namesOn(node.Kind), func(name property.Name) bool { return node.Tracks[name] == nil })
}

// within returns the index of the first selected key, and of the first after those.
func (s selection) within(keys []model.Key) (from, to int) {
	from, _ = anim.Find(keys, s.times.Start-timeSlack)
	to, _ = anim.Find(keys, s.times.End+timeSlack+1)
	return from, to
}

// rewrite replaces the selected keys of each track with what a function makes of a copy of them, and counts them.
func (s selection) rewrite(e *edit.Edit, change func([]model.Key) []model.Key) (count int) {
	for _, stored := range s.nodes {
		node, before := *stored, count
		for _, name := range s.tracksOf(stored) {
			keys := node.Tracks[name]
			from, to := s.within(keys)
			node.Tracks = node.Tracks.With(name, slices.Concat(keys[:from], change(slices.Clone(keys[from:to])), keys[to:]))
			count += to - from
		}
		if count > before {
			e.Nodes.Put(node.ID, node)
		}
	}
	return count
}
