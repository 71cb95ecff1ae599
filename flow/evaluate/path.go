package evaluate

import (
	"sync/atomic"

	"caskfilm/flow/layout"
	"caskfilm/flow/property"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// isFitted reports whether path data is fitted to a box. If not, it is drawn where its numbers say.
func isFitted(p *property.Set) bool {
	return p.Width.Sizing != property.Hug || p.Height.Sizing != property.Hug || !p.ViewBox.Empty()
}

// viewOf is the part of the path data that the node's box holds.
func viewOf(p *property.Set) vector.Rect {
	if p.ViewBox.Empty() {
		return p.D.Bounds()
	}
	return p.ViewBox.Rect
}

func measurePath(s *Scene, n *layout.Node, _ *entry, p *property.Set) {
	usual := s.Frame().Size().MinSide() / 5.4
	switch p.PathShape {
	case property.None:
		view := viewOf(p)
		n.Picture = &layout.Picture{Size: view.Size()}
		if !isFitted(p) && n.Place == nil {
			n.Offset = n.Offset.Add(view.Min)
		}
	case property.Line, property.Arrow:
		if p.Width.Sizing == property.Hug && p.Height.Sizing == property.Hug {
			n.Picture = &layout.Picture{Size: vector.Pt(usual, 0)}
		} else {
			n.Picture = &layout.Picture{} // one side alone makes it level or upright
		}
	default:
		n.Picture = &layout.Picture{Size: vector.Pt(usual, usual)}
	}
}

func completePath(_ *Scene, n *Node) {
	p := n.Properties
	if p.PathShape == property.None && !isFitted(p) {
		n.Path, n.Box = p.D, p.D.Bounds()
		if !n.isFree() || n.slot.Place != nil {
			n.origin = n.Box.Min
		}
		return
	}
	key := outlineKey{figure: p.Figure, box: n.Box, radius: p.CornerRadius[0]}
	n.Path = n.entry.outline.get(key, func() *vector.Path { return outlineIn(n.Box, p) })
}

func outlineIn(box vector.Rect, p *property.Set) *vector.Path {
	switch p.PathShape {
	case property.Line, property.Arrow:
		return vector.Line(box.Min, box.Max)
	case property.Arc:
		return vector.Arc(box, p.StartAngle, p.EndAngle-p.StartAngle)
	case property.Polygon:
		return vector.Polygon(box, p.Sides, p.CornerRadius[0])
	case property.Star:
		return vector.Star(box, p.Sides, p.InnerRadius, p.CornerRadius[0])
	}
	view := viewOf(p)
	scale := box.Size().Div(view.Size())
	switch {
	case !p.ViewBox.Empty(): // it keeps its shape, as in SVG
		scale = vector.Pt(scale.MinSide(), scale.MinSide())
	case view.Size().MaxSide() == 0:
		scale = vector.Pt(1, 1)
	case view.Size().X == 0:
		scale.X = 1
	case view.Size().Y == 0:
		scale.Y = 1
	}
	return p.D.Transformed(raster.ScaleRotate(view.Centre(), scale, 0).Then(raster.Translation(box.Centre().Sub(view.Centre()))))
}

// outlineMemo keeps a node's last outline, and so that path's measure and digest.
type outlineMemo struct{ last atomic.Pointer[madeOutline] }

type outlineKey struct {
	figure property.Figure
	box    vector.Rect
	radius float64
}

type madeOutline struct {
	key  outlineKey
	path *vector.Path
}

func (m *outlineMemo) get(key outlineKey, build func() *vector.Path) *vector.Path {
	made := m.last.Load()
	if made == nil || made.key != key {
		made = &madeOutline{key: key, path: build()}
		m.last.Store(made)
	}
	return made.path
}
