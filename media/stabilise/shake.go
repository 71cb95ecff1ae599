// Package stabilise steadies footage: it keeps the camera's measured motion, and works out the warp that takes its shake out of each frame.
//
// Points are complex numbers, from the middle of the picture and in units of its longer side.
package stabilise

import (
	"math/cmplx"
	"slices"

	"caskfilm/media/mediatime"
)

// Step is how the background has moved by the frame at a source time, since the frame before: it has been turned, and then shifted.
type Step struct {
	Time  mediatime.Ticks
	Shift complex128
	// Turn is the logarithm of a complex factor, so its real part is growth and its imaginary part radians. Turns add up.
	Turn complex128
	// Cut means that the frame before is of another shot, or was not measured.
	Cut bool
}

// Oriented returns the step as it is once the picture's rows and columns are swapped, and it is then flipped each way, as asked.
func (s Step) Oriented(transposed, flipX, flipY bool) Step {
	if transposed {
		s.Shift, s.Turn = complex(imag(s.Shift), real(s.Shift)), cmplx.Conj(s.Turn)
	}
	if flipX {
		s.Shift, s.Turn = -cmplx.Conj(s.Shift), cmplx.Conj(s.Turn)
	}
	if flipY {
		s.Shift, s.Turn = cmplx.Conj(s.Shift), cmplx.Conj(s.Turn)
	}
	return s
}

// Stretch is the motion in a span of source time.
type Stretch struct {
	Span  mediatime.Range `json:"span"`
	Steps Packed          `json:"steps" max:"64000000"`
}

// Shake is all that has been measured of a video, in order and without overlaps.
type Shake []Stretch

// Missing returns the parts of a span that have not been measured.
func (s Shake) Missing(span mediatime.Range) []mediatime.Range {
	var measured []mediatime.Range
	for _, stretch := range s {
		measured = append(measured, stretch.Span)
	}
	return span.Without(measured)
}

// With returns the shake with a stretch that it was missing.
func (s Shake) With(more Stretch) Shake {
	at := 0
	for at < len(s) && s[at].Span.Start < more.Span.Start {
		at++
	}
	return slices.Insert(slices.Clone(s), at, more)
}

// Steps unpacks those in a span.
func (s Shake) Steps(span mediatime.Range) (all []Step, err error) {
	for i, stretch := range s {
		if !stretch.Span.Overlaps(span) {
			continue
		}
		steps, err := stretch.Steps.Unpack()
		if err != nil {
			return nil, err
		}
		for len(steps) > 0 && len(all) > 0 && steps[0].Time <= all[len(all)-1].Time {
			steps = steps[1:]
		}
		if len(steps) > 0 && (i == 0 || s[i-1].Span.End < stretch.Span.Start) {
			steps[0].Cut = true
		}
		all = append(all, steps...)
	}
	return slices.DeleteFunc(all, func(step Step) bool { return !span.Contains(step.Time) }), nil
}
