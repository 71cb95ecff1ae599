package tracking

import (
	"slices"

	"caskfilm/library/decode"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/media/vision"
)

// pass follows a thing in one direction of time.
type pass struct {
	tracker *vision.BoxTracker
	frames  []observed
	// recent are the pictures of the last few frames.
	recent []vision.Pyramid
}

// observed is what was seen in the frame that starts at a source time.
type observed struct {
	vision.Sighting
	time mediatime.Ticks
}

func (o observed) seen() bool { return o.Likeness > 0 }

// recentBytes bounds the pictures that are kept to go back over.
const recentBytes = 16 << 20

func newPass(tracker *vision.BoxTracker, time mediatime.Ticks, frame vision.Pyramid, box raster.Rect) *pass {
	given := observed{Sighting: vision.Sighting{Box: box, Likeness: 1, Familiarity: 1}, time: time}
	return &pass{tracker: tracker, frames: []observed{given}, recent: []vision.Pyramid{frame}}
}

// next takes the following frame, and returns how far it is from the last.
func (p *pass) next(frame decode.SmallFrame) mediatime.Ticks {
	last, pyramid := p.frames[len(p.frames)-1], vision.NewPyramid(frame.Grey)
	step := (frame.Time - last.time).Abs()
	if step == 0 {
		return 0
	}
	now := observed{Sighting: p.tracker.Next(pyramid, step.Over(mediatime.Second)), time: frame.Time}
	p.frames, p.recent = append(p.frames, now), append(p.recent, pyramid)
	if len(p.recent)*len(frame.Grey.Pix) > recentBytes {
		p.recent = slices.Delete(p.recent, 0, 1)
	}
	if now.Jumped {
		p.forgetStraying()
	}
	if now.seen() {
		p.goBack()
	}
	return step
}

// forgetStraying drops the sightings since the thing was last recognised, if that was lately. It has turned up elsewhere,
// so they were of whatever hid it.
func (p *pass) forgetStraying() {
	const lately = 3 * mediatime.Second
	now := p.frames[len(p.frames)-1].time
	for n := len(p.frames) - 2; n >= 0 && (now-p.frames[n].time).Abs() < lately && !p.frames[n+1].Cut; n-- {
		if p.frames[n].Recognised() {
			for stray := n + 1; stray < len(p.frames)-1; stray++ {
				p.frames[stray].Sighting = vision.Sighting{}
			}
			return
		}
	}
}

// goBack follows a thing that has just been found into the frames before. It is found only when it is in full view,
// but has to be hidden from the moment that any of it shows.
func (p *pass) goBack() {
	const mostlyHidden = 0.5
	n := len(p.frames) - 2
	if p.frames[n].seen() {
		return
	}
	tracker := p.tracker.Retracing()
	for picture := len(p.recent) - 2; picture >= 0 && !p.frames[n].seen() && !p.frames[n+1].Cut; picture, n = picture-1, n-1 {
		found := tracker.Next(p.recent[picture], (p.frames[n+1].time - p.frames[n].time).Abs().Over(mediatime.Second))
		if found.Likeness == 0 || found.Jumped || found.Hidden > mostlyHidden || tracker.Plain() && !found.Recognised() {
			return
		}
		found.Cut = p.frames[n].Cut
		p.frames[n].Sighting = found
	}
}

// reversed returns the frames of a backward pass in order of time. A cut then belongs to the other of its two frames.
func (p *pass) reversed() []observed {
	frames := slices.Clone(p.frames)
	for n := range frames {
		frames[n].Cut = n+1 < len(frames) && p.frames[n+1].Cut
	}
	slices.Reverse(frames)
	return frames
}
