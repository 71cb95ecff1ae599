package tracking

import (
	"math"
	"slices"

	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

const (
	// maxBridge is the longest gap through which a thing is taken to have gone straight. A cut that lasts under maxFlash is a flash.
	maxBridge, maxFlash = 3 * mediatime.Second, mediatime.Second / 2
	// A lost thing is in doubt by a part of its size at once, and by a part of the picture's shorter side each second, up to maxDoubt.
	lostDoubt, doubtPerSecond, maxDoubt = 0.25, 0.15, 0.25
	// What has come to look so little like the thing may be another, as after a dissolve, and counts as lost.
	unfamiliar = 0.2
)

// newTrack guesses where a thing was whenever it was not seen. Until its last step, boxes and doubts are in the picture's pixels.
func newTrack(frames []observed, picture raster.Rect) Track {
	track := make(Track, len(frames))
	for n, frame := range frames {
		track[n] = Sample{Time: frame.time, Box: frame.Box, Doubt: doubtOf(frame)}
		if frame.Familiarity < unfamiliar {
			track[n].State, track[n].Doubt = Lost, lostDoubt*sideOf(frame.Box)
		}
	}
	for from := 0; from < len(frames); from++ {
		to := from
		for to < len(frames) && !frames[to].seen() {
			to++
		}
		if to > from {
			gap{frames: frames, from: from, to: to, picture: picture}.fill(track)
		}
		from = to
	}
	allowForLimbs(track, frames)
	toFractions := raster.RectToRect(picture, raster.Unit)
	for n, sample := range track {
		track[n].Box, track[n].Doubt = toFractions.Bounds(sample.Box), sample.Doubt/picture.Size().MinSide()
	}
	return track
}

// widenGaps takes into each short gap the frames on its two sides in which the thing was too much hidden to be placed well.
// For a plain thing, that is hidden at all.
func widenGaps(frames []observed, plain bool) {
	const minLikeness, maxHidden = 0.85, 0.4
	whole, gapSince := -1, false
	for n, frame := range frames {
		gapSince = gapSince || !frame.seen()
		if frame.Likeness < minLikeness || frame.Hidden > maxHidden || plain && frame.Hidden > 0 {
			continue
		}
		if gapSince && whole >= 0 && frame.time-frames[whole].time <= maxBridge {
			for between := whole + 1; between < n; between++ {
				frames[between].Likeness = 0
			}
		}
		whole, gapSince = n, false
	}
}

func sideOf(box raster.Rect) float64 { return math.Sqrt(box.Size().X * box.Size().Y) }

// doubtOf rises from nothing for a good likeness to that of a lost thing.
func doubtOf(frame observed) float64 {
	const good, poor, unrecognised = 0.9, 0.4, 0.08
	doubt := lostDoubt * min(max((good-frame.Likeness)/(good-poor), frame.Hidden, 0), 1)
	if !frame.Recognised() { // what is learnt on the way can drift
		doubt = max(doubt, unrecognised)
	}
	return doubt * sideOf(frame.Box)
}

// gap is the frames from one to before another, in which a thing was not seen.
type gap struct {
	frames   []observed
	from, to int
	picture  raster.Rect
}

func (g gap) fill(track Track) {
	if g.from > 0 && g.to < len(g.frames) {
		length := g.frames[g.to].time - g.frames[g.from-1].time
		cut := slices.ContainsFunc(g.frames[g.from:g.to+1], func(o observed) bool { return o.Cut })
		if length <= maxFlash || length <= maxBridge && !cut && !g.leaves(g.from-1, 1) {
			g.bridge(track)
			return
		}
	}
	for n := g.from; n < g.to; n++ {
		track[n].State = OtherShot
	}
	if g.from > 0 {
		g.coast(track, g.from-1, 1)
	}
	if g.to < len(g.frames) {
		g.coast(track, g.to, -1)
	}
}

// doubtAfter is that of a box which was seen a time ago.
func (g gap) doubtAfter(box raster.Rect, elapsed mediatime.Ticks) float64 {
	return lostDoubt*sideOf(box) + g.picture.Size().MinSide()*min(doubtPerSecond*elapsed.Abs().Over(mediatime.Second), maxDoubt)
}

func (g gap) bridge(track Track) {
	before, after := g.frames[g.from-1], g.frames[g.to]
	for n := g.from; n < g.to; n++ {
		since, until := g.frames[n].time-before.time, after.time-g.frames[n].time
		box := between(before.Box, after.Box, since.Over(since+until))
		track[n].State, track[n].Box, track[n].Doubt = Lost, box, g.doubtAfter(box, min(since, until))
	}
}

// coast goes on from a frame at one end of the gap as far as a cut. A thing that was on its way out of the picture leaves it.
// Any other slows to a halt, and stays lost.
func (g gap) coast(track Track, seen, direction int) {
	const braking = 0.5 // seconds
	last, velocity := g.frames[seen], velocityAt(g.frames, seen, direction)
	moved := func(seconds float64) raster.Rect {
		return raster.RectAt(last.Box.Min.Add(velocity.Times(seconds)), last.Box.Size())
	}
	leaving := g.leaves(seen, direction)
	for n := seen + direction; g.from <= n && n < g.to && !g.frames[max(n, n-direction)].Cut; n += direction {
		elapsed := (g.frames[n].time - last.time).Abs()
		seconds := elapsed.Over(mediatime.Second)
		guess := Sample{Time: track[n].Time, State: Lost}
		if leaving { // though it may be going at only half the speed
			guess.Box, guess.Doubt = moved(seconds), doubtOf(last)+velocity.Length()*seconds/2
			if seconds > 2 || guess.Box.Outset(guess.Doubt).Intersect(g.picture).Empty() {
				guess = Sample{Time: guess.Time, State: Outside}
			}
		} else {
			guess.Box, guess.Doubt = moved(braking*(1-math.Exp(-seconds/braking))), g.doubtAfter(last.Box, elapsed)
		}
		track[n] = eitherOf(track[n], guess)
	}
}

// leaves reports whether the thing was last seen crossing the picture's edge, fast enough to be past it in a second.
func (g gap) leaves(seen, direction int) bool {
	box := g.frames[seen].Box
	later := raster.RectAt(box.Min.Add(velocityAt(g.frames, seen, direction)), box.Size())
	return box.Intersect(g.picture) != box && later.Intersect(g.picture).Empty()
}

// velocityAt is in pixels a second, over the few frames that lead to one in a direction.
func velocityAt(frames []observed, seen, direction int) raster.Point {
	const over = mediatime.Second / 5
	last, n := frames[seen], seen
	for (last.time-frames[n].time).Abs() < over && n-direction >= 0 && n-direction < len(frames) && frames[n-direction].seen() {
		n -= direction
	}
	if n == seen {
		return raster.Point{}
	}
	return last.Box.Centre().Sub(frames[n].Box.Centre()).Times(1 / (last.time - frames[n].time).Abs().Over(mediatime.Second))
}

// eitherOf returns the surer of two guesses, in enough doubt to take in the other's box.
func eitherOf(a, b Sample) Sample {
	switch {
	case !a.HasBox():
		return b
	case !b.HasBox():
		return a
	case b.Doubt < a.Doubt:
		a, b = b, a
	}
	a.Doubt += max(a.Box.Min.Sub(b.Box.Min).MaxSide(), b.Box.Max.Sub(a.Box.Max).MaxSide(), 0)
	return a
}
