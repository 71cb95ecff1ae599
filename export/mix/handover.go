package mix

import (
	"math"
	"reflect"
	"slices"

	"caskfilm/library"
	"caskfilm/media/dsp"
	"caskfilm/media/effect"
)

// route is how a voice reaches the film's mix.
type route struct {
	// origin is where its own mix starts, and from and to bound what is heard of that.
	origin, from, to int64
	gain, duck       float64
	modifiers        effect.Stack
}

// level is a voice's at a sample, in dB.
func (r route) level(v *Voice, n int64) float64 { return r.gain + dsp.Decibels(v.gain(n)) }

// HandOver spares the declick where one voice takes up a source just as another leaves it, and is treated alike.
// So a split stays unheard when one half is on another track or inside a nest.
func (m Mix) HandOver() {
	type place struct {
		source     library.SourceID
		at, sample int64
	}
	type ending struct {
		route
		voice *Voice
	}
	endings, whole := map[place]ending{}, route{from: math.MinInt64, to: math.MaxInt64}
	m.walk(whole, func(v *Voice, r route) {
		if at := r.origin + v.End; r.from < at && at <= r.to {
			endings[place{v.Source, at, v.To - v.Roll}] = ending{r, v}
		}
	})
	m.walk(whole, func(v *Voice, r route) {
		at := r.origin + v.Start
		last, ok := endings[place{v.Source, at, v.From + v.Roll}]
		if ok && r.from <= at && at < r.to && r.duck == last.duck && reflect.DeepEqual(r.modifiers, last.modifiers) &&
			math.Abs(r.level(v, v.Start)-last.level(last.voice, last.voice.End)) < 0.1 {
			v.SoftStart, last.voice.SoftEnd = true, true
		}
	})
}

// walk visits the voices that play a file at its own pace, also inside nests that only change their level.
func (m Mix) walk(outer route, visit func(*Voice, route)) {
	for _, bus := range m.Buses {
		for i := range bus.Voices {
			v, r := &bus.Voices[i], outer
			r.gain, r.duck, r.modifiers = r.gain+bus.Gain, r.duck+bus.Duck.Depth, slices.Concat(bus.Filter.Modifiers, r.modifiers)
			switch {
			case v.Retime != Retime{}:
			case v.Nested == nil:
				for _, filter := range slices.Backward(v.Filters) {
					r.modifiers = slices.Concat(filter.Modifiers, r.modifiers)
				}
				visit(v, r)
			case v.Roll == 0 && len(v.Levels) == 1:
				r.origin, r.from, r.to, r.gain = r.origin+v.Start, max(r.from, r.origin+v.Start), min(r.to, r.origin+v.End), r.gain+v.Levels[0].Gain
				v.Nested.walk(r, visit)
			}
		}
	}
}
