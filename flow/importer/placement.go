package importer

import (
	"cmp"
	"math"

	"caskfilm/flow/edit"
	"caskfilm/flow/imported"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/media/vector"
)

// placement is where and when a file's frame goes.
type placement struct {
	Options
	parent id.Node
	at     mediatime.Ticks
	// room is what the parent has for its children, and free is unset if it lays them out itself.
	room vector.Point
	free bool
}

func placementOf(v edit.View, in Options) (placement, error) {
	parent, err := v.FindKind(cmp.Or(in.ParentID, model.Root), property.ContainerKind)
	if err != nil {
		return placement{}, err
	}
	at, err := v.TimeOr("at", in.At, 0)
	if err != nil {
		return placement{}, err
	}
	scene := v.RestingScene()
	located := scene.Locate(parent.ID, at)
	set := located.Properties
	place := placement{Options: in, parent: parent.ID, at: at, room: scene.Frame().Size(), free: set.Layout == property.Free}
	inside := located.Inside().Size().Sub(vector.Pt(set.Padding.Left+set.Padding.Right, set.Padding.Top+set.Padding.Bottom))
	isSized := set.Width.Sizing != property.Hug && set.Height.Sizing != property.Hug || located.Device != nil
	if isSized && inside.MinSide() > 0 {
		place.room = inside
	}
	return place, nil
}

// fit keeps a frame's shape.
func (p placement) fit(frame vector.Point) vector.Point {
	within := p.room
	if p.Width > 0 || p.Height > 0 {
		within = vector.Pt(cmp.Or(p.Width, math.Inf(1)), cmp.Or(p.Height, math.Inf(1)))
	}
	return frame.Times(within.Div(frame).MinSide())
}

// frame returns the container of a tree's nodes. Any scale is in a second one, so that the first can be laid out and animated as it looks.
func (p placement) frame(tree *imported.Tree) *imported.Node {
	size := p.fit(tree.Size)
	top := sizedContainer(size, tree.Nodes)
	top.Values["clip"] = property.Flag(true)
	if scale := size.X / tree.Size.X; math.Abs(scale-1) > 1e-9 {
		content := sizedContainer(tree.Size, tree.Nodes)
		content.Name = "content"
		content.Values["scale"] = property.Number(scale)
		content.Values["anchor_x"] = property.Number(0)
		content.Values["anchor_y"] = property.Number(0)
		top.Nodes = []*imported.Node{content}
	}
	margin := p.room.Sub(size).Times(0.5)
	if tree.Duration == 0 && rounded(size).Sub(size).Length() < 1e-6 {
		margin = rounded(margin) // a still of whole pixels is sharper on whole pixels
	}
	top.Values["x"] = p.edge(p.X, p.Width-size.X, margin.X)
	top.Values["y"] = p.edge(p.Y, p.Height-size.Y, margin.Y)
	return top
}

// edge centres a frame in the length that was asked for, which has some to spare, or else in its parent.
func (p placement) edge(given *float64, spare, margin float64) property.Value {
	switch {
	case given != nil:
		return property.Computed(*given + max(spare, 0)/2)
	case p.free:
		return property.Computed(margin)
	}
	return property.Number(0)
}

func rounded(p vector.Point) vector.Point { return vector.Pt(math.Round(p.X), math.Round(p.Y)) }

func sizedContainer(size vector.Point, nodes []*imported.Node) *imported.Node {
	values := property.Values{"width": property.Computed(size.X), "height": property.Computed(size.Y)}
	return &imported.Node{Node: model.Node{Kind: property.ContainerKind, Values: values}, Nodes: nodes}
}
