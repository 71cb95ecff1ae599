package evaluate

import (
	"caskfilm/flow/layout"
	"caskfilm/flow/property"
	"caskfilm/media/vector"
)

// kind is what differs between kinds of node.
type kind struct {
	// defaults, if set, changes the resting properties.
	defaults func(defaults)
	// measure tells the layout what the node holds.
	measure func(s *Scene, n *layout.Node, e *entry, p *property.Set)
	// complete, if set, finishes a node whose Box is its slot.
	complete func(s *Scene, n *Node)
}

var kinds = map[property.Kind]kind{
	property.ContainerKind: {defaults: containerDefaults, measure: measureContainer, complete: completeContainer},
	property.TextKind:      {defaults: textDefaults, measure: measureText, complete: completeText},
	property.ImageKind:     {measure: measureImage},
	property.PathKind:      {defaults: pathDefaults, measure: measurePath, complete: completePath},
	property.IconKind:      {defaults: assumeInk, measure: measureIcon},
	property.PointerKind:   {defaults: pointerDefaults, measure: measurePointer, complete: completePointer},
	property.ChartKind:     {defaults: chartDefaults, measure: measureChart},
	property.CodeKind:      {defaults: codeDefaults, measure: measureCode, complete: completeCode},
}

func (s *Scene) complete(n *Node) {
	if complete := kinds[n.Model.Kind].complete; complete != nil {
		complete(s, n)
	}
}

func measureIcon(_ *Scene, n *layout.Node, _ *entry, p *property.Set) {
	n.Picture = &layout.Picture{Size: vector.Pt(p.Size, p.Size)}
}

// measurePointer makes it a point, so that a place or an offset puts its tip there.
func measurePointer(_ *Scene, n *layout.Node, _ *entry, _ *property.Set) {
	n.Width, n.Height = layout.Size{Unit: layout.Pixels}, layout.Size{Unit: layout.Pixels}
}

// pointerBoxes are about the tip, for a pointer whose size is 1.
var pointerBoxes = map[property.PointerStyle]vector.Rect{
	property.ArrowPointer: {Max: vector.Pt(0.66, 1)},
	property.HandPointer:  {Min: vector.Pt(-0.33, 0), Max: vector.Pt(0.56, 1)},
	property.IBeamPointer: {Min: vector.Pt(-0.2, -0.5), Max: vector.Pt(0.2, 0.5)},
	property.TouchPointer: {Min: vector.Pt(-0.5, -0.5), Max: vector.Pt(0.5, 0.5)},
}

func completePointer(_ *Scene, n *Node) {
	box, size := pointerBoxes[n.Properties.Style], n.Properties.Size
	n.Box = vector.Rect{Min: box.Min.Times(size), Max: box.Max.Times(size)}
}

// measureImage gives a picture its own size, unless that is larger than the frame.
func measureImage(s *Scene, n *layout.Node, _ *entry, p *property.Set) {
	size := layout.Edges(p.Crop).Inside(vector.Rect{Max: vector.Pt(1, 1)}).Size().Mul(s.PictureSize(p))
	size = vector.Pt(max(size.X, 1), max(size.Y, 1))
	n.Picture = &layout.Picture{Size: size.Times(min(s.Frame().Size().Div(size).MinSide(), 1)), Shrinks: true}
}

// PictureSize returns the pixels of an image node's file, before any crop.
func (s *Scene) PictureSize(p *property.Set) vector.Point {
	asset := s.State.Assets.Shared(p.AssetID)
	if asset == nil || asset.Media.Picture == nil {
		return s.Frame().Size().Times(0.5)
	}
	width, height := asset.Media.Picture.DisplaySize()
	return vector.Pt(float64(width), float64(height))
}
