package face

import (
	"slices"

	"caskfilm/media/mediatime"
)

// trail is a face that is being followed. Its sightings are in the order in which they were made, which may be back in time.
type trail struct {
	sightings []Sighting
	// misses counts the frames since the last sighting.
	misses int
}

func (t *trail) lost() bool { return t.misses >= patience }

func (t *trail) extend(seen Sighting) {
	t.sightings = append(t.sightings, seen)
	t.misses = 0
}

// expected returns where the face will be if it keeps on as it was going, for two frames at most.
func (t *trail) expected(at mediatime.Ticks) Detection {
	last := t.sightings[len(t.sightings)-1]
	if len(t.sightings) == 1 {
		return last.Detection
	}
	before := t.sightings[len(t.sightings)-2]
	steps := min(float64(at-last.At)/float64(last.At-before.At), 2)
	last.Centre = last.Centre.Add(last.Centre.Sub(before.Centre).Times(steps))
	return last.Detection
}

// taken reports whether any of some trails has a sighting already. Only their latest can be at its time.
func taken(trails []*trail, seen Sighting) bool {
	return slices.ContainsFunc(trails, func(t *trail) bool {
		latest := t.sightings[max(len(t.sightings)-fineEvery, 0):]
		return slices.ContainsFunc(latest, func(own Sighting) bool { return own.At == seen.At && own.Same(seen.Detection) })
	})
}
