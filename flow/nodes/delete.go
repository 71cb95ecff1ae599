package nodes

import (
	"slices"

	"caskfilm/flow"
	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
)

// DeleteArg is the nodes to delete.
type DeleteArg struct {
	edit.NodesArg
	KeepChildren bool `json:"keep_children,omitempty" doc:"Ungroups: the children stay where they are, in the deleted node's parent."`
}

// Delete removes nodes. Ids that once existed do no harm.
func Delete(e *edit.Edit, in DeleteArg) error {
	given := in.All()
	present := slices.DeleteFunc(slices.Clone(given), func(name id.Node) bool { return e.Node(name) == nil && id.Issued(e.IDs, name) })
	if gone := len(given) - len(present); gone > 0 {
		e.Note("%d of these had already been removed.", gone)
		if len(present) == 0 {
			return nil
		}
	}
	names, err := findInTree(e.View, present)
	if err != nil {
		return err
	}
	if !in.KeepChildren {
		return e.Remove(names)
	}
	nodes, err := e.FindNodes(present)
	if err != nil {
		return err
	}
	groups := lists.Map(nodes, func(node model.Node) id.Node { return node.ID })
	for _, group := range groups {
		if err := ungroup(e, *e.Node(group)); err != nil {
			return err
		}
	}
	return e.Remove(groups) // last, since what is measured meanwhile may be masked by one
}

// ungroup hands a container's span and opacity down to its children, which take its place and leave it empty.
func ungroup(e *edit.Edit, group model.Node) error {
	if len(group.Children) > 0 && (group.Animated() || group.Mask() != "") {
		e.Warn("The animation or mask of %s is gone with it, and no longer acts on its children.", group.Label())
	}
	if err := move(e, group.Children, flow.Position{Parent: group.Parent, Before: group.ID}); err != nil {
		return err
	}
	for _, name := range group.Children {
		child := *e.Node(name)
		span := child.Span().Intersect(group.Span())
		if !span.Empty() {
			child.Start = span.Start
			if group.End != 0 {
				child.End = span.End
			}
		}
		if span.Empty() || !group.Value("visible").Bool() {
			child.Values = child.Values.With(property.Values{"visible": property.Flag(false)})
		}
		e.Nodes.Put(name, mapNumber(child, "opacity", func(opacity float64) float64 { return opacity * group.Value("opacity").Float() }))
	}
	return nil
}
