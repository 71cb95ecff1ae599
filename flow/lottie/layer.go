package lottie

import (
	"cmp"
	"math"
	"strings"

	"caskfilm/flow/lottie/fit"
	"caskfilm/flow/lottie/keyframes"
	"caskfilm/flow/lottie/signal"
	"caskfilm/flow/property"
	"caskfilm/media/lottie"
	"caskfilm/media/vector"
)

// layerContent returns all of a layer but its transform and its matte, or nil if it draws nothing.
func (s scope) layerContent(layer *lottie.Layer) *draft {
	shown, gate := s.during(layer.In, layer.Out)
	if shown.Empty() || s.err != nil {
		return nil
	}
	s.shown = shown
	effects := s.effects(layer)
	s.filters = append(effects.filters, s.filters...)
	drawn := s.drawing(layer)
	if len(drawn) == 0 {
		return nil
	}
	content := s.masked(s.group(string(layer.Name), drawn...), layer.Masks)
	for _, channels := range effects.channels {
		content = s.group("", content)
		content.effects = channels
	}
	content = s.blended(content, layer.Blend)
	whole := s.group(string(layer.Name), content)
	whole.shown, whole.opacity = shown, signal.Product(s.fraction(layer.Transform.Opacity, 1), gate)
	return whole
}

func (s scope) drawing(layer *lottie.Layer) []*draft {
	switch layer.Type {
	case lottie.PrecompLayer:
		return s.precomposition(layer)
	case lottie.SolidLayer:
		return s.solid(layer)
	case lottie.ImageLayer:
		return s.image(layer)
	case lottie.ShapeLayer:
		return s.shapes(layer.Shapes)
	case lottie.TextLayer:
		return s.text(layer.Text)
	case lottie.NullLayer, lottie.DataLayer:
	case lottie.AudioLayer:
		s.omit("sound")
	case lottie.CameraLayer:
		s.omit("3D (the camera)")
	default:
		s.omit("a layer of type %d", layer.Type)
	}
	return nil
}

func (s scope) blended(d *draft, mode lottie.BlendMode) *draft {
	switch {
	case mode < 0 || int(mode) >= len(lottie.BlendModes):
		s.omit("blend mode %d", mode)
	case mode > 0:
		s.blends++
		d = s.group("", d)
		d.blend = strings.Replace(lottie.BlendModes[mode], "color", "colour", 1)
	}
	return d
}

// frameOf returns an empty box for a size that is not one.
func frameOf(width, height float64) vector.Rect {
	if min(width, height) < 0.01 {
		return vector.Rect{}
	}
	return vector.Rect{Max: vector.Pt(min(width, 1e6), min(height, 1e6))}
}

func (s scope) solid(layer *lottie.Layer) []*draft {
	colour, err := property.ParseColour(layer.SolidColour, property.Theme{})
	if err != nil {
		s.omit("a solid whose colour is %.20q", layer.SolidColour)
	}
	solid := s.group("")
	if solid.frame = frameOf(layer.SolidWidth, layer.SolidHeight); err != nil || solid.frame.Empty() {
		return nil
	}
	solid.channels = []fit.Channel{fit.ColourChannel("fill", s.filtered(fit.FixedColour(colour)))}
	return []*draft{solid}
}

func (s scope) precomposition(layer *lottie.Layer) []*draft {
	asset := s.assets[layer.Asset]
	if asset == nil {
		s.omit("the precomposition %.60q, which the file lacks", layer.Asset)
		return nil
	}
	if s.nesting++; s.nesting > MaxNesting {
		s.refuse("its precompositions are nested too deep, or hold themselves; the limit is %d", MaxNesting)
		return nil
	}
	if remap := s.curve(layer.TimeRemap); remap != nil {
		s.clock = s.remapped(s.ownFrames(remap, layer.Out))
	} else if stretch := cmp.Or(layer.Stretch, 1); math.Abs(stretch) > 1e-6 {
		s.clock = s.stretched(lottie.ExactFrame(layer.Start), stretch)
	}
	blends := s.blends
	inside := s.group("", s.layers(asset.Layers)...)
	if len(inside.children) == 0 {
		return nil
	}
	if inside.frame = frameOf(layer.Width, layer.Height); !inside.frame.Empty() {
		inside.values["clip"] = property.Flag(true)
		if s.blends > blends {
			inside.values["isolate"] = property.Flag(true)
		}
	}
	return []*draft{inside}
}

// ownFrames turns the seconds of a time remap into frames. The layer's out point shows the frame before, as in lottie-web.
func (s scope) ownFrames(remap keyframes.Curve, out float64) signal.Number {
	return signal.Map(s.axis(remap, 0, 0), func(seconds float64) float64 {
		if frame := seconds * s.file.FrameRate; signal.CompareTimes(frame, out) != 0 {
			return frame
		}
		return out - 1
	})
}
