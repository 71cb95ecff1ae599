package subject

import (
	"math"
	"slices"
	"sort"

	"caskfilm/media/framing"
	"caskfilm/media/mediatime"
)

// activityTargets aims at what moves. In a shot with no face and next to no motion, it aims at what stands out.
func (s Study) activityTargets(
	span mediatime.Range, clock mediatime.Clock, count int, window framing.Window, faceless bool,
) []framing.Target {
	const leastMotion, gathered, often = 0.002, 0.6, 0.15
	firstFrom := func(activity []Activity, at mediatime.Ticks) int {
		return sort.Search(len(activity), func(i int) bool { return activity[i].At >= at })
	}
	activity := s.Activity[firstFrom(s.Activity, span.Start):firstFrom(s.Activity, span.End)]
	views, moving := make([]view, len(activity)), 0
	for i := 1; i < len(activity); i++ { // the first is measured against another shot
		motion := activity[i].Motion[window.Axis]
		if motion.total() >= leastMotion && motion.mostWithin(1.5*window.Size) >= gathered*motion.total() {
			views[i] = motion.through(window)
			moving++
		}
	}
	if faceless && float64(moving) <= often*float64(min(len(activity), 100)) {
		for i, frame := range activity {
			views[i] = frame.Contrast[window.Axis].through(window)
		}
	}
	centres := dwell(views, window)
	targets := make([]framing.Target, count)
	for i := range targets {
		at := clock.Time(i)
		n := firstFrom(activity, at-activityInterval)
		if n < len(activity) && activity[n].At <= at+activityInterval && views[n] != (view{}) {
			targets[i] = window.OnArea(centres[n])
		}
	}
	return targets
}

func (p Profile) total() (sum float64) {
	for _, amount := range p {
		sum += float64(amount)
	}
	return sum
}

// mostWithin returns the greatest amount that lies within some fraction of the picture.
func (p Profile) mostWithin(size float64) (most float64) {
	width, sum := int(math.Ceil(size*strips)), 0.0
	for i, amount := range p {
		sum += float64(amount)
		if i >= width {
			sum -= float64(p[i-width])
		}
		most = max(most, sum)
	}
	return most
}

// view is the share of a profile that a window shows when it is centred on each strip. What is near its edges counts for less.
type view [strips]float32

func (p Profile) through(window framing.Window) (v view) {
	total := p.total()
	if total < 1e-3 {
		return v
	}
	for centre := range v {
		for i, amount := range p {
			off := float64(i-centre) / strips / (0.6 * window.Size)
			v[centre] += float32(max(1-off*off, 0) * float64(amount) / total)
		}
	}
	return v
}

// dwell returns a centre for each view, such that most is seen in all for the least travel. So it stays with one of two things that vie.
func dwell(views []view, window framing.Window) []float64 {
	const costOfWindow = 0.35 // seconds of seeing everything
	perStrip := float32(costOfWindow / (window.Size * strips) / activityInterval.Over(mediatime.Second))
	var earned view
	from := make([][strips]uint8, len(views))
	for i, v := range views {
		for strip := range strips {
			from[i][strip] = uint8(strip)
		}
		consider := func(strip, neighbour int) {
			if earned[neighbour]-perStrip > earned[strip] {
				earned[strip], from[i][strip] = earned[neighbour]-perStrip, from[i][neighbour]
			}
		}
		for strip := 1; strip < strips; strip++ {
			consider(strip, strip-1)
		}
		for strip := strips - 2; strip >= 0; strip-- {
			consider(strip, strip+1)
		}
		for strip := range strips {
			earned[strip] += v[strip]
		}
	}
	centres, strip := make([]float64, len(views)), slices.Index(earned[:], slices.Max(earned[:]))
	for i := len(views) - 1; i >= 0; i-- {
		centres[i], strip = (float64(strip)+0.5)/strips, int(from[i][strip])
	}
	return centres
}
