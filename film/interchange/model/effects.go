package model

import (
	"math"
	"slices"

	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/timeline"
)

// AddEffectsOf lists what an item loses of its fit, modifiers and fades, in a format that has poses and fades or in one that has neither.
func (o *Omissions) AddEffectsOf(item Item, hasTransforms bool) {
	name := string(item.ID)
	fades := []timeline.Fade{item.PictureFade.In, item.PictureFade.Out, item.SoundFade.In, item.SoundFade.Out}
	o.AddIf(slices.ContainsFunc(item.Modifiers.Canonical(), func(m effect.Modifier) bool {
		return !hasTransforms || !m.PlacesOnly() || m.Blends() || item.IsTitle() && m.Kind != effect.Opacity
	}), LostModifiers, name)
	if !hasTransforms {
		o.AddIf(item.Fit != timeline.Fit{}, "fits, crops and layouts", name)
		o.AddIf(slices.ContainsFunc(fades, func(f timeline.Fade) bool { return f.Length > 0 }), "fades", name)
		return
	}
	o.AddIf(item.Fit.Mode == timeline.Blurred, "blurred fills behind pictures", name)
	o.AddIf(slices.ContainsFunc(fades, func(f timeline.Fade) bool { return f.Past > 0 }), lostFadeOverhang, name)
	o.AddIf(!item.IsTitle() && slices.ContainsFunc(fades, func(f timeline.Fade) bool { return f.Motion != "" && f.Motion != effect.Fade }),
		"entrances and exits that move (they become fades)", name)
}

// FadeLengths gives whole frames that fit in the item together. An edge that has a transition has no fade.
func (i Item) FadeLengths(fades timeline.Fades, rate mediatime.Rate) (in, out ticks) {
	if i.Incoming.Length() == 0 {
		in = min(rate.Snap(fades.In.Inside()), i.Length-i.Outgoing().Before)
	}
	if i.Transition == nil {
		out = min(rate.Snap(fades.Out.Inside()), i.Length-max(in, i.Incoming.After))
	}
	return in, out
}

// StaticPose is one that a file gives, which stays the same through its clip.
type StaticPose struct {
	// Position is in fractions of the frame, and Scale is relative to the picture as it fits there.
	Position        raster.Point
	Scale, Rotation float64
	Crop            raster.Rect
	Opacity         float64
}

// DefaultPose leaves a picture as it fits in the frame.
var DefaultPose = StaticPose{Scale: 1, Crop: raster.Unit, Opacity: 1}

// ModifiersFor returns those that give a clip a pose. One that is out of their range is listed instead.
func (o *Omissions) ModifiersFor(p StaticPose, name string) (stack effect.Stack) {
	add := func(kind effect.Kind, numbers map[effect.ParamName]float64) {
		values := effect.Values{}
		for param, number := range numbers {
			values[param] = effect.Number(math.Round(number*1e4) / 1e4)
		}
		m, err := effect.Modifier{Kind: kind}.With(values)
		o.AddIf(err != nil, LostEffects, name)
		if err == nil && len(m.Params) > 0 {
			stack = append(stack, m)
		}
	}
	if p == DefaultPose {
		return nil
	}
	// A transform goes by the middle of what is left of a picture, so it comes before the crop.
	add(effect.Transform, map[effect.ParamName]float64{"x": p.Position.X, "y": p.Position.Y, "scale": p.Scale, "rotation": p.Rotation})
	near, far := p.Crop.Min, raster.Unit.Max.Sub(p.Crop.Max)
	add(effect.Crop, map[effect.ParamName]float64{"left": near.X, "top": near.Y, "right": far.X, "bottom": far.Y})
	add(effect.Opacity, map[effect.ParamName]float64{"opacity": p.Opacity})
	return stack.Canonical()
}
