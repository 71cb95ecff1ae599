package lottie

import (
	"math"
	"slices"

	"caskfilm/flow/lottie/fit"
	"caskfilm/flow/lottie/geometry"
	"caskfilm/flow/lottie/signal"
	"caskfilm/media/lottie"
	"caskfilm/media/vector"
)

// trim cuts outlines. Its numbers are fractions of a length.
type trim struct {
	start, end, offset signal.Number
	// run has the outlines that it takes for one, if it does not cut each alone.
	run []*outline
	// marks has the distance along the run to each outline, and to its end. It is made when first needed.
	marks *signal.Signal[[]float64]
}

func (s scope) addTrim(outlines []*outline, shape *lottie.Trim) {
	t := &trim{start: s.fraction(shape.Start, 0), end: s.fraction(shape.End, 1), offset: signal.Times(s.number(shape.Offset, 0), 1.0/360)}
	if signal.Is(t.start, 0) && signal.Is(t.end, 1) || !s.count(len(outlines)) {
		return
	}
	if shape.Mode == lottie.Sequential && len(outlines) > 1 {
		t.run = slices.Clone(outlines)
	}
	for _, o := range outlines {
		if o.trims = append(o.trims, t); len(o.trims) > MaxNesting {
			s.refuse("a path in the layer %.60q is trimmed too many times; the limit is %d", s.layer, MaxNesting)
		}
	}
}

func (t *trim) cues() []signal.Cue { return slices.Concat(t.start.Cues, t.end.Cues, t.offset.Cues) }

// stage returns an outline after some of its trims.
func (s scope) stage(o *outline, trims int) signal.Signal[*vector.Path] {
	if o.stages == nil {
		o.stages = append(o.stages, geometry.PathOf(o.contour))
	}
	for i := len(o.stages) - 1; i < trims; i++ {
		o.stages = append(o.stages, s.trimmed(o, o.stages[i], o.trims[i]))
	}
	return o.stages[trims]
}

// trimmed cuts the path itself, for where a stroke's own trim will not do.
func (s scope) trimmed(o *outline, path signal.Signal[*vector.Path], cut *trim) signal.Signal[*vector.Path] {
	measure := func(t float64) *vector.Measure {
		s.spend(500)
		return path.At(t).Measure()
	}
	if cut.run == nil {
		return signal.Derive(func(t float64) *vector.Path {
			return measure(t).Trim(cut.start.At(t), cut.end.At(t), cut.offset.At(t))
		}, path.Cues, cut.cues())
	}
	local := s.onOutline(cut, o)
	return signal.Derive(func(t float64) *vector.Path {
		a, b := signal.Clamp(cut.start.At(t), 0, 1), signal.Clamp(cut.end.At(t), 0, 1)
		from := min(a, b) + cut.offset.At(t)
		from -= math.Floor(from)
		to, along, m := from+math.Abs(b-a), local.At(t), measure(t)
		return vector.Concat(m.Trim(along(from), along(to), 0), m.Trim(along(from-1), along(to-1), 0))
	}, path.Cues, cut.cues(), local.Cues)
}

// onOutline turns a fraction of a trim's run into the nearest fraction of one outline in it.
func (s scope) onOutline(cut *trim, o *outline) signal.Signal[func(float64) float64] {
	s.spend(len(cut.run))
	i := slices.Index(cut.run, o)
	return signal.Map(s.marksOf(cut), func(marks []float64) func(float64) float64 {
		return func(fraction float64) float64 {
			return signal.Clamp((fraction*marks[len(marks)-1]-marks[i])/(marks[i+1]-marks[i]), 0, 1)
		}
	})
}

func (s scope) marksOf(cut *trim) signal.Signal[[]float64] {
	if cut.marks != nil {
		return *cut.marks
	}
	var paths []signal.Signal[*vector.Path]
	var cues []signal.Cue
	for _, o := range cut.run {
		path := s.stage(o, slices.Index(o.trims, cut))
		paths, cues = append(paths, path), append(cues, path.Cues...)
	}
	cut.marks = new(signal.Derive(func(t float64) []float64 {
		marks := make([]float64, len(paths)+1)
		for i, path := range paths {
			if s.spend(500) {
				marks[i+1] = marks[i] + path.At(t).Measure().Length()
			}
		}
		return marks
	}, cues))
	return *cut.marks
}

// strokeTrim returns what a stroke's own trim must be to do an outline's last one, or nil if it cannot.
func (s scope) strokeTrim(o *outline) *trim {
	if len(o.trims) == 0 {
		return nil
	}
	cut := o.trims[len(o.trims)-1]
	if cut.run == nil {
		return cut
	}
	if cut.offset.Varies() || math.Mod(cut.offset.At(0), 1) != 0 {
		return nil
	}
	local := s.onOutline(cut, o)
	along := func(n signal.Number) signal.Number {
		return signal.Derive(func(t float64) float64 { return local.At(t)(n.At(t)) }, local.Cues, n.Cues)
	}
	return &trim{start: along(cut.start), end: along(cut.end), offset: signal.Constant(0.0)}
}

// apply trims a stroke. Lottie starts dashes where the trim does, and Flow where the path does.
func (t *trim) apply(d *draft, pen *pen) {
	d.channels = append(d.channels,
		fit.NumberChannel("trim_start", t.start, leastFactor),
		fit.NumberChannel("trim_end", t.end, leastFactor),
		fit.NumberChannel("trim_offset", t.offset, leastFactor),
	)
	if offset := pen.dashOffset; pen.dashed {
		pen.dashOffset = signal.Derive(func(at float64) float64 {
			start, end := signal.Clamp(t.start.At(at), 0, 1), signal.Clamp(t.end.At(at), 0, 1)
			if math.Abs(end-start) == 1 {
				return offset.At(at)
			}
			return offset.At(at) - (min(start, end)+t.offset.At(at))*d.path.At(at).Measure().Length()
		}, offset.Cues, t.cues(), d.path.Cues)
	}
}
