package checks

import (
	"caskfilm/flow/checks/shapes"
	"caskfilm/flow/drawing"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/property"
	"caskfilm/media/vector"
)

const (
	// opaque is the least opacity that hides what is behind.
	opaque = 0.85
	// dimming is the least that makes it a backdrop, as a scrim under a dialogue does. It also stands for an opacity that varies.
	dimming = 0.4
)

// solidBounds holds what a node can hide.
func (c *checker) solidBounds(n *evaluate.Node) vector.Rect {
	if n.Model.Kind != property.ImageKind {
		return shapes.ReachOf(n)
	}
	_, shown := drawing.FitPicture(c.scene.PictureSize(n.Properties), n.Properties, n.Box)
	return n.ToScreen.Bounds(shown)
}

// hidingPower is how much a node hides of what is behind it, from 0 to 1.
func (c *checker) hidingPower(n *evaluate.Node, around surround) float64 {
	const frosted, soft = 6, 4 // blurs at 1080p
	p := n.Properties
	power := opacityOf(p.Fill)
	switch {
	case n.Model.Kind == property.PointerKind:
		return 0
	case n.Model.Kind == property.ImageKind:
		power = dimming
		if asset := c.scene.State.Assets.Shared(p.AssetID); asset != nil && asset.Media.Picture != nil && !asset.Media.Picture.Alpha {
			power = 1
		}
	case p.BackgroundBlur >= frosted*c.unit:
		power = 1
	case n.Path != nil && p.Fill.None() && p.TrimEnd-p.TrimStart == 1:
		power = opacityOf(p.Stroke)
	}
	if !p.BlendMode.IsNormal() || around.blur > soft*c.unit {
		power = min(power, dimming)
	}
	return power * n.Opacity
}

func opacityOf(paint property.Paint) float64 {
	switch {
	case paint.Opaque():
		return 1
	case paint.Gradient != nil:
		return dimming
	}
	return float64(paint.Colour.A)
}

// fillsFrame reports whether a node's box holds the whole screen.
func (c *checker) fillsFrame(n *evaluate.Node) bool {
	return shapes.Overhang(c.frame, n.ScreenBounds()) <= c.unit
}
