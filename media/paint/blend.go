package paint

import (
	"math"

	"caskfilm/media/colourspace"
	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/raster/kernel"
)

// blender overwrites the upper colours with their blend with the lower, which it may spoil. Neither is premultiplied.
type blender func(over, under *[3]plane)

var saturatingSum = kernel.Sum{Weights: []int16{1, 1}, Max: one}

// blend draws one tile, which it spoils, on another.
func (w *worker) blend(t, over *tile, mode display.BlendMode) {
	if mode == display.PlusLighter {
		for c := range grain {
			saturatingSum.Apply(t[c][:], t[c][:], over[c][:])
		}
		return
	}
	if w.blenders[mode] == nil {
		w.blenders[mode] = newBlender(mode)
	}
	mixed, under := (*[3]plane)(w.source[:]), &w.spare
	for c := range alpha {
		unpremultiply(&over[c], &over[c], &over[alpha])
		unpremultiply(&under[c], &t[c], &t[alpha])
		mixed[c] = over[c]
	}
	w.blenders[mode](mixed, under)
	for c := range alpha {
		kernel.Lerp(mixed[c][:], over[c][:], mixed[c][:], t[alpha][:])
		kernel.Lerp(t[c][:], t[c][:], mixed[c][:], over[alpha][:])
	}
	kernel.Tint(t[alpha][:], over[alpha][:], one, one)
}

func unpremultiply(out, colour, alpha *plane) {
	if *alpha == *ones {
		copy(out[:], colour[:])
	} else {
		kernel.Unpremultiply(out[:], colour[:], alpha[:])
	}
}

func newBlender(mode display.BlendMode) blender {
	memory := raster.NewWorkspace(colourspace.Rec709)
	switch mode {
	case display.Multiply, display.Screen, display.Overlay, display.Darken, display.Lighten, display.Difference:
		return byChannel(memory.Blender(raster.Blend(mode), tileArea))
	case display.HardLight:
		overlay := memory.Blender("overlay", tileArea)
		return byChannel(func(over, under []int16) {
			overlay(under, over)
			copy(over, under)
		})
	case display.Exclusion:
		inverted := new(plane)
		return byChannel(func(over, under []int16) {
			inverse.Apply(inverted[:], under)
			kernel.Lerp(over, under, inverted[:], over)
		})
	case display.ColourDodge:
		return byChannel(dodge)
	case display.ColourBurn:
		return byChannel(func(over, under []int16) {
			inverse.Apply(over, over)
			inverse.Apply(under, under)
			dodge(over, under)
			inverse.Apply(over, over)
		})
	case display.SoftLight:
		return byChannel(softLight)
	case display.Hue:
		return byPixel(func(over, under rgb) rgb {
			return over.withSaturation(under.saturation()).withLuminosity(under.luminosity())
		})
	case display.Saturation:
		return byPixel(func(over, under rgb) rgb {
			return under.withSaturation(over.saturation()).withLuminosity(under.luminosity())
		})
	case display.ColourBlend:
		return byPixel(func(over, under rgb) rgb { return over.withLuminosity(under.luminosity()) })
	case display.Luminosity:
		return byPixel(func(over, under rgb) rgb { return under.withLuminosity(over.luminosity()) })
	}
	return func(_, _ *[3]plane) {}
}

func byChannel(blend func(over, under []int16)) blender {
	return func(over, under *[3]plane) {
		for c := range over {
			blend(over[c][:], under[c][:])
		}
	}
}

func dodge(over, under []int16) {
	inverse.Apply(over, over)
	kernel.Unpremultiply(over, under, over)
}

func softLight(over, under []int16) {
	for i := range over {
		light, ground := 2*float32(over[i])/one-1, float32(under[i])/one
		change := ground * (1 - ground)
		if light > 0 && ground > 0.25 {
			change = float32(math.Sqrt(float64(ground))) - ground
		} else if light > 0 {
			change = ((16*ground-12)*ground + 3) * ground
		}
		over[i] = under[i] + int16(light*change*one)
	}
}
