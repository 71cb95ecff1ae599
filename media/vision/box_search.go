package vision

import (
	"image"
	"math"

	"caskfilm/media/raster"
)

// maxCoast is for how many seconds a lost thing is looked for along its way.
const maxCoast = 3

// lookNearby returns no likeness unless the thing is about where its motion would have taken it.
func (t *BoxTracker) lookNearby(frame Pyramid, seconds float64) (best candidate) {
	const interval, minSupport, faint = 0.1, 0.2, 0.2
	elapsed := t.unseen + seconds
	expected := raster.RectAt(t.box.Min.Add(t.velocity.Times(elapsed)), t.box.Size())
	if t.unseen > 0 && (elapsed > maxCoast || math.Floor(elapsed/interval) == math.Floor(t.unseen/interval)) {
		return candidate{box: t.box}
	}
	needed := t.likenessToReturn()
	if t.elsewhere {
		needed = max(needed, unmistakable)
	} else if t.unseen == 0 {
		carried, support := t.carry(frame, expected.Min.Sub(t.box.Min))
		needed, best = plausible, t.alignWhatShows(frame, carried)
		if support >= minSupport && best.likeness > 0 && best.likeness < sure {
			// It is bending, which misleads a template but not the points.
			needed, best = faint, candidate{box: carried, likeness: t.lately.fine.likeness(frame, carried)}
		}
	}
	if best.likeness < sure || best.hidden > maxHidden/2 {
		reach := t.box.Size().MaxSide()/2 + elapsed*(t.velocity.Length()+frame.Bounds().Size().MinSide()/4)
		other := t.align(frame, t.lately.coarse.search(frame, expected, reach, raster.Rect{}).box, occlusion{})
		if other.likeness >= max(sure, needed, best.likeness-best.hidden/4) && t.couldBe(frame, other.box) {
			best = other
		}
	}
	if best.likeness < needed || partInFrame(frame, best.box) < minPartInFrame {
		return candidate{box: t.box}
	}
	return best
}

// couldBe rules out another place for a plain thing by its brightness, since to a correlation any blob is like any other.
func (t *BoxTracker) couldBe(frame Pyramid, box raster.Rect) bool {
	const levels = 35
	first := t.first.coarse
	var both correlation
	seen := first.sampled(frame, box)
	first.eachCell(first.inside(), func(i int, _ image.Point) { both.add(first.values[i], seen[i], first.weights[i]) })
	return !t.Plain() || math.Abs(both.a-both.b) <= levels*both.weight
}

// likenessToReturn is high at first, so that a lost thing is taken up again only when all of it shows, and its box is true.
func (t *BoxTracker) likenessToReturn() float64 {
	const allowance, perSecond = 0.02, 0.04
	return max(t.usual-allowance-perSecond*t.unseen, sure)
}

// lookEverywhere searches the whole frame at a few sizes, a few times a second. A thing that is lost may also look as it last did.
func (t *BoxTracker) lookEverywhere(frame Pyramid, lost bool) (best candidate) {
	const interval, mostly = 0.4, 0.8
	if t.unsearched < interval || !t.unique || t.Plain() && !t.elsewhere && t.unseen < maxCoast {
		return best
	}
	t.unsearched = 0
	looks, sizes := []look{t.first}, []raster.Point{t.firstSize, t.box.Size()}
	if lost {
		looks = append(looks, t.lately)
	}
	for i, l := range looks {
		var rough candidate
		for _, scale := range []float64{1, 0.75, 1.33} {
			box := centredOn(frame.Bounds().Centre(), sizes[i].Times(scale))
			if found := l.coarse.search(frame, box, frame.Bounds().Size().MaxSide(), raster.Rect{}); found.likeness > rough.likeness {
				rough = found
			}
		}
		if rough.likeness < plausible {
			continue
		}
		found := l.fine.align(frame, l.fine.align(frame, rough.box, true).box, true)
		if found.likeness > best.likeness && partInFrame(frame, found.box) >= mostly && t.couldBe(frame, found.box) {
			best = found
		}
	}
	return best
}
