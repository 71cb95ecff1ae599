package face

import (
	"slices"

	"caskfilm/media/mediatime"
)

// patience is for how many frames a face is looked for where it was lost.
const patience = 6

// trail is a face that is being followed. Its sightings are in the order in which they were made, which may be back in time.
type trail struct {
	sightings []Sighting
	// missed has the frames since the last sighting in which the face was not found.
	missed []mediatime.Ticks
	// ended says that it is no longer looked for.
	ended bool
}

func (t *trail) last() Sighting { return t.sightings[len(t.sightings)-1] }

func (t *trail) miss(at mediatime.Ticks) {
	t.missed = append(t.missed, at)
	t.ended = len(t.missed) >= patience
}

// extend adds a sighting, after one with no score for each frame in which the face was missed on its way there.
func (t *trail) extend(seen Sighting) {
	from := t.last()
	for _, at := range t.missed {
		t.sightings = append(t.sightings, Sighting{At: at, Detection: along(from, seen, at)})
	}
	t.sightings, t.missed = append(t.sightings, seen), nil
}

// along returns where a face is at a time if it moves evenly through two sightings, and on for up to twice as far.
func along(from, to Sighting, at mediatime.Ticks) Detection {
	part := min(float64(at-from.At)/float64(to.At-from.At), 3)
	return Detection{Centre: from.Centre.Add(to.Centre.Sub(from.Centre).Times(part)), Size: to.Size, Roll: to.Roll}
}

// expected returns where the face will be if it keeps on as it was going.
func (t *trail) expected(at mediatime.Ticks) Detection {
	if len(t.sightings) == 1 {
		return t.last().Detection
	}
	return along(t.sightings[len(t.sightings)-2], t.last(), at)
}

// resting reports whether the face has been so still that it need not be looked at in a frame. It is in the one after.
func (t *trail) resting(at mediatime.Ticks) bool {
	const stillness = 0.04 // of its size
	last := t.last()
	lately := len(t.missed) == 0 && max(at-last.At, last.At-at) < Interval*3/2
	return lately && len(t.sightings) > 1 && t.expected(at).Centre.Sub(last.Centre).Length() < stillness*last.Size
}

// taken reports whether any of some trails had a face in a recent frame. One that rested then counts as where it was last.
func taken(trails []*trail, seen Sighting) bool {
	return slices.ContainsFunc(trails, func(t *trail) bool {
		return slices.ContainsFunc(t.sightings[max(len(t.sightings)-fineEvery, 0):], func(own Sighting) bool {
			return max(own.At-seen.At, seen.At-own.At) < Interval*3/2 && own.Same(seen.Detection)
		})
	})
}
