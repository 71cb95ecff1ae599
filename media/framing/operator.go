// Package framing is the arithmetic of a camera operator: where a crop goes to keep a subject in view, where a punch-in aims,
// and where text can stand without covering a face. It reads no media.
package framing

import (
	"math"

	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
)

// Target is where a crop should be at one moment, along the one axis that it can move on. Its lengths are fractions of the picture.
type Target struct {
	// Centre is the best place for the crop's middle.
	Centre float64
	// Slack is how far from there the subject still looks well framed. It is 0 where there is no subject.
	Slack float64
	// Reach is how far from there the subject begins to be cut off. It is 0 for one that has no edges.
	Reach float64
	// Unused is set for a moment that the film does not show.
	Unused bool
}

func (t Target) known() bool { return t.Slack > 0 }

func (t Target) cutOff(position float64) bool {
	return t.Reach > 0 && math.Abs(position-t.Centre) > t.Reach
}

// strays reports whether a position is too far off even in passing. A subject with no edges is known too roughly to be strict about.
func (t Target) strays(position float64) bool {
	tolerated := 1.1
	if t.Reach == 0 {
		tolerated = 2.2
	}
	return t.known() && math.Abs(position-t.Centre) > tolerated*t.Slack
}

// cost says how badly a position frames the subject, for each second that it is kept.
func (t Target) cost(position float64) float64 {
	const offCentre, pastSlack, worstWhole, cutOff = 0.4, 6, 4, 60
	if !t.known() {
		return 0
	}
	if t.cutOff(position) {
		return cutOff
	}
	off := math.Abs(position-t.Centre) / t.Slack
	past := max(off-1, 0)
	return min(offCentre*off*off+pastSlack*past*past, worstWhole)
}

// Shot is a run of targets with no cut among them.
type Shot struct {
	// Clock gives each target's time.
	Clock   mediatime.Clock
	Targets []Target
}

// Path returns keys for the middle of a crop whose size is a fraction of the picture. The shots are in order, and the path jumps
// from each to the next. Within one it stays still for as long as it can, and eases into and out of each move.
func Path(shots []Shot, window float64) (path anim.Keys) {
	for _, shot := range shots {
		keys := newOperator(shot, window).path()
		if last := len(path) - 1; last >= 0 {
			path[last].Easing = anim.Hold
			carryOn(keys, path[last].Value, window)
		}
		path = append(path, keys...)
	}
	for i, key := range path {
		path[i].Value = math.Round(key.Value*1e4) / 1e4
	}
	return withoutRepeats(path)
}

// carryOn makes a shot that would open nearly where the last one ended open just there, since so small a jump looks like a twitch.
func carryOn(keys anim.Keys, position, window float64) {
	const twitch = 0.04 // of the window
	opening := keys[0].Value
	for i := 0; i < len(keys) && keys[i].Value == opening && math.Abs(opening-position) < twitch*window; i++ {
		keys[i].Value = position
	}
}

// withoutRepeats drops the keys that only carry a hold on.
func withoutRepeats(keys anim.Keys) (kept anim.Keys) {
	for i, key := range keys {
		last := len(kept) - 1
		stays := i+1 == len(keys) || key.Easing == anim.Hold || keys[i+1].Value == key.Value
		if last >= 0 && kept[last].Value == key.Value && stays {
			kept[last].Easing = anim.Hold
			continue
		}
		kept = append(kept, key)
	}
	return kept
}

// operator frames one shot.
type operator struct {
	Shot
	window float64
	// step is the seconds from one target to the next.
	step float64
}

func newOperator(shot Shot, window float64) operator {
	o := operator{Shot: Shot{Clock: shot.Clock}, window: window, step: shot.Clock.Step.Over(mediatime.Second)}
	for _, target := range shot.Targets {
		// Where the picture's edge stops the crop, the subject is off centre already, and has that much less room.
		centre := o.clamp(target.Centre)
		if target.Reach > 0 {
			target.Reach = max(target.Reach-math.Abs(centre-target.Centre), target.Slack/2)
		}
		target.Centre = centre
		o.Targets = append(o.Targets, target)
	}
	return o
}

// clamp keeps the crop within the picture.
func (o operator) clamp(position float64) float64 {
	return min(max(position, o.window/2), 1-o.window/2)
}

// samples counts the targets in some seconds.
func (o operator) samples(seconds float64) int { return max(int(math.Round(seconds/o.step)), 1) }

func (o operator) key(sample int, position float64) anim.Key {
	return anim.Key{Time: o.Clock.Time(sample), Value: position}
}

func (o operator) path() anim.Keys {
	holds, last := o.holds(), len(o.Targets)-1
	if len(holds) == 0 {
		return o.track(move{last: last})
	}
	keys := anim.Keys{o.key(0, holds[0].position)}
	add := func(more anim.Keys) { keys = anim.Splice(keys, more[0].Time, more[len(more)-1].Time, more...) }
	if holds[0].first > 0 {
		add(o.track(o.moveBetween(nil, &holds[0])))
	}
	for i := range len(holds) - 1 {
		add(o.connect(o.moveBetween(&holds[i], &holds[i+1])))
	}
	if final := &holds[len(holds)-1]; final.last < last {
		add(o.track(o.moveBetween(final, nil)))
	}
	return keys
}
