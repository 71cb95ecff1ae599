package camerawork

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"caskfilm/internal/fault"
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
	"caskfilm/scenes"
	"caskfilm/scenes/scenegraph"
)

// MoveKind is a way to move a camera.
type MoveKind string

const (
	Dolly     MoveKind = "dolly"
	Truck     MoveKind = "truck"
	Pan       MoveKind = "pan"
	Tilt      MoveKind = "tilt"
	Orbit     MoveKind = "orbit"
	Crane     MoveKind = "crane"
	Follow    MoveKind = "follow"
	DollyZoom MoveKind = "dolly_zoom"
)

// MoveKinds lists them all.
var MoveKinds = []MoveKind{Dolly, Truck, Pan, Tilt, Orbit, Crane, Follow, DollyZoom}

// NeedsSubject reports whether the move makes no sense without one.
func (k MoveKind) NeedsSubject() bool { return k == Follow || k == DollyZoom }

// Move is a camera move as a director asks for it.
type Move struct {
	Kind MoveKind
	// Amount is metres forwards, right or up, or degrees right or up.
	// Without one a move is modest, and a pan or a tilt stays on the subject.
	Amount *float64
	Span   mediatime.Range
	Easing anim.Easing
	// Subject gives where the subject is at a time. It is nil where there is none, and the camera's target then stands in.
	Subject func(mediatime.Ticks) vec
}

// TrackNode returns where a node is at each time, without the bobbing of a walk.
func TrackNode(m scenegraph.Instant, subject *scenegraph.Node) func(mediatime.Ticks) vec {
	offset := subject.FocusPoint().Sub(subject.StablePoint())
	return func(time mediatime.Ticks) vec { return m.NodeAt(subject.ID, time).StablePoint().Add(offset) }
}

// trajectory gives the camera at a time, when a part of a move has been made.
type trajectory func(time mediatime.Ticks, part float64) scenes.Camera

// Keys returns a shot's keys with the move in them. It starts from where the camera is, and replaces the keys of its span.
func (m Move) Keys(shot scenes.Shot, rate mediatime.Rate) ([]scenes.CameraKey, error) {
	from := shot.CameraAt(m.Span.Start).Rounded()
	way, err := m.trajectory(from)
	if err != nil {
		return nil, err
	}
	easing, frames := cmp.Or(m.Easing, anim.EaseInOut), rate.Count(m.Span.Length())
	wanted := func(frame int64) scenes.CameraKey {
		time := m.Span.Start + rate.Time(frame)
		return scenes.CameraKey{Timing: anim.Timing{Time: time}, Camera: way(time, easing.Of(float64(frame)/float64(frames))).Rounded()}
	}
	// Two eased keys will do for a straight move. Any other gets more and more, until they keep to its trajectory.
	before := shot.Keys
	for segments := int64(1); ; segments = min(2*segments, frames, maxSegments) {
		var keys []scenes.CameraKey
		for segment := range segments + 1 {
			keys = append(keys, wanted(frames*segment/segments))
		}
		keys[0].Camera = from
		if segments == 1 {
			keys[0].Timing = keys[0].Eased(easing)
		}
		if i, hasKey := anim.Find(before, m.Span.End); hasKey {
			keys[segments].Easing = before[i].Easing // which is the next move's
		}
		shot.Keys = anim.Splice(before, m.Span.Start, m.Span.End, keys...)
		if segments == min(frames, maxSegments) || withinTolerance(shot, frames, wanted) {
			return shot.Keys, nil
		}
	}
}

const maxSegments = 128

// withinTolerance reports whether a shot's camera is where it is wanted through some frames, as near as the eye can tell.
func withinTolerance(shot scenes.Shot, frames int64, wanted func(frame int64) scenes.CameraKey) bool {
	const tolerance = 0.002
	for frame := int64(0); frame < frames; frame += 1 + frames/(3*maxSegments) {
		want := wanted(frame)
		got := shot.CameraAt(want.Time)
		near := tolerance * want.ToTarget().Len() * min(want.FrustumWidth(), 1)
		misplaced := got.Position.Sub(want.Position).Len() > near || got.Target.Sub(want.Target).Len() > near
		if misplaced || math.Abs(got.Lens/want.Lens-1) > tolerance {
			return false
		}
	}
	return true
}

func (m Move) trajectory(from scenes.Camera) (trajectory, error) {
	subject, distance := m.Subject, from.ToTarget().Len()
	if subject == nil {
		subject = func(mediatime.Ticks) vec { return from.Target }
	}
	start := subject(m.Span.Start)
	amount := func(fallback float64) float64 { return *cmp.Or(m.Amount, &fallback) }
	shifted := func(position, target vec) scenes.Camera {
		return scenes.Camera{Position: from.Position.Add(position), Target: from.Target.Add(target), Lens: from.Lens, Roll: from.Roll}
	}
	switch m.Kind {
	case Dolly:
		return func(_ mediatime.Ticks, part float64) scenes.Camera { return dollied(from, amount(distance/4), part) }, nil
	case Truck:
		by := scenes.Direction(from.Yaw()-90, 0).Mul(amount(distance / 4))
		return func(_ mediatime.Ticks, part float64) scenes.Camera { return shifted(by.Mul(part), by.Mul(part)) }, nil
	case Crane:
		by := scenes.Up.Mul(amount(distance / 3))
		return func(_ mediatime.Ticks, part float64) scenes.Camera { return shifted(by.Mul(part), vec{}) }, nil
	case Orbit:
		if scenes.Horizontal(from.Position.Sub(start)).Len() < scenes.MinSize {
			return nil, fault.Invalid("the camera is right over what it would go round; to turn the picture, key its roll")
		}
		return func(time mediatime.Ticks, part float64) scenes.Camera {
			turn, camera := mgl64.Rotate3DY(mgl64.DegToRad(amount(45)*part)), from
			camera.Position = subject(time).Add(turn.Mul3x1(from.Position.Sub(start)))
			camera.Target = subject(time).Add(turn.Mul3x1(from.Target.Sub(start)))
			return camera
		}, nil
	case Follow:
		return func(time mediatime.Ticks, _ float64) scenes.Camera {
			return shifted(subject(time).Sub(start), subject(time).Sub(start))
		}, m.checkFollow()
	case DollyZoom:
		return m.dollyZoom(from, subject)
	}
	return m.panOrTilt(from)
}

