package effect

import (
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

// moveDistance is how far a move goes at the usual strength.
const moveDistance = 0.1

func (o PresetOptions) rampKeys(name ParamName, from, to float64) map[ParamName]anim.Keys {
	first := anim.Key{Time: o.Span.Start, Value: roundParam(from)}
	last := anim.Key{Time: o.Span.End, Value: roundParam(to)}
	return map[ParamName]anim.Keys{name: anim.Keys{}.With(first).With(last)}
}

// anchoredTransform returns a transform that is anchored to a point of the frame, wherever the picture lies in it.
func anchoredTransform(anchor raster.Point, scale float64) Modifier {
	m := newModifier(transform, numbers{"scale": scale, "anchor_x": anchor.X, "anchor_y": anchor.Y})
	m.Params["anchor_in"] = Text("frame")
	return m
}

func (o PresetOptions) zoom(from, to float64) Stack {
	m := newModifier(transform, nil)
	if o.Region != raster.Unit {
		m = anchoredTransform(o.Region.Centre(), 1)
	}
	m.Keys = o.rampKeys("scale", 1+from*moveDistance*o.Amount, 1+to*moveDistance*o.Amount)
	return Stack{m}
}

func (o PresetOptions) pan(axis ParamName, towards float64) Stack {
	m := newModifier(transform, numbers{"scale": 1 + moveDistance*o.Amount})
	distance := towards * moveDistance * o.Amount / 2
	m.Keys = o.rampKeys(axis, -distance, distance)
	return Stack{m}
}

// MoveSpan returns the time that a preset's move takes. It has none once it has been given more keys.
func (m Modifier) MoveSpan() (mediatime.Range, bool) {
	for _, keys := range m.Keys {
		if m.Preset.Preset().Family == Move && len(m.Keys) == 1 && len(keys) == 2 {
			return mediatime.Range{Start: keys[0].Time, End: keys[1].Time}, true
		}
	}
	return mediatime.Range{}, false
}

// Stretched returns the modifier with what it did in one span spread over another.
func (m Modifier) Stretched(from, to mediatime.Range) Modifier {
	return m.Retimed(func(t mediatime.Ticks) mediatime.Ticks {
		return to.Start + (t-from.Start).Scaled(to.Length(), from.Length())
	})
}

// StartingEarlier makes a preset's move that starts within a span start as the span does.
func (m Modifier) StartingEarlier(span mediatime.Range) Modifier {
	if move, ok := m.MoveSpan(); ok && span.Start < move.Start && move.Start <= span.End {
		return m.Stretched(move, mediatime.Range{Start: span.Start, End: move.End})
	}
	return m
}

// EndingLater makes a preset's move that ends within a span end as the span does.
func (m Modifier) EndingLater(span mediatime.Range) Modifier {
	if move, ok := m.MoveSpan(); ok && span.Contains(move.End) {
		return m.Stretched(move, mediatime.Range{Start: move.Start, End: span.End})
	}
	return m
}

// punchIn makes its region fill the frame. Without one, it goes by its amount.
func (o PresetOptions) punchIn() Stack {
	const maxScale, usualZoom = 20, 0.2
	scale := min(1/o.Region.Size().MaxSide(), maxScale)
	if o.Region == raster.Unit {
		scale = 1 + usualZoom*o.Amount
	}
	return Stack{anchoredTransform(pivotFor(o.Region.Centre(), scale), scale).eased(o.Span, o.Ease)}
}

// pivotFor returns the one point to scale about that brings another to the middle, or as near as it can come without showing an edge.
func pivotFor(centre raster.Point, scale float64) raster.Point {
	pivot := func(centre float64) float64 { return roundParam(min(max((centre*scale-0.5)/max(scale-1, 1e-9), 0), 1)) }
	return raster.Point{X: pivot(centre.X), Y: pivot(centre.Y)}
}

// AimedAt returns a punch-in that brings another point of the frame to the middle.
func (m Modifier) AimedAt(centre raster.Point) Modifier {
	pivot := pivotFor(centre, m.maxValue("scale"))
	m, _ = m.With(Values{"anchor_x": Number(pivot.X), "anchor_y": Number(pivot.Y)}) // which are in range
	return m
}

// eased makes a punch-in act in a span, and ease at each end of it that is not open.
func (m Modifier) eased(span mediatime.Range, ease mediatime.Ticks) Modifier {
	var keys anim.Keys
	scale := m.maxValue("scale")
	ease = min(ease, span.Length()/2)
	if ease > 0 && !IsOpen(span.Start) {
		keys = anim.Keys{{Time: span.Start, Value: 1, Easing: anim.EaseInOut}, {Time: span.Start + ease, Value: scale}}
	}
	if ease > 0 && !IsOpen(span.End) {
		keys = keys.With(anim.Key{Time: span.End - ease, Value: scale, Easing: anim.EaseInOut}).With(anim.Key{Time: span.End, Value: 1})
	}
	m, _ = m.With(Values{"scale": Number(scale)}) // which was in range already
	m, _ = m.WithKeys("scale", keys)
	return m.WithSpan(span)
}

// Rescheduled returns the modifier acting in another span. Keys stay on their frames, except a punch-in's, which go with it.
func (m Modifier) Rescheduled(span mediatime.Range) Modifier {
	was, keys := m.ActiveSpan(), m.Keys["scale"]
	switch {
	case m.Preset != PunchIn || span == was || len(m.Keys) == 0:
		return m.WithSpan(span)
	case len(m.Keys) == 1 && onlyEases(keys):
		return m.eased(span, keys[1].Time-keys[0].Time)
	case !IsOpen(was.Start) && !IsOpen(was.End) && !IsOpen(span.Start) && !IsOpen(span.End):
		m = m.Stretched(was, span)
	case !IsOpen(was.Start) && !IsOpen(span.Start):
		m = m.Shifted(span.Start - was.Start)
	}
	return m.WithSpan(span)
}

// onlyEases reports whether a punch-in's keys still do no more than take it in and out.
func onlyEases(keys anim.Keys) bool {
	if len(keys) < 2 || len(keys) > 4 {
		return false
	}
	first, last := keys[0].Value, keys[len(keys)-1].Value
	if len(keys) == 2 {
		return min(first, last) == 1
	}
	return first == 1 && last == 1 && keys[1].Value == keys[len(keys)-2].Value
}
