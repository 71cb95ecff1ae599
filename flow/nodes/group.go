package nodes

import (
	"caskfilm/flow"
	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/id"
	"caskfilm/media/vector"
)

// GroupArg is some nodes, and the properties of the container to put round them.
type GroupArg struct {
	edit.NodesArg
	Properties property.Values `json:"properties,omitempty" doc:"The container's, as in node_add_container. They may also be given as arguments."`
}

// Group puts nodes in a new container, which takes the place of the one in front.
func Group(e *edit.Edit, in GroupArg) error {
	names, err := findInTree(e.View, in.All())
	if err != nil {
		return err
	}
	names = inDrawingOrder(e.State, names)
	at := positionAfter(e.State, names[len(names)-1])
	parent := e.Node(at.Parent)
	group := model.Node{ID: id.Next[id.Node](e.IDs), Kind: property.ContainerKind}
	asked, _, err := withProperties(e, group, in.Properties)
	if err != nil {
		return err
	}
	if laysOut(parent) {
		group.Values = group.Values.With(property.Values{
			"layout": parent.Values["layout"], "gap": parent.Values["gap"],
			"align": parent.Values["align"], "columns": parent.Values["columns"],
		})
	} else {
		group.Values = group.Values.With(property.Values{"padding": asked.Values["padding"]})
		group = offset(group, cornerOf(e, names, parent).Sub(paddingOf(e, &group)))
	}
	err = keepPlaces(e, names, func() error {
		if err := e.Insert(at, group); err != nil {
			return err
		}
		return e.Move(names, flow.Position{Parent: group.ID})
	})
	if err != nil {
		return err
	}
	if asked.Values.Has("place") {
		takeSlots(e, []id.Node{group.ID})
	}
	if err := change(e, group.ID, in.Properties); err != nil {
		return err
	}
	reportNew(e, group.ID)
	return nil
}

func inDrawingOrder(state *flow.State, names []id.Node) (ordered []id.Node) {
	wanted := map[id.Node]bool{}
	for _, name := range names {
		wanted[name] = true
	}
	for node := range state.Subtree(model.Root) {
		if wanted[node.ID] {
			ordered = append(ordered, node.ID)
		}
	}
	return ordered
}

// cornerOf returns the x and y that a child of a free parent would need, to be at the top left of some nodes.
func cornerOf(e *edit.Edit, names []id.Node, parent *model.Node) vector.Point {
	locate := atRest(e.View)
	outward := locate(parent.ID).ToComposition
	if outward.Scale() == 0 {
		return vector.Point{}
	}
	corner := vector.Point{}
	for i, name := range names {
		node := locate(name)
		own := node.ToComposition.Then(outward.Inverse()).Bounds(node.Box).Min
		if i == 0 {
			corner = own
		}
		corner = vector.Point{X: min(corner.X, own.X), Y: min(corner.Y, own.Y)}
	}
	return corner.Sub(paddingOf(e, parent))
}

func paddingOf(e *edit.Edit, container *model.Node) vector.Point {
	padding := e.Composition().Resting(container).Padding
	return vector.Point{X: padding.Left, Y: padding.Top}
}
