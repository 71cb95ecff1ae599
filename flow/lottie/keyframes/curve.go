// Package keyframes gives a Lottie property's value at any frame, from its keyframes and their easings.
package keyframes

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"caskfilm/flow/lottie/geometry"
	"caskfilm/flow/lottie/signal"
	"caskfilm/media/anim"
	"caskfilm/media/lottie"
	"caskfilm/media/vector"
)

// Curve is a property's keyframes, in its composition's own time. The last segment has no length.
type Curve []segment

// segment is the way from one keyframe to the next.
type segment struct {
	signal.Span
	Start, End lottie.Vector
	// Easings has one for all dimensions, or one for each.
	Easings []anim.Easing
	// route is set for a position that does not go straight.
	route *vector.Path
}

var holding = []anim.Easing{anim.Hold}

// NewCurve reads keyframes, whose values flatten turns into numbers.
func NewCurve[T lottie.Value](keyframes []lottie.Keyframe[T], flatten func(*T) lottie.Vector) (made Curve) {
	var reached *T
	for i, key := range keyframes {
		start := cmp.Or(key.Start, reached)
		if start == nil {
			continue
		}
		s := segment{Start: flatten(start), Easings: holding}
		s.From = lottie.ExactFrame(key.Time)
		if len(made) > 0 {
			s.From = max(s.From, made[len(made)-1].To)
		}
		s.To, s.End, reached = s.From, s.Start, start
		if i+1 < len(keyframes) {
			s.To = max(lottie.ExactFrame(keyframes[i+1].Time), s.From)
			if !key.Hold {
				reached = cmp.Or(keyframes[i+1].Start, key.End, start)
				s.glide(flatten(reached), easingsOf(key.Out, key.In), key.OutTangent, key.InTangent)
			}
		}
		made = append(made, s)
	}
	return made
}

// glide leaves the segment holding if its ends are not alike in length.
func (s *segment) glide(end lottie.Vector, easings []anim.Easing, out, in lottie.Vector) {
	if len(end) != len(s.Start) && min(len(end), len(s.Start)) > 4 {
		return
	}
	s.End, s.Easings = end, easings
	from, to := geometry.PointOf(s.Start), geometry.PointOf(end)
	if !isAlong(geometry.PointOf(out), to.Sub(from)) || !isAlong(geometry.PointOf(in), from.Sub(to)) {
		var route vector.Builder
		route.MoveTo(from)
		route.CubicTo(from.Add(geometry.PointOf(out)), to.Add(geometry.PointOf(in)), to)
		s.route = route.Path()
	}
}

// isAlong reports whether a tangent lies on the line to the other end.
func isAlong(tangent, line vector.Point) bool {
	return tangent.Length()+line.Sub(tangent).Length()-line.Length() < 1e-6*(1+line.Length())
}

func easingsOf(out, in lottie.Handle) (easings []anim.Easing) {
	const maxDimensions, maxOvershoot = 4, 100
	pick := func(v lottie.Vector, i int, fallback float64) float64 {
		if len(v) == 0 {
			return fallback
		}
		if i >= len(v) {
			i = 0
		}
		return signal.Clamp(v[i], -maxOvershoot, maxOvershoot)
	}
	for i := range min(max(len(out.X), 1), maxDimensions) {
		easings = append(easings, anim.Bezier(pick(out.X, i, 0), pick(out.Y, i, 0), pick(in.X, i, 1), pick(in.Y, i, 1)))
	}
	if len(slices.Compact(slices.Clone(easings))) == 1 {
		return easings[:1]
	}
	return easings
}

func (s *segment) easing(dimension int) anim.Easing {
	if dimension >= len(s.Easings) {
		dimension = 0
	}
	return s.Easings[dimension]
}

// At returns the value at a frame.
func (c Curve) At(frame float64) lottie.Vector {
	next := sort.Search(len(c), func(i int) bool { return signal.CompareTimes(c[i].From, frame) > 0 })
	s := &c[max(next-1, 0)]
	if signal.CompareTimes(frame, s.From) <= 0 || s.To == s.From {
		return s.Start
	}
	passed := (frame - s.From) / (s.To - s.From)
	progress := s.Easings[0].Of(passed)
	if s.route != nil {
		measure := s.route.Measure()
		point, _ := measure.At(signal.Clamp(progress, 0, 1) * measure.Length())
		return lottie.Vector{point.X, point.Y}
	}
	between := slices.Clone(s.Start)
	for i := range min(len(between), len(s.End)) {
		if len(s.Easings) > 1 {
			progress = s.easing(i).Of(passed)
		}
		between[i] = signal.Lerp(between[i], s.End[i], progress)
	}
	return between
}

// Axis returns the curve of one dimension, without the keyframes that only others need.
func (c Curve) Axis(i int) Curve {
	if slices.ContainsFunc(c, func(s segment) bool { return s.route != nil }) {
		return nil
	}
	only := make(Curve, len(c))
	for j, s := range c {
		only[j] = segment{
			Span: s.Span, Start: lottie.Vector{s.Start.At(i)}, End: lottie.Vector{s.End.At(i)}, Easings: []anim.Easing{s.easing(i)},
		}
	}
	return only
}

// Varies reports whether its value ever changes.
func (c Curve) Varies() bool {
	return slices.ContainsFunc(c, func(s segment) bool {
		return s.route != nil || !slices.Equal(s.Start, c[0].Start) || !slices.Equal(s.End, c[0].Start)
	})
}

// Length is from the first keyframe to the last.
func (c Curve) Length() float64 { return math.Abs(c[len(c)-1].From - c[0].From) }

// Delayed returns a copy that plays some frames later.
func (c Curve) Delayed(by float64) Curve {
	c = slices.Clone(c)
	for i := range c {
		c[i].From += by
		c[i].To += by
	}
	return c
}

// Raised returns a copy with an amount added to each dimension.
func (c Curve) Raised(by func(dimension int) float64) Curve {
	raise := func(v lottie.Vector) lottie.Vector {
		v = slices.Clone(v)
		for i := range v {
			v[i] += by(i)
		}
		return v
	}
	raised := slices.Clone(c)
	for i, s := range c {
		raised[i].Start, raised[i].End = raise(s.Start), raise(s.End)
		raised[i].route = s.route.Transformed(geometry.Translation(by(0), by(1)))
	}
	return raised
}

// Reversed plays backwards in the same time.
func (c Curve) Reversed() (back Curve) {
	first, last := c[0], c[len(c)-1]
	for _, s := range slices.Backward(c[:len(c)-1]) {
		turned := segment{
			Span:  signal.Span{From: first.From + last.From - s.To, To: first.From + last.From - s.From},
			Start: s.End,
			End:   s.Start,
		}
		for _, easing := range s.Easings {
			if h, isBezier := easing.Handles(); isBezier {
				easing = anim.Bezier(1-h[2], 1-h[3], 1-h[0], 1-h[1])
			}
			turned.Easings = append(turned.Easings, easing)
		}
		if s.route != nil {
			turned.route = s.route.Reversed()
		}
		back = append(back, turned)
	}
	return append(back, segment{Span: last.Span, Start: first.Start, End: first.Start, Easings: holding})
}
