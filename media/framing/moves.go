package framing

import (
	"math"
	"slices"

	"caskfilm/media/anim"
)

// move is the way from one hold to the next. Either may be missing, at an end of the shot.
type move struct {
	from, to *hold
	// It must be under way from first to last, and may take from earliest to latest.
	first, last      int
	earliest, latest int
}

func (o operator) moveBetween(from, to *hold) move {
	end := len(o.Targets) - 1
	m := move{from: from, to: to, last: end, latest: end}
	if from != nil {
		m.first, m.earliest = from.last, from.middle()
	}
	if to != nil {
		m.last, m.latest = to.first, to.middle()
	}
	// A move that can be made out of sight stays there, so that no clip ends on the start of one.
	used := func(t Target) bool { return !t.Unused }
	if m.last > m.first && !slices.ContainsFunc(o.Targets[m.first+1:m.last], used) {
		earliest, latest := m.first, m.last
		for earliest > m.earliest && o.Targets[earliest].Unused {
			earliest--
		}
		for latest < m.latest && o.Targets[latest].Unused {
			latest++
		}
		m.earliest, m.latest = earliest, latest
	}
	return m
}

// connect makes a move one ease if that keeps the subject in frame, and otherwise tracks the subject.
func (o operator) connect(m move) anim.Keys {
	const quickest, perWindow, slowest = 0.9, 1.0, 2.5 // seconds
	natural := min(quickest+perWindow*math.Abs(m.to.position-m.from.position)/o.window, slowest)
	needed := m.last - m.first
	for _, stretch := range []float64{1, 1.5, 2.2, 0.7} {
		length := min(max(o.samples(stretch*natural), needed), m.latest-m.earliest)
		if keys, ok := o.bestEase(m, length); ok {
			return keys
		}
	}
	return o.track(m)
}

// bestEase finds when an ease of some length should start.
func (o operator) bestEase(m move, length int) (best anim.Keys, ok bool) {
	brief := m.last-m.first <= o.samples(1)
	earliest, latest := max(m.last-length, m.earliest), min(m.first, m.latest-length)
	least := math.Inf(1)
	for start := earliest; start <= latest; start++ {
		keys := anim.Keys{o.key(start, m.from.position), o.key(start+length, m.to.position)}
		keys[0].Easing = anim.EaseInOut
		cost := 0.0
		for i := earliest; i <= latest+length; i++ {
			target, position := o.Targets[i], keys.At(o.Clock.Time(i))
			cost += target.cost(position)
			// Attention that hops from one place to another cannot be kept up with, and need not be.
			excused := i <= start || i >= start+length || brief && target.Reach == 0
			if target.cutOff(position) || !excused && target.strays(position) {
				cost = math.Inf(1)
			}
		}
		if cost < least {
			best, least = keys, cost
		}
	}
	return best, best != nil
}

// track follows the subject along the smoothest curve that keeps it in frame, from rest and back to rest.
func (o operator) track(m move) anim.Keys {
	const (
		runUp     = 0.8 // seconds
		response  = 0.4 // seconds
		tolerance = 0.0004
		pinned    = 1e9
		// Where the curve strays from a face it is pulled closer, but never so hard that it jerks.
		tightenings, tighter = 4, 3
	)
	first, last := max(m.first-o.samples(runUp), m.earliest), min(m.last+o.samples(runUp), m.latest)
	// Two pinned points beyond each end give the curve its position and its standstill there.
	var values, weights []float64
	for i := first - 1; i <= last+1; i++ {
		value, weight := 0.5, 1e-9
		switch {
		case i <= first && m.from != nil:
			value, weight = m.from.position, pinned
		case i >= last && m.to != nil:
			value, weight = m.to.position, pinned
		case i >= first && i <= last && o.Targets[i].known():
			value, weight = o.Targets[i].Centre, 1
			if i < m.first || i > m.last {
				weight = 0.05
			}
		}
		values, weights = append(values, value), append(weights, weight)
	}
	var curve []float64
	for range tightenings + 1 {
		curve = smoothed(values, weights, math.Pow(response/o.step, 4))
		for i := first; i <= last; i++ {
			target, n := o.Targets[i], i-first+1
			if (target.cutOff(curve[n]) || target.Reach > 0 && target.strays(curve[n])) && weights[n] < pinned {
				weights[n] = max(weights[n], 1) * tighter
			}
		}
	}
	var keys anim.Keys
	for i := first; i <= last; i++ {
		keys = append(keys, o.key(i, o.clamp(curve[i-first+1])))
	}
	if m.from != nil {
		keys[0].Value = m.from.position
	}
	if m.to != nil {
		keys[len(keys)-1].Value = m.to.position
	}
	return keys.Thinned(tolerance)
}

// smoothed is Whittaker's smoother: the curve with the least sum of weighted squared errors and of stiffness times squared accelerations.
func smoothed(values, weights []float64, stiffness float64) []float64 {
	// The system is symmetric with five diagonals. Row i keeps its entries in columns i, i+1 and i+2.
	n := len(values)
	rows, curve := make([][3]float64, n), make([]float64, n)
	for i := range n {
		rows[i][0], curve[i] = weights[i], weights[i]*values[i]
	}
	difference := [3]float64{1, -2, 1}
	for i := range n - 2 {
		for a := range 3 {
			for b := a; b < 3; b++ {
				rows[i+a][b-a] += stiffness * difference[a] * difference[b]
			}
		}
	}
	for i := range n {
		for a := 1; a < 3 && i+a < n; a++ {
			factor := rows[i][a] / rows[i][0]
			for b := a; b < 3; b++ {
				rows[i+a][b-a] -= factor * rows[i][b]
			}
			curve[i+a] -= factor * curve[i]
		}
	}
	for i := n - 1; i >= 0; i-- {
		for a := 1; a < 3 && i+a < n; a++ {
			curve[i] -= rows[i][a] * curve[i+a]
		}
		curve[i] /= rows[i][0]
	}
	return curve
}
