package drawing

import (
	"math"

	"caskfilm/flow/evaluate"
	"caskfilm/flow/icons"
	"caskfilm/flow/layout"
	"caskfilm/flow/property"
	"caskfilm/library"
	"caskfilm/media/display"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

func (s *sample) image(n *evaluate.Node, view vector.Rect) *display.Item {
	if !display.Overlaps(n.Box, n.ToScreen, view) {
		return nil
	}
	p := n.Properties
	whole, shown := FitPicture(s.scene.PictureSize(p), p, n.Box)
	picture := s.picture(n, whole)
	if picture == nil {
		return s.placeholder(n)
	}
	edge := rounded(shown, p.CornerRadius)
	if picture.Image == nil || whole.Size().Sub(shown.Size()).MaxSide() > 1e-6 || p.CornerRadius != (property.Corners{}) {
		picture.Clip = &edge
	}
	return group(picture, border(n, edge))
}

// picture stretches what an image node's file shows now over a rectangle. It is nil if the file is missing.
func (s *sample) picture(n *evaluate.Node, over vector.Rect) *display.Item {
	asset := s.scene.State.Assets.Shared(n.Properties.AssetID)
	if asset == nil || s.options.Images == nil {
		return nil
	}
	at := SourceTime(n, asset, s.frame)
	if asset.Media.Kind == library.Lottie {
		if animation := s.options.Images.Animation(asset.ID); animation != nil {
			frame := animation.Frame(at)
			return group(moved(raster.RectToRect(vector.Rect{Max: raster.PointOf(frame.Size)}, over), frame.Samples...))
		}
	}
	name, frame := s.options.Images.Image(asset.ID, at)
	if name == "" {
		return nil
	}
	return &display.Item{Transform: vector.Identity, Opacity: 1, Image: &display.Image{ID: name, Frame: frame, Rect: over}}
}

// FitPicture returns where all of a picture lies, and the part of that which shows.
func FitPicture(size vector.Point, p *property.Set, box vector.Rect) (whole, shown vector.Rect) {
	kept := vector.Rect{Max: size}.SubRect(layout.Edges(p.Crop).Inside(raster.Unit))
	kept.Max = vector.Pt(max(kept.Max.X, kept.Min.X+1), max(kept.Max.Y, kept.Min.Y+1))
	scale := box.Size().Div(kept.Size())
	switch p.Fit {
	case property.Cover:
		scale = vector.Pt(scale.MaxSide(), scale.MaxSide())
	case property.Contain:
		scale = vector.Pt(scale.MinSide(), scale.MinSide())
	}
	fitted := kept.Size().Mul(scale)
	target := raster.RectAt(box.Centre().Sub(fitted.Times(0.5)), fitted)
	return raster.RectToRect(kept, target).Bounds(vector.Rect{Max: size}), target.Intersect(box)
}

// SourceTime returns the time in its file that an image node shows. A loop goes back to the node's in.
func SourceTime(n *evaluate.Node, asset *library.Asset, t mediatime.Ticks) mediatime.Ticks {
	p, duration := n.Properties, asset.Media.Duration
	if asset.Media.Kind != library.Video && asset.Media.Kind != library.Lottie || duration <= 0 {
		return 0
	}
	played := mediatime.Ticks(math.Round(float64(max(t-n.Animation().Shows().Start, 0)) * p.Speed))
	if p.Loop && p.In < duration {
		played %= duration - p.In
	}
	return min(p.In+played, duration-1)
}

// isOpaqueImage reports whether a node is an image that covers its box.
func (s *sample) isOpaqueImage(n *evaluate.Node) bool {
	if n.Model.Kind != property.ImageKind || n.Properties.Fit == property.Contain {
		return false
	}
	asset := s.scene.State.Assets.Shared(n.Properties.AssetID)
	return asset != nil && asset.Media.Picture != nil && !asset.Media.Picture.Alpha
}

// placeholder is in colours that no theme has, so that nobody takes it for part of the design.
func (s *sample) placeholder(n *evaluate.Node) *display.Item {
	edge, alarm := outlineOf(n), solid(rgb(0xff5c7a))
	side := n.Box.Size().MinSide()
	sign := vector.Rect{Min: n.Box.Centre(), Max: n.Box.Centre()}.Outset(side / 6)
	pen := vector.Stroke{Width: icons.StrokeWidth, Cap: vector.RoundCap, Join: vector.RoundJoin}
	return group(
		filled(edge, solid(rgb(0x3a1f2b))),
		stroked(inset(edge.Box, side/200), vector.Stroke{Width: side / 100}, alarm),
		symbol("image-off", sign, pen, alarm),
	)
}

// symbol draws one of the icons that the frames and placeholders use.
func symbol(name string, box vector.Rect, pen vector.Stroke, paint display.Paint) *display.Item {
	icon, err := icons.Lookup(name)
	if err != nil {
		return nil
	}
	return moved(raster.RectToRect(iconGrid, box), stroked(along(icon.Stroke), pen, paint))
}
