package face

import (
	"slices"

	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

const (
	// Interval is how far apart the frames are that a [Follower] expects.
	Interval = 100 * mediatime.Millisecond
	// FrameSide is the longer side that its frames need. It finds faces down to about 16 pixels in those.
	FrameSide = 768
	// Lookback is how many of the latest frames it keeps.
	Lookback = fineEvery
)

// Sighting is a face in the frame at a time. It has no score if the face was missed there, between two frames that show it.
type Sighting struct {
	At mediatime.Ticks
	Detection
}

// Follower follows the faces in one shot. It scans a few of the frames for new ones, and looks for those that it knows in a close-up
// of each frame. A new face is followed back, too, to where it came into view.
type Follower struct {
	detector *Detector
	effort   Effort
	// recent reaches back to the last fine scan.
	recent    []timedFrame
	schedules []schedule
	trails    []*trail
	// ended has the trails that are no longer followed.
	ended []*trail
}

type timedFrame struct {
	at    mediatime.Ticks
	frame *raster.Frame
}

// NewFollower starts a shot.
func NewFollower(detector *Detector, effort Effort) *Follower {
	return &Follower{detector: detector, effort: effort}
}

// Add takes the next frame, which must have been retained.
func (f *Follower) Add(at mediatime.Ticks, frame *raster.Frame) {
	if f.schedules == nil {
		f.schedules = newSchedules(frame.Size(), at, f.effort)
	}
	f.recent = append(f.recent, timedFrame{at: at, frame: frame})
	f.recent = slices.Delete(f.recent, 0, max(len(f.recent)-Lookback, 0))
	f.follow(f.trails, f.recent[len(f.recent)-1], nil)
	f.trails = slices.DeleteFunc(f.trails, func(t *trail) bool {
		if t.ended {
			f.ended = append(f.ended, t)
		}
		return t.ended
	})
	f.search(false)
}

// Finish ends the shot, and returns the sightings of each face, in order.
func (f *Follower) Finish() (faces [][]Sighting) {
	if len(f.recent) == 0 {
		return nil
	}
	f.search(true)
	for _, t := range slices.Concat(f.ended, f.trails) {
		faces = append(faces, t.sightings)
	}
	return faces
}

// search scans the latest frame where that is due, and starts a trail for each new face.
func (f *Follower) search(last bool) {
	now := f.recent[len(f.recent)-1]
	var known []Detection
	var boxes []raster.Rect
	for _, t := range f.trails {
		if len(t.missed) == 0 {
			known, boxes = append(known, t.last().Detection), append(boxes, t.last().Box())
		}
	}
	var tiles []view
	thumbnail := thumbnailOf(now.frame)
	for i := range f.schedules {
		tiles = append(tiles, f.schedules[i].next(now, thumbnail, boxes, last)...)
	}
	if found := f.detector.confirm(now.frame, f.detector.scan(now.frame, tiles), known); found != nil {
		f.start(found)
	}
}

// start follows faces from the latest frame back through the recent ones, and adds their trails.
func (f *Follower) start(faces []Detection) {
	var fresh []*trail
	for _, face := range faces {
		fresh = append(fresh, &trail{sightings: []Sighting{{At: f.recent[len(f.recent)-1].at, Detection: face}}})
	}
	earlier := slices.Clone(f.trails)
	for _, t := range f.ended {
		if t.last().At >= f.recent[0].at {
			earlier = append(earlier, t)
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
	var placed, sought []*trail
	for _, t := range trails {
		if t.ended {
			continue
		}
		if t.resting(next.at) {
			placed = append(placed, t)
		} else {
			sought = append(sought, t)
		}
	}
	// The faces that were just seen, and are where they were expected, choose first, so that a lost one does not take a neighbour's place.
	slices.SortStableFunc(sought, func(a, b *trail) int { return len(a.missed) - len(b.missed) })
	for _, look := range []closeUp{tight, wide, second} {
		var missing []*trail
		for _, t := range sought {
			face, found := f.detector.near(next.frame, t.expected(next.at), look)
			switch seen := (Sighting{At: next.at, Detection: face}); {
			case !found || taken(placed, seen):
				missing = append(missing, t)
			case taken(earlier, seen):
				t.ended = true
			default:
				t.extend(seen)
				placed = append(placed, t)
			}
		}
		sought = missing
	}
	for _, t := range sought {
		t.miss(next.at)
	}
}
