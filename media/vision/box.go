package vision

import (
	"math"

	"caskfilm/media/raster"
)

// BoxTracker follows a thing that one frame shows in a box.
//
// The points within the box carry it from frame to frame, which suits a thing that bends or is partly hidden.
// Templates then set it right: the first look of the thing, which never drifts, or else how it has looked lately.
type BoxTracker struct {
	first, lately look
	last          Pyramid
	box           raster.Rect
	// firstSize is the box's when the thing last looked as it did at first.
	firstSize raster.Point
	covered   occlusion
	// velocity is in pixels a second.
	velocity raster.Point
	// unseen is how many seconds ago the thing was last seen, and unsearched how many ago the whole frame was searched.
	unseen, unsearched float64
	// elsewhere is set from a cut until the thing is seen again.
	elsewhere bool
	// usual is its likeness from frame to frame while nothing is in front of it.
	usual float64
	// keepsSize stops the box from being squeezed against whatever the thing goes behind.
	keepsSize bool
	// unique means that nothing else in the first frame looked like it, so it can be known wherever it turns up.
	unique bool
}

// look is a thing's templates.
type look struct{ fine, coarse *template }

// Sighting is what a tracker made of one frame.
type Sighting struct {
	Box raster.Rect
	// Likeness is up to 1. It is 0 if the thing was not seen, and there is then no box.
	Likeness float64
	// Familiarity is its likeness to its first look, and Hidden the part of it that something seems to be in front of.
	Familiarity, Hidden float64
	// Jumped means that it was found away from where it was thought to be.
	Jumped bool
	// Cut means that the frame is of another shot than the one before.
	Cut bool
}

// Recognised reports whether the thing looks as it did at first.
func (s Sighting) Recognised() bool { return s.Familiarity >= unmistakable }

// Likenesses at which a box is worth following on, is surely right, and is believed wherever in the frame it turns up.
const plausible, sure, unmistakable = 0.5, 0.75, 0.85

// NewBoxTracker starts on a frame. It reports false if the box holds too little detail to be found again.
func NewBoxTracker(frame Pyramid, box raster.Rect) (*BoxTracker, bool) {
	first := look{fine: newTemplate(frame, box, fineCells), coarse: newTemplate(frame, box, coarseCells)}
	tracker := &BoxTracker{first: first, lately: first.clone(), last: frame, box: box, firstSize: box.Size(), usual: unmistakable}
	twin := first.coarse.search(frame, box, frame.Bounds().Size().MaxSide(), box)
	twin = first.fine.align(frame, twin.box, true)
	tracker.unique = twin.likeness < unmistakable || !twin.box.Intersect(box).Empty()
	return tracker, first.fine.likeness(frame, box) >= unmistakable
}

func (l look) clone() look { return look{fine: l.fine.clone(), coarse: l.coarse.clone()} }

// Plain reports whether the thing is known only by its outline. While some of that is hidden, its box may lag behind it.
func (t *BoxTracker) Plain() bool { return t.first.fine.plain() }

// Reversed returns a tracker that goes back from the last frame.
func (t *BoxTracker) Reversed() *BoxTracker {
	back := *t
	back.lately, back.velocity = t.lately.clone(), t.velocity.Times(-1)
	return &back
}

// Retracing is Reversed for the few frames in which a thing came into view.
func (t *BoxTracker) Retracing() *BoxTracker {
	back := t.Reversed()
	back.keepsSize = true
	return back
}

// Next looks for the thing in a frame that comes some seconds after the last.
func (t *BoxTracker) Next(frame Pyramid, seconds float64) Sighting {
	found := Sighting{Cut: isCut(t.last, frame)}
	t.elsewhere = t.elsewhere || found.Cut
	t.unsearched += seconds
	best := t.lookNearby(frame, seconds)
	first := t.first.fine.likeness(frame, best.box)
	if best.likeness == 0 || first < plausible {
		if far := t.lookEverywhere(frame, best.likeness == 0); far.likeness >= max(unmistakable, t.likenessToReturn()) {
			found.Jumped = best.likeness == 0 || far.box.Centre().Sub(best.box.Centre()).Length() > far.box.Size().MinSide()/4
			best, first = far, t.first.fine.likeness(frame, far.box)
		}
	}
	t.last = frame
	if best.likeness == 0 {
		t.unseen += seconds
		return found
	}
	t.moveTo(best, seconds, found.Jumped)
	found.Box, found.Likeness, found.Familiarity, found.Hidden = best.box, best.likeness, first, best.hidden
	if found.Recognised() {
		t.firstSize = best.box.Size()
	}
	return found
}

