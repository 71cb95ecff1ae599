package subject

import (
	"math"
	"slices"

	"caskfilm/media/anim"
	"caskfilm/media/framing"
	"caskfilm/media/mediatime"
)

// Path returns keys, in the study's own time, for the middle of a window that follows the subject.
// Where it can, it moves outside the spans that are used.
func (s Study) Path(window framing.Window, used []mediatime.Range) anim.Keys {
	step := max((mediatime.Second / 10).Round(s.Frame), s.Frame)
	var shots []framing.Shot
	dissolves := s.dissolves()
	for _, span := range divided(s.Span, slices.Sorted(slices.Values(slices.Concat(s.Cuts, dissolves)))) {
		clock := mediatime.Clock{At: span.Start, Step: step}
		for _, shot := range s.frame(span, clock, window) {
			for i := range shot.Targets {
				at := shot.Clock.Time(i)
				shot.Targets[i].Unused = !slices.ContainsFunc(used, func(r mediatime.Range) bool { return r.Contains(at) })
			}
			shots = append(shots, shot)
		}
	}
	path := framing.Path(shots, window.Size)
	for _, middle := range dissolves {
		path = glide(path, middle)
	}
	for i := 1; i < len(path); i++ {
		if path[i-1].Easing == anim.Hold { // the jump comes with the first frame of the new shot, however a clock falls on it
			path[i].Time = max(path[i].Time-s.Lead, path[i-1].Time+1)
		}
	}
	return path
}

// frame gives a shot its targets. It becomes several where the frame turns to somebody who is too far away to pan to.
func (s Study) frame(span mediatime.Range, clock mediatime.Clock, window framing.Window) (shots []framing.Shot) {
	const farthestPan = 0.6 // windows
	people := slices.DeleteFunc(slices.Clone(s.People), func(p Person) bool { return !p.Span.Overlaps(span) })
	count := clock.FramesUntil(max(span.End-s.Frame/2, span.Start+1))
	targets := s.activityTargets(span, clock, count, window, len(people) == 0)
	chosen, groups := mainPeople(people, clock, count), map[int][]Person{}
	first, lastSeen := 0, -1
	for i, who := range chosen {
		at := clock.Time(i)
		if who < 0 {
			continue
		}
		if !people[who].Span.Contains(at) {
			targets[i] = framing.Target{}
			continue
		}
		if _, known := groups[who]; !known {
			groups[who] = companions(people[who], people, window)
		}
		targets[i] = window.OnFace(groupAt(FaceOf(people[who].BoxAt(at)), groups[who], at))
		turns := lastSeen >= 0 && chosen[lastSeen] != who && at-clock.Time(lastSeen) < grace
		if turns && math.Abs(targets[i].Centre-targets[lastSeen].Centre) > farthestPan*window.Size {
			shots = append(shots, framing.Shot{Clock: clock.From(first), Targets: targets[first:i]})
			first = i
		}
		lastSeen = i
	}
	return append(shots, framing.Shot{Clock: clock.From(first), Targets: targets[first:]})
}
