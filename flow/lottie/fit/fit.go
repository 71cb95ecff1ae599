// Package fit samples a signal as one of a node's properties, and cuts it into pieces that keys and easings give.
package fit

import (
	"math"
	"slices"

	"caskfilm/flow/lottie/signal"
	"caskfilm/media/anim"
)

// Times, in frames.
const (
	// JustBefore is how far back the value before a jump is read.
	JustBefore = 1e-5
	// leastSampled is the length of a piece that is not cut again, however ill it fits.
	leastSampled = 0.5
)

// Piece is a stretch of a signal that two keys and an easing give.
type Piece struct {
	signal.Span
	Start, End Sample
	Easing     anim.Easing
}

// fitter cuts a signal into pieces.
type fitter struct {
	signal.Signal[Sample]
	tolerance float64
	spend     func(numbers int) bool
	// shown is the time that matters.
	shown  signal.Span
	pieces []Piece
}

// Pieces returns the pieces of a signal in the time that matters, and on to the keyframes round that.
// It tells spend of its work, and stops once that refuses.
func Pieces(s signal.Signal[Sample], tolerance float64, whole, shown signal.Span, spend func(numbers int) bool) []Piece {
	f := fitter{Signal: s, tolerance: tolerance, spend: spend, shown: shown}
	last := signal.Cue{Time: whole.From}
	for _, next := range s.Cues {
		if next.Time > whole.To-signal.LeastStep {
			break
		}
		if next.Time > last.Time+signal.LeastStep {
			f.cut(signal.Span{From: last.Time, To: next.Time}, last.Easings)
		}
		if next.Time >= whole.From {
			last = next
		}
	}
	f.cut(signal.Span{From: last.Time, To: whole.To}, last.Easings)
	return f.pieces
}

func (f *fitter) read(t float64) Sample {
	value := f.At(t)
	f.spend(20 + len(value.Numbers))
	return value
}

// cut adds one piece if some easing gives it, and otherwise cuts each half.
func (f *fitter) cut(part signal.Span, easings []anim.Easing) {
	if part.Within(f.shown).Empty() || !f.spend(0) {
		return
	}
	p := Piece{Span: part, Start: f.read(part.From), End: f.read(part.To)}
	if before := f.read(part.To - JustBefore); !before.Near(p.End, f.tolerance) {
		p.End = before
	}
	probes := newProbes(f, part)
	if easing, found := f.choose(p, probes, easings); found {
		p.Easing = easing
		f.pieces = append(f.pieces, p)
		return
	}
	if part.To-part.From <= leastSampled+signal.LeastStep {
		p.Easing = anim.Linear
		middle := f.read(part.Middle())
		if !p.Start.blendsWith(p.End) || middle.Near(p.Start, f.tolerance) || middle.Near(p.End, f.tolerance) {
			p.End, p.Easing = p.Start, anim.Hold // it jumps somewhere
		}
		f.pieces = append(f.pieces, p)
		return
	}
	middle := part.Middle()
	if frame := math.Round(middle); frame > part.From+signal.LeastStep && frame < part.To-signal.LeastStep {
		middle = frame
	}
	f.cut(signal.Span{From: part.From, To: middle}, nil)
	f.cut(signal.Span{From: middle, To: part.To}, nil)
}

// choose tries the file's easings first.
func (f *fitter) choose(p Piece, probes *probes, easings []anim.Easing) (anim.Easing, bool) {
	if !p.Start.blendsWith(p.End) {
		return "", false
	}
	gives := func(easing anim.Easing) bool {
		for i := range probes.values {
			passed, value := probes.get(i)
			if !p.Start.mix(p.End, easing.Of(passed)).Near(value, f.tolerance) {
				return false
			}
		}
		return true
	}
	for _, easing := range append(slices.Clip(easings), anim.Linear) {
		if isStorable(easing) && (easing != anim.Hold || p.Start.Near(p.End, f.tolerance)) && gives(easing) {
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
func (f *fitter) cubicThrough(p Piece) anim.Easing {
	most, change := 0, 0.0
	starts, ends := p.Start.parts(), p.End.parts()
	for i, start := range starts {
		if by := ends[i] - start; math.Abs(by) > math.Abs(change) {
			most, change = i, by
		}
	}
	first, second := f.read(signal.Lerp(p.From, p.To, 1.0/3)), f.read(signal.Lerp(p.From, p.To, 2.0/3))
	if change == 0 || !first.blendsWith(p.Start) || !second.blendsWith(p.Start) {
		return anim.Linear
	}
	a, b := (first.parts()[most]-starts[most])/change, (second.parts()[most]-starts[most])/change
	const limit = 100
	return anim.Bezier(1.0/3, signal.Clamp(3*a-1.5*b+1.0/3, -limit, limit), 2.0/3, signal.Clamp(3*b-1.5*a-5.0/6, -limit, limit))
}

// probes are values spread evenly within a piece. Each is read when it is first needed, since most easings fail at once.
type probes struct {
	fitter *fitter
	part   signal.Span
	values []*Sample
}

func newProbes(f *fitter, part signal.Span) *probes {
	const fewest, most = 7, 127
	return &probes{fitter: f, part: part, values: make([]*Sample, int(signal.Clamp(part.To-part.From, fewest, most))|1)}
}

// get starts in the middle, and returns how much of the piece has passed at a probe.
func (p *probes) get(i int) (passed float64, value Sample) {
	count := len(p.values)
	passed = float64((i+count/2)%count+1) / float64(count+1)
	if p.values[i] == nil {
		p.values[i] = new(p.fitter.read(signal.Lerp(p.part.From, p.part.To, passed)))
	}
	return passed, *p.values[i]
}
