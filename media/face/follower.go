package face

import (
	"slices"

	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

const (
	// Interval is how far apart the frames are that a [Follower] expects.
	Interval = 100 * mediatime.Millisecond
	// FollowedSide is the longer side of the finest scan of a frame.
	FollowedSide = 768
	// Scans cost far more than following, and the finest most. These are how many frames apart they are.
	coarseEvery, fineEvery = 5, 15
	// patience is for how many frames a face is looked for where it was lost.
	patience = 6
)

// Sighting is a face in the frame at a time.
type Sighting struct {
	At mediatime.Ticks
	Detection
}

// Follower follows the faces in one shot. It scans a few of the frames for new ones, and looks for those that it knows in a close-up
// of each frame. A new face is followed back, too, to where it came into view.
type Follower struct {
	detector *Detector
	// recent reaches back to the last fine scan.
	recent []timedFrame
	frames int
	trails []*trail
	// ended has the sightings of the faces that are no longer looked for.
	ended [][]Sighting
}

type timedFrame struct {
	at    mediatime.Ticks
	frame *raster.Frame
}

// NewFollower starts a shot.
func NewFollower(detector *Detector) *Follower { return &Follower{detector: detector} }

// Add takes the next frame, which must have been retained.
func (f *Follower) Add(at mediatime.Ticks, frame *raster.Frame) {
	f.recent = append(f.recent, timedFrame{at: at, frame: frame})
	f.recent = slices.Delete(f.recent, 0, max(len(f.recent)-fineEvery, 0))
	f.follow(f.trails, f.recent[len(f.recent)-1], nil)
	f.trails = slices.DeleteFunc(f.trails, func(t *trail) bool {
		if t.lost() {
			f.ended = append(f.ended, t.sightings)
		}
		return t.lost()
	})
	if f.frames%coarseEvery == 0 {
		f.search(f.frames%fineEvery == coarseEvery)
	}
	f.frames++
}

// Finish ends the shot, and returns the sightings of each face, in order.
func (f *Follower) Finish() [][]Sighting {
	if f.frames == 0 {
		return nil
	}
	sinceFine := (f.frames - 1 - coarseEvery + fineEvery) % fineEvery
	f.search(sinceFine >= coarseEvery)
	for _, t := range f.trails {
		f.ended = append(f.ended, t.sightings)
	}
	return f.ended
}

// search scans the latest frame, and starts a trail for each new face.
func (f *Follower) search(fine bool) {
	now := f.recent[len(f.recent)-1]
	tiles := scans(now.frame.Size(), FollowedSide)
	if !fine {
		tiles = tiles[1:]
	}
	known := func(face Detection) bool { return taken(f.trails, Sighting{At: now.at, Detection: face}) }
	glimpses := slices.DeleteFunc(f.detector.scan(now.frame, slices.Concat(tiles...)), known)
	var fresh []*trail
	for _, face := range slices.DeleteFunc(f.detector.confirm(now.frame, glimpses), known) {
		fresh = append(fresh, &trail{sightings: []Sighting{{At: now.at, Detection: face}}})
	}
	earlier := slices.Clone(f.trails)
	for _, sightings := range f.ended {
		if sightings[len(sightings)-1].At >= f.recent[0].at {
			earlier = append(earlier, &trail{sightings: sightings})
		}
	}
	for _, past := range slices.Backward(f.recent[:len(f.recent)-1]) {
		f.follow(fresh, past, earlier)
	}
	for _, t := range fresh {
		slices.Reverse(t.sightings)
		f.trails = append(f.trails, &trail{sightings: t.sightings})
	}
}

// follow takes some trails on to a frame, forwards or backwards. One that meets any of some earlier trails ends there.
func (f *Follower) follow(trails []*trail, next timedFrame, earlier []*trail) {
	// The faces that were just seen choose first, so that a lost one does not take a neighbour's place.
	slices.SortStableFunc(trails, func(a, b *trail) int { return a.misses - b.misses })
	for i, t := range trails {
		if t.lost() {
			continue
		}
		face, found := f.detector.near(next.frame, t.expected(next.at), tight)
		if !found {
			face, found = f.detector.near(next.frame, t.expected(next.at), wide)
		}
		seen := Sighting{At: next.at, Detection: face}
		switch {
		case !found || taken(trails[:i], seen):
			t.misses++
		case taken(earlier, seen):
			t.misses = patience
		default:
			t.extend(seen)
		}
	}
}