// dollied moves a camera a part of some metres forwards.
// The target stays, so that a later move is still about it, unless the camera would run into it.
func dollied(camera scenes.Camera, by, part float64) scenes.Camera {
	forward, onward := camera.ToTarget().Normalize(), max(by-0.9*camera.ToTarget().Len(), 0)
	camera.Position = camera.Position.Add(forward.Mul(by * part))
	camera.Target = camera.Target.Add(forward.Mul(onward * part))
	return camera
}

// subjectMoves reports whether there is a subject that moves during the move.
func (m Move) subjectMoves() bool {
	const samples = 16
	for i := mediatime.Ticks(1); m.Subject != nil && i <= samples; i++ {
		if m.Subject(m.Span.Start+m.Span.Length()*i/samples).Sub(m.Subject(m.Span.Start)).Len() > scenes.MinSize {
			return true
		}
	}
	return false
}

func (m Move) checkFollow() error {
	if m.Amount != nil {
		return fault.Invalid("follow takes no amount; the camera goes as far as its subject")
	}
	if !m.subjectMoves() {
		return fault.Invalid("follow needs a subject that moves from %s; name one, and give it keys with prop_animate", m.Span)
	}
	return nil
}

// panOrTilt turns the camera where it stands. Without an amount, it stays on a subject that moves.
func (m Move) panOrTilt(from scenes.Camera) (trajectory, error) {
	const maxPitch, defaultPan, defaultTilt = 89, 20.0, 10.0
	pitchOf := func(way vec) float64 { return mgl64.RadToDeg(math.Atan2(way.Y(), scenes.Horizontal(way).Len())) }
	turned := func(right, up float64) scenes.Camera {
		camera := from
		pitch := mgl64.Clamp(pitchOf(from.ToTarget())+up, -maxPitch, maxPitch)
		camera.Target = from.Position.Add(scenes.Direction(from.Yaw()-right, pitch).Mul(from.ToTarget().Len()))
		return camera
	}
	if m.Amount == nil && m.subjectMoves() {
		first := m.Subject(m.Span.Start).Sub(from.Position)
		return func(time mediatime.Ticks, _ float64) scenes.Camera {
			now := m.Subject(time).Sub(from.Position)
			return turned(scenes.Yaw(first)-scenes.Yaw(now), pitchOf(now)-pitchOf(first))
		}, nil
	}
	if m.Kind == Pan {
		return func(_ mediatime.Ticks, part float64) scenes.Camera {
			return turned(*cmp.Or(m.Amount, new(defaultPan))*part, 0)
		}, nil
	}
	by, rise := *cmp.Or(m.Amount, new(defaultTilt)), pitchOf(from.ToTarget())
	if math.Abs(rise+by) > maxPitch {
		return nil, fault.New(fault.OutOfRange, "that would tilt past the vertical; amount can be from %.0f to %.0f",
			math.Ceil(-maxPitch-rise), math.Floor(maxPitch-rise))
	}
	return func(_ mediatime.Ticks, part float64) scenes.Camera { return turned(0, by*part) }, nil
}

// dollyZoom keeps the lens in proportion to the subject's depth, which keeps its size while all else swells or shrinks.
func (m Move) dollyZoom(from scenes.Camera, subject func(mediatime.Ticks) vec) (trajectory, error) {
	// Depth is measured to where the view passes an upright subject, since that is the part of it in the middle of the frame.
	axis := from.ToTarget().Normalize()
	if level := scenes.Horizontal(axis); level.Len() > 0.5 {
		axis = level.Mul(1 / level.LenSqr())
	}
	depth := subject(m.Span.Start).Sub(from.Position).Dot(axis)
	low, high := depth*(1-scenes.MaxLens/from.Lens), depth*(1-scenes.MinLens/from.Lens)
	by := *cmp.Or(m.Amount, new(min(0.4*depth, high)))
	if depth < scenes.NearPlane {
		return nil, fault.Invalid("the subject is behind the camera; camera_frame_subject first")
	}
	if by < low || by > high {
		return nil, fault.New(fault.OutOfRange, "no lens from %d to %d mm could hold the subject's size that far; amount can be from %.2f to %.2f m",
			scenes.MinLens, scenes.MaxLens, math.Ceil(low*100)/100, math.Floor(high*100)/100)
	}
	return func(time mediatime.Ticks, part float64) scenes.Camera {
		camera, moved := dollied(from, by, part), subject(time).Sub(subject(m.Span.Start))
		camera.Position = camera.Position.Add(moved)
		camera.Target = camera.Target.Add(moved)
		camera.Lens = from.Lens * (depth - by*part) / depth
		return camera
	}, nil
}