// minPartInFrame is how much of a box must be in the frame for it to be told from anything else.
const minPartInFrame = 0.12

func partInFrame(frame Pyramid, box raster.Rect) float64 {
	part := box.Intersect(frame.Bounds()).Size().Div(box.Size())
	return max(part.X, 0) * max(part.Y, 0)
}

// A thing of which more than minHidden is hidden is placed by the rest, and one of which more than maxHidden is cannot be.
const minHidden, maxHidden = 0.04, 0.7

// alignWhatShows keeps whatever is in front of the thing from pushing or squeezing its box.
func (t *BoxTracker) alignWhatShows(frame Pyramid, box raster.Rect) candidate {
	box = t.lately.fine.without(t.covered).align(frame, box, false).box
	covered := t.lately.fine.occlusionIn(frame, box, t.covered)
	covered = t.lately.fine.occlusionIn(frame, box, covered)
	if covered.part > minHidden && covered.part <= maxHidden {
		found := t.align(frame, box, covered)
		if covered = t.lately.fine.occlusionIn(frame, found.box, covered); covered.part > minHidden {
			found.hidden = covered.part
			return found
		}
		box = found.box
	}
	found := t.align(frame, box, occlusion{})
	if covered.part > maxHidden && t.covered.part > maxHidden/2 && found.likeness < unmistakable { // the last of it has gone behind
		return candidate{box: box}
	}
	return found
}

// align prefers the thing's first look.
func (t *BoxTracker) align(frame Pyramid, box raster.Rect, covered occlusion) candidate {
	const minSide, mostly = 4, 0.6
	freeSize := !t.keepsSize && partInFrame(frame, box)*(1-2*covered.part) >= mostly && box.Size().MinSide() >= minSide
	if t.Plain() && t.unseen > 0 { // the first part to come out would pass for all of it
		freeSize = false
	}
	if first := t.first.fine.without(covered); first.likeness(frame, box) >= plausible {
		if found := first.align(frame, box, freeSize); found.likeness >= unmistakable {
			return found
		}
	}
	return t.lately.fine.without(covered).align(frame, box, freeSize)
}

func (t *BoxTracker) moveTo(found candidate, seconds float64, jumped bool) {
	// These are the seconds over which the look and the velocity are averaged.
	const memory, doubtfulMemory, hiddenMemory, inertia = 0.25, 0.6, 5, 0.08
	const exact = 0.93
	part := func(over float64) float64 { return 1 - math.Exp(-seconds/over) }
	velocity := found.box.Centre().Sub(t.box.Centre()).Times(1 / (t.unseen + seconds))
	t.velocity = t.velocity.Add(velocity.Sub(t.velocity).Times(part(inertia)))
	t.box, t.unseen, t.elsewhere = found.box, 0, false
	if jumped {
		t.velocity, t.lately, t.covered = raster.Point{}, t.first.clone(), occlusion{}
		return
	}
	if found.hidden == 0 {
		t.usual += part(memory) * (found.likeness - t.usual)
	}
	// Where the rest of a thing is just as it was, something is in front of it. Otherwise it is the thing that has changed.
	hiddenPart := part(doubtfulMemory)
	if found.likeness >= exact {
		hiddenPart = part(hiddenMemory)
	}
	t.covered = t.lately.fine.occlusionIn(t.last, t.box, t.covered)
	t.lately.fine.learn(t.last, t.box, t.covered, part(memory), hiddenPart)
	t.lately.coarse.learn(t.last, t.box, t.lately.coarse.occlusionIn(t.last, t.box, occlusion{}), hiddenPart, hiddenPart)
}
