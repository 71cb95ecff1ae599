package scenes

import (
	"cmp"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
)

// Shot is a camera over a range of its scene's time.
type Shot struct {
	ID    id.Shot  `json:"id"`
	Scene id.Scene `json:"scene" ref:"true"`
	Name  string   `json:"name"`
	// Order is its place among the scene's shots, as they are cut together.
	Order int             `json:"order"`
	Start mediatime.Ticks `json:"start"`
	End   mediatime.Ticks `json:"end"`
	// Subject is what the shot is of, and Other whom that plays to. The line of action runs between them.
	Subject id.Prop `json:"subject,omitempty" ref:"true"`
	Other   id.Prop `json:"other,omitempty" ref:"true"`
	// Keys has at least one.
	Keys []CameraKey `json:"keys"`
	// Renders has the latest of each pass.
	Renders map[Pass]Render `json:"renders,omitempty"`
}

// CameraKey is the camera at a time.
type CameraKey struct {
	anim.Timing
	Camera
}

// Pass is what a render shows.
type Pass string

const (
	ColourPass Pass = "colour"
	// DepthPass is white where things are nearest, and black where they are farthest.
	DepthPass Pass = "depth"
)

// Passes lists them all.
var Passes = []Pass{ColourPass, DepthPass}

// Render is a video of a shot.
type Render struct {
	Asset id.Asset `json:"asset" ref:"true"`
	// Digest is a hash of all that shaped it. Once the shot gives another, the render is stale.
	Digest string `json:"digest"`
}

// DefaultCamera is a new shot's. It looks at the origin from the front, at the height of an eye.
var DefaultCamera = Camera{Position: Vec{0, 1.5, 2.8}, Target: Vec{0, 1.1, 0}, Lens: 20}

// HasCamera reports whether its camera has been set.
func (s Shot) HasCamera() bool { return len(s.Keys) > 1 || s.Keys[0].Camera != DefaultCamera }

// WithFixedCamera returns the shot with a camera that does not move.
func (s Shot) WithFixedCamera(camera Camera) Shot {
	s.Keys = []CameraKey{{Timing: anim.Timing{Time: s.Start}, Camera: camera}}
	return s
}

// WithKey returns the shot with a key. Without an easing, it has that of the key which it replaces.
func (s Shot) WithKey(time mediatime.Ticks, camera Camera, easing anim.Easing) Shot {
	timing := anim.Timing{Time: time}
	if i, exists := anim.Find(s.Keys, time); exists {
		timing = s.Keys[i].Timing
	}
	s.Keys = anim.Splice(s.Keys, time, time, CameraKey{Timing: timing.Eased(easing), Camera: camera})
	return s
}

// Span is the time that the shot films.
func (s Shot) Span() mediatime.Range { return mediatime.Range{Start: s.Start, End: s.End} }

// FrameCount is how many it has at a rate.
func (s Shot) FrameCount(rate mediatime.Rate) int { return int(max(rate.Count(s.End-s.Start), 1)) }

// SampleTimes returns the times of up to so many frames, evenly spread from the first to the last.
func (s Shot) SampleTimes(count int, rate mediatime.Rate) []mediatime.Ticks {
	frames := s.FrameCount(rate)
	times := make([]mediatime.Ticks, min(count, frames))
	for i := range times {
		times[i] = s.Start + rate.Time(int64(i*(frames-1)/max(len(times)-1, 1)))
	}
	return times
}

// LastFrameTime is the time of its last frame.
func (s Shot) LastFrameTime(rate mediatime.Rate) mediatime.Ticks {
	return s.Start + rate.Time(int64(s.FrameCount(rate)-1))
}

// CameraAt returns the camera at a time.
func (s Shot) CameraAt(time mediatime.Ticks) Camera {
	next, _ := anim.Find(s.Keys, time)
	near := s.Keys[max(next-2, 0):min(next+3, len(s.Keys))] // no others bear on it
	follow := func(value func(Camera) Vec) Vec {
		curve := make(spline, len(near))
		for i, key := range near {
			curve[i] = controlPoint{key.Timing, value(key.Camera)}
		}
		return curve.at(time)
	}
	return Camera{
		Position: follow(func(c Camera) Vec { return c.Position }),
		Target:   follow(func(c Camera) Vec { return c.Target }),
		Lens:     follow(func(c Camera) Vec { return Vec{c.Lens} })[0],
		Roll:     follow(func(c Camera) Vec { return Vec{c.Roll} })[0],
	}
}

// HasStep reports whether the camera may jump from one key to the next between two times.
func (s Shot) HasStep(from, to mediatime.Ticks) bool {
	first, _ := anim.Find(s.Keys, from)
	after, _ := anim.Find(s.Keys, to+1)
	return slices.ContainsFunc(s.Keys[max(first-1, 0):after], func(key CameraKey) bool { return isStep(key.Easing) })
}

func (s Shot) check() error {
	switch {
	case s.End <= s.Start || s.End-s.Start > MaxShotLength:
		return fault.New(fault.OutOfRange, "the shot would run from %s; end must be at least a frame after start, and at most %s", s.Span(), MaxShotLength)
	case len(s.Keys) == 0:
		return fault.Invalid("a shot needs at least one key for its camera; camera_place gives it just one")
	case s.Other != "" && s.Other == s.Subject:
		return fault.Invalid("subject and other are both %s; name two props", s.Subject)
	}
	err := cmp.Or(CheckTime(s.Start), CheckTime(s.End), checkKeys(s.Keys))
	for _, key := range s.Keys {
		err = cmp.Or(err, key.check())
	}
	return err
}
