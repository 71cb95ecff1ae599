package lottie

import (
	"math"
	"slices"

	"caskfilm/media/anim"
)

// Times, in frames.
const (
	// justBefore is how far back the value before a jump is read.
	justBefore = 1e-5
	// leastStep is the least time between two keys.
	leastStep = 1e-3
	// leastSampled is the length of a piece that is not cut again, however ill it fits.
	leastSampled = 0.5
)

// piece is a stretch of a signal that two keys and an easing give.
type piece struct {
	span
	start, end sample
	easing     anim.Easing
}

// fitter cuts a signal into pieces.
type fitter struct {
	*converter
	signal[sample]
	tolerance float64
	// shown is the time that matters.
	shown  span
	pieces []piece
}

// fit returns the pieces of a signal in the time that matters, and on to the keyframes round that.
func (c *converter) fit(s signal[sample], tolerance float64, shown span) []piece {
	f := fitter{converter: c, signal: s, tolerance: tolerance, shown: shown}
	whole := c.whole()
	last := cue{time: whole.from}
	for _, next := range s.cues {
		if next.time > whole.to-leastStep {
			break
		}
		if next.time > last.time+leastStep {
			f.cut(span{from: last.time, to: next.time}, last.easings)
		}
		if next.time >= whole.from {
			last = next
		}
	}
	f.cut(span{from: last.time, to: whole.to}, last.easings)
	return f.pieces
}

func (f *fitter) read(t float64) sample {
	value := f.at(t)
	f.spend(20 + len(value.numbers))
	return value
}

// cut adds one piece if some easing gives it, and otherwise cuts each half.
func (f *fitter) cut(part span, easings []anim.Easing) {
	if part.within(f.shown).empty() || f.err != nil {
		return
	}
	p := piece{span: part, start: f.read(part.from), end: f.read(part.to)}
	if before := f.read(part.to - justBefore); !before.near(p.end, f.tolerance) {
		p.end = before
	}
	probes := newProbes(f, part)
	if easing, found := f.choose(p, probes, easings); found {
		p.easing = easing
		f.pieces = append(f.pieces, p)
		return
	}
	if part.to-part.from <= leastSampled+leastStep {
		p.easing = anim.Linear
		middle := f.read(part.middle())
		if !p.start.blendsWith(p.end) || middle.near(p.start, f.tolerance) || middle.near(p.end, f.tolerance) {
			p.end, p.easing = p.start, anim.Hold // it jumps somewhere
		}
		f.pieces = append(f.pieces, p)
		return
	}
	middle := part.middle()
	if frame := math.Round(middle); frame > part.from+leastStep && frame < part.to-leastStep {
		middle = frame
	}
	f.cut(span{from: part.from, to: middle}, nil)
	f.cut(span{from: middle, to: part.to}, nil)
}

// choose tries the file's easings first.
func (f *fitter) choose(p piece, probes *probes, easings []anim.Easing) (anim.Easing, bool) {
	if !p.start.blendsWith(p.end) {
		return "", false
	}
	gives := func(easing anim.Easing) bool {
		for i := range probes.values {
			passed, value := probes.get(i)
			if !p.start.mix(p.end, easing.Of(passed)).near(value, f.tolerance) {
				return false
			}
		}
		return true
	}
	for _, easing := range append(slices.Clip(easings), anim.Linear) {
		if isStorable(easing) && (easing != anim.Hold || p.start.near(p.end, f.tolerance)) && gives(easing) {
			return easing, true
		}
	}
	cubic := f.cubicThrough(p)
	return cubic, isStorable(cubic) && gives(cubic)
}

func isStorable(easing anim.Easing) bool {
	_, err := anim.ParseEasing(string(easing))
	return err == nil
}

// cubicThrough returns the easing that is right at a third and two thirds of the way, for the number that changes most.
func (f *fitter) cubicThrough(p piece) anim.Easing {
	most, change := 0, 0.0
	for i, start := range p.start.numbers {
		if by := p.end.numbers[i] - start; math.Abs(by) > math.Abs(change) {
			most, change = i, by
		}
	}
	first, second := f.read(lerp(p.from, p.to, 1.0/3)), f.read(lerp(p.from, p.to, 2.0/3))
	if change == 0 || !first.blendsWith(p.start) || !second.blendsWith(p.start) {
		return anim.Linear
	}
	a, b := (first.numbers[most]-p.start.numbers[most])/change, (second.numbers[most]-p.start.numbers[most])/change
	const limit = 100
	return anim.Bezier(1.0/3, clamp(3*a-1.5*b+1.0/3, -limit, limit), 2.0/3, clamp(3*b-1.5*a-5.0/6, -limit, limit))
}

// probes are values spread evenly within a piece. Each is read when it is first needed, since most easings fail at once.
type probes struct {
	fitter *fitter
	part   span
	values []*sample
}

func newProbes(f *fitter, part span) *probes {
	const fewest, most = 7, 127
	return &probes{fitter: f, part: part, values: make([]*sample, int(clamp(part.to-part.from, fewest, most))|1)}
}

// get starts in the middle, and returns how much of the piece has passed at a probe.
func (p *probes) get(i int) (passed float64, value sample) {
	count := len(p.values)
	passed = float64((i+count/2)%count+1) / float64(count+1)
	if p.values[i] == nil {
		p.values[i] = new(p.fitter.read(lerp(p.part.from, p.part.to, passed)))
	}
	return passed, *p.values[i]
}
