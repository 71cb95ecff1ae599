package scenes

import (
	"github.com/go-gl/mathgl/mgl64"

	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
)

// PropState is a prop at one time, relative to its parent. Its field names go into the digests of renders.
type PropState struct {
	Position, Rotation, Size Vec
	// Seated and Striding are how far a figure is in those poses, from 0 to 1.
	Seated, Striding float64
	// Walked is the distance that its legs have covered, which says where in a stride they are.
	Walked float64
}

// Matrix takes the prop's own space to its parent's.
func (s PropState) Matrix() mgl64.Mat4 {
	return mgl64.Translate3D(s.Position.Elem()).Mul4(RotationMatrix(s.Rotation))
}

// Rounded drops what makes no difference to the picture.
func (s PropState) Rounded() PropState {
	if s.Striding == 0 {
		s.Walked = 0
	}
	return PropState{
		Position: Rounded(s.Position),
		Rotation: Rounded(s.Rotation),
		Size:     Rounded(s.Size),
		Seated:   rounded(s.Seated),
		Striding: rounded(s.Striding),
		Walked:   rounded(s.Walked),
	}
}

// Animation is what a prop does over time.
type Animation struct {
	position, rotation, size spline
	// pose has how seated a figure is, and how much it has been told to walk. It is nil for other props.
	pose spline
	// distances has the distance along the ground to each control point of position.
	distances []float64
}

const (
	// poseBlendTime is how long a figure takes to sit or rise. It has the new pose at the key's time.
	poseBlendTime = 800 * mediatime.Millisecond
	// walkBlendTime is how long it takes to fall into step, and to turn the way it is going.
	walkBlendTime = 600 * mediatime.Millisecond
	// Speeds, in metres a second. Below the first, steps grow shorter.
	minFullStrideSpeed, walkSpeed = 0.45, 1.2
)

// Animation builds the prop's splines from its keys.
func (p Prop) Animation() Animation {
	var a Animation
	keys := append([]PropKey{p.initialKey()}, p.Keys...)
	for _, key := range keys {
		a.position = a.position.withPoint(key.Timing, key.Position)
		a.rotation = a.rotation.withPoint(key.Timing, key.Rotation)
		a.size = a.size.withPoint(key.Timing, key.Size)
		if key.Pose == "" {
			continue
		}
		if last := len(a.pose) - 1; last >= 0 && key.Time-poseBlendTime > a.pose[last].Time {
			a.pose = append(a.pose, controlPoint{anim.Timing{Time: key.Time - poseBlendTime, Easing: anim.EaseInOut}, a.pose[last].value})
		}
		weights := map[Pose]Vec{Sitting: {1, 0}, Walking: {0, 1}}[key.Pose]
		a.pose = a.pose.withPoint(anim.Timing{Time: key.Time, Easing: anim.EaseInOut}, &weights)
	}
	a.distances = make([]float64, len(a.position))
	for segment := range len(a.position) - 1 {
		a.distances[segment+1] = a.distances[segment] + a.arcLength(segment, 1)
	}
	return a
}

// withPoint adds a control point if there is a value, in place of one at the same time.
func (p spline) withPoint(when anim.Timing, value *Vec) spline {
	if value == nil {
		return p
	}
	if len(p) > 0 && p[len(p)-1].Time == when.Time {
		p = p[:len(p)-1]
	}
	return append(p, controlPoint{when, *value})
}

// arcLength is the distance along the ground over the first part of a segment.
func (a Animation) arcLength(segment int, part float64) (sum float64) {
	const steps = 12
	from := a.position[segment].value
	for i := 1; i <= steps && !isStep(a.position[segment].Easing); i++ {
		to := a.position.evaluate(segment, part*float64(i)/steps)
		sum, from = sum+Horizontal(to.Sub(from)).Len(), to
	}
	return sum
}

func (a Animation) distanceAt(time mediatime.Ticks) float64 {
	segment, between := anim.Segment(a.position, time)
	if !between {
		return a.distances[segment]
	}
	return a.distances[segment] + a.arcLength(segment, anim.Progress(a.position, segment, time))
}

// At returns the prop at a time. A figure that is carried along by its keys walks, and faces the way that it goes.
func (a Animation) At(time mediatime.Ticks) PropState {
	s := PropState{Position: a.position.at(time), Rotation: a.rotation.at(time), Size: a.size.at(time)}
	if a.pose == nil {
		return s
	}
	pose := a.pose.at(time)
	s.Seated, s.Striding = pose[0], pose[1]
	if a.distances[len(a.distances)-1] == 0 {
		if s.Striding > 0 {
			s.Walked = walkSpeed * time.Over(mediatime.Second)
		}
		return s
	}
	from, to := max(time-walkBlendTime/2, 0), time+walkBlendTime/2
	speed := (a.distanceAt(to) - a.distanceAt(from)) / (to - from).Over(mediatime.Second)
	going := anim.EaseInOut.Of(speed/max(minFullStrideSpeed, a.peakSpeed(from, to))) * (1 - s.Seated)
	s.Striding, s.Walked = going, a.distanceAt(time)
	if going > 0 {
		s.Rotation[1] = a.blendYaw(s.Rotation.Y(), from, to, going)
	}
	return s
}

// peakSpeed is a little under the greater of the speeds at two times.
// Measured against that, starting and stopping take as long at any speed.
func (a Animation) peakSpeed(from, to mediatime.Ticks) float64 {
	const moment = 10 * mediatime.Millisecond
	return 0.8 * max(a.distanceAt(from+moment)-a.distanceAt(from), a.distanceAt(to)-a.distanceAt(to-moment)) / moment.Over(mediatime.Second)
}

// blendYaw returns a yaw part of the way from a figure's own to that of its travel between two times.
func (a Animation) blendYaw(own float64, from, to mediatime.Ticks, part float64) float64 {
	const bias = 1e-6 // settles which way round an about-turn goes, whatever the rounding
	travel := Yaw(a.position.at(to).Sub(a.position.at(from)))
	return own + (NearestAngle(travel, own+bias)-own)*part
}
