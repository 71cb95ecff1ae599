package effect

import (
	"maps"
	"math"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

// Axis names the two of [areaParams] that place a box in one direction.
type Axis struct{ edge, length ParamName }

// Horizontal and Vertical are the two axes.
var Horizontal, Vertical = Axis{"x", "width"}, Axis{"y", "height"}

// Box returns the modifier's box at a time, in fractions.
func (m Modifier) Box(time mediatime.Ticks) raster.Rect {
	corner := raster.Point{X: m.At("x", time), Y: m.At("y", time)}
	return raster.RectAt(corner, raster.Point{X: m.At("width", time), Y: m.At("height", time)})
}

// overlapsPicture reports whether the box ever comes within the picture along an axis.
func (m Modifier) overlapsPicture(a Axis) bool {
	return m.maxValue(a.length) > 0 && m.minValue(a.edge) < 1 && m.maxValue(a.edge)+m.maxValue(a.length) > 0
}

// Transposed returns the modifier with its box where it lies once the picture's rows and columns are swapped.
func (m Modifier) Transposed() Modifier {
	m.Params, m.Keys = transposed(m.Params), transposed(m.Keys)
	return m
}

func transposed[Map ~map[ParamName]V, V any](original Map) Map {
	others := map[ParamName]ParamName{"x": "y", "y": "x", "width": "height", "height": "width"}
	copied := make(Map, len(original))
	for name, value := range original {
		if other, ok := others[name]; ok {
			name = other
		}
		copied[name] = value
	}
	return copied
}

// Flipped returns the modifier with its box where it lies once the picture is flipped along an axis.
// The far edge becomes the near one, so it needs keys of its own, and it is an error if none can follow it.
func (m Modifier) Flipped(a Axis) (Modifier, error) {
	far := func(time mediatime.Ticks) float64 { return roundParam(1 - m.At(a.edge, time) - m.At(a.length, time)) }
	given := map[mediatime.Ticks]anim.Easing{}
	for _, key := range slices.Concat(m.Keys[a.length], m.Keys[a.edge]) {
		given[key.Time] = key.Easing
	}
	var keys anim.Keys
	times := slices.Sorted(maps.Keys(given))
	for i, time := range times {
		key := anim.Key{Time: time, Value: far(time), Easing: given[time]}
		found := true
		if i+1 < len(times) {
			key.Easing, found = easingOf(far, mediatime.Range{Start: time, End: times[i+1]}, key.Easing)
		}
		if !found {
			return m, fault.Invalid("%s cannot turn with the picture, since its %s and %s ease differently after %s; "+
				"give the two the same times and easings with keyframe_set", m.ID, a.edge, a.length, time)
		}
		keys = append(keys, key)
	}
	flipped := m
	flipped.Params = cloned(m.Params)
	if keys == nil {
		flipped.Params[a.edge] = Number(far(0))
	}
	return flipped.WithKeys(a.edge, keys)
}

// easingOf finds the easing that a curve has throughout a span, and tries a likely one first.
func easingOf(curve func(mediatime.Ticks) float64, span mediatime.Range, likely anim.Easing) (anim.Easing, bool) {
	const probes, close = 8, 1e-5
	for _, easing := range append([]anim.Easing{likely}, anim.Easings...) {
		keys := anim.Keys{{Time: span.Start, Value: curve(span.Start), Easing: easing}, {Time: span.End, Value: curve(span.End)}}
		worst := 0.0
		for n := range mediatime.Ticks(probes) {
			time := span.Start + span.Length().Scaled(n, probes)
			worst = max(worst, math.Abs(keys.At(time)-curve(time)))
		}
		if worst < close {
			return easing, true
		}
	}
	return "", false
}
