package interchange

import (
	"math"
	"slices"

	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/timeline"
)

// addLooks lists what an item loses of its fit, modifiers and fades, in a format that has poses and fades or in one that has neither.
func (o *Omissions) addLooks(item Item, posed bool) {
	name, fades := string(item.ID), []timeline.Fade{item.PictureFade.In, item.PictureFade.Out, item.SoundFade.In, item.SoundFade.Out}
	o.addIf(slices.ContainsFunc(item.Modifiers.Plain(), func(m effect.Modifier) bool {
		return !posed || !m.Lays() || m.Blends() || item.IsTitle() && m.Kind != effect.Opacity
	}), lostModifiers, name)
	if !posed {
		o.addIf(item.Fit != timeline.Fit{}, "fits, crops and layouts", name)
		o.addIf(slices.ContainsFunc(fades, func(f timeline.Fade) bool { return f.Length > 0 }), "fades", name)
		return
	}
	o.addIf(item.Fit.Mode == timeline.Blurred, "blurred fills behind pictures", name)
	o.addIf(slices.ContainsFunc(fades, func(f timeline.Fade) bool { return f.Past > 0 }), lostFadeOverhang, name)
	o.addIf(!item.IsTitle() && slices.ContainsFunc(fades, func(f timeline.Fade) bool { return f.Motion != "" && f.Motion != effect.Fade }),
		"entrances and exits that move (they become fades)", name)
}

// fadeLengths gives whole frames that fit in the item together. An edge that has a transition has no fade.
func (i Item) fadeLengths(fades timeline.Fades, rate mediatime.Rate) (in, out ticks) {
	if i.entry.Length() == 0 {
		in = min(rate.Snap(fades.In.Inside()), i.Length-i.exit().Before)
	}
	if i.Transition == nil {
		out = min(rate.Snap(fades.Out.Inside()), i.Length-max(in, i.entry.After))
	}
	return in, out
}

// steadyPose is one that a file gives, which stays the same through its clip.
type steadyPose struct {
	// shift is in fractions of the frame, and scale is relative to the picture as it fits there.
	shift          raster.Point
	scale, degrees float64
	kept           raster.Rect
	opacity        float64
}

var unposed = steadyPose{scale: 1, kept: raster.Unit, opacity: 1}

// modifiers returns those that give a clip a pose. One that is out of their range is listed instead.
func (o *Omissions) modifiers(p steadyPose, name string) (stack effect.Stack) {
	add := func(kind effect.Kind, numbers map[effect.Name]float64) {
		values := effect.Values{}
		for param, number := range numbers {
			values[param] = effect.Number(math.Round(number*1e4) / 1e4)
		}
		m, err := effect.Modifier{Kind: kind}.With(values)
		if o.addIf(err != nil, lostEffects, name); err == nil && len(m.Params) > 0 {
			stack = append(stack, m)
		}
	}
	if p == unposed {
		return nil
	}
	// A transform goes by the middle of what is left of a picture, so it comes before the crop.
	add(effect.Transform, map[effect.Name]float64{"x": p.shift.X, "y": p.shift.Y, "scale": p.scale, "rotation": p.degrees})
	near, far := p.kept.Min, raster.Unit.Max.Sub(p.kept.Max)
	add(effect.Crop, map[effect.Name]float64{"left": near.X, "top": near.Y, "right": far.X, "bottom": far.Y})
	add(effect.Opacity, map[effect.Name]float64{"opacity": p.opacity})
	return stack.Plain()
}
