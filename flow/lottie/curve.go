package lottie

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"caskfilm/media/anim"
	"caskfilm/media/lottie"
	"caskfilm/media/vector"
)

// curve is a property's keyframes, in its composition's own time. The last segment has no length.
type curve []segment

// segment is the way from one keyframe to the next.
type segment struct {
	span
	start, end lottie.Vector
	// easings has one for all dimensions, or one for each.
	easings []anim.Easing
	// route is set for a position that does not go straight.
	route *vector.Path
}

var holding = []anim.Easing{anim.Hold}

func newCurve[T lottie.Value](keyframes []lottie.Keyframe[T], flatten func(*T) lottie.Vector) (made curve) {
	var reached *T
	for i, key := range keyframes {
		start := cmp.Or(key.Start, reached)
		if start == nil {
			continue
		}
		s := segment{start: flatten(start), easings: holding}
		s.from = lottie.ExactFrame(key.Time)
		if len(made) > 0 {
			s.from = max(s.from, made[len(made)-1].to)
		}
		s.to, s.end, reached = s.from, s.start, start
		if i+1 < len(keyframes) {
			s.to = max(lottie.ExactFrame(keyframes[i+1].Time), s.from)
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
	if len(end) != len(s.start) && min(len(end), len(s.start)) > 4 {
		return
	}
	s.end, s.easings = end, easings
	from, to := pointOf(s.start), pointOf(end)
	if !isAlong(pointOf(out), to.Sub(from)) || !isAlong(pointOf(in), from.Sub(to)) {
		var route vector.Builder
		route.MoveTo(from)
		route.CubicTo(from.Add(pointOf(out)), to.Add(pointOf(in)), to)
		s.route = route.Path()
	}
}

// isAlong reports whether a tangent lies on the line to the other end.
func isAlong(tangent, line vector.Point) bool {
	return tangent.Length()+line.Sub(tangent).Length()-line.Length() < 1e-6*(1+line.Length())
}

func pointOf(v lottie.Vector) vector.Point { return vector.Pt(bounded(v.At(0)), bounded(v.At(1))) }

// bounded keeps a coordinate where geometry cannot overflow.
func bounded(coordinate float64) float64 { return clamp(coordinate, -1e7, 1e7) }

func easingsOf(out, in lottie.Handle) (easings []anim.Easing) {
	const maxDimensions, maxOvershoot = 4, 100
	pick := func(v lottie.Vector, i int, fallback float64) float64 {
		if len(v) == 0 {
			return fallback
		}
		if i >= len(v) {
			i = 0
		}
		return clamp(v[i], -maxOvershoot, maxOvershoot)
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
	if dimension >= len(s.easings) {
		dimension = 0
	}
	return s.easings[dimension]
}

func (c curve) at(frame float64) lottie.Vector {
	next := sort.Search(len(c), func(i int) bool { return compareTimes(c[i].from, frame) > 0 })
	s := &c[max(next-1, 0)]
	if compareTimes(frame, s.from) <= 0 || s.to == s.from {
		return s.start
	}
	passed := (frame - s.from) / (s.to - s.from)
	progress := s.easings[0].Of(passed)
	if s.route != nil {
		measure := s.route.Measure()
		point, _ := measure.At(clamp(progress, 0, 1) * measure.Length())
		return lottie.Vector{point.X, point.Y}
	}
	between := slices.Clone(s.start)
	for i := range min(len(between), len(s.end)) {
		if len(s.easings) > 1 {
			progress = s.easing(i).Of(passed)
		}
		between[i] = lerp(between[i], s.end[i], progress)
	}
	return between
}

// axis returns the curve of one dimension, without the keyframes that only others need.
func (c curve) axis(i int) curve {
	if slices.ContainsFunc(c, func(s segment) bool { return s.route != nil }) {
		return nil
	}
	only := make(curve, len(c))
	for j, s := range c {
		only[j] = segment{
			span: s.span, start: lottie.Vector{s.start.At(i)}, end: lottie.Vector{s.end.At(i)}, easings: []anim.Easing{s.easing(i)},
		}
	}
	return only
}

func (c curve) varies() bool {
	return slices.ContainsFunc(c, func(s segment) bool {
		return s.route != nil || !slices.Equal(s.start, c[0].start) || !slices.Equal(s.end, c[0].start)
	})
}

// length is from the first keyframe to the last.
func (c curve) length() float64 { return math.Abs(c[len(c)-1].from - c[0].from) }
