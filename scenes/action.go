package scenes

import (
	"github.com/go-gl/mathgl/mgl64"

	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
)

// Stance is a prop at one time, measured from its parent.
type Stance struct {
	Position, Rotation, Size Vec
	// Seated and Striding are how far a figure is in those poses, from 0 to 1.
	Seated, Striding float64
	// Walked is the distance that its legs have covered, which says where in a stride they are.
	Walked float64
}

// Place takes the prop's own space to its parent's.
func (s Stance) Place() mgl64.Mat4 {
	return mgl64.Translate3D(s.Position.Elem()).Mul4(Turn(s.Rotation))
}

// Rounded drops what makes no difference to the picture.
func (s Stance) Rounded() Stance {
	if s.Striding == 0 {
		s.Walked = 0
	}
	return Stance{Position: Rounded(s.Position), Rotation: Rounded(s.Rotation), Size: Rounded(s.Size), Seated: rounded(s.Seated), Striding: rounded(s.Striding), Walked: rounded(s.Walked)}
}

// Action is what a prop does over time.
type Action struct {
	position, rotation, size path
	// pose has how seated a figure is, and how much it has been told to walk. It is nil for other props.
	pose path
	// covered is the distance along the ground to each waypoint of position.
	covered []float64
}

const (
	// poseChange is how long a figure takes to sit or rise. It has the new pose at the key's time.
	poseChange = 800 * mediatime.Millisecond
	// gettingGoing is how long it takes to fall into step, and to turn the way it is going.
	gettingGoing = 600 * mediatime.Millisecond
	// Speeds, in metres a second: below an amble, steps grow shorter.
	amble, walkingPace = 0.45, 1.2
)

// Action works out the prop's paths.
func (p Prop) Action() Action {
	var a Action
	keys := append([]PropKey{p.asKey()}, p.Keys...)
	for _, key := range keys {
		a.position, a.rotation, a.size = a.position.then(key.Timing, key.Position), a.rotation.then(key.Timing, key.Rotation), a.size.then(key.Timing, key.Size)
		if key.Pose == "" {
			continue
		}
		if last := len(a.pose) - 1; last >= 0 && key.Time-poseChange > a.pose[last].Time {
			a.pose = append(a.pose, waypoint{anim.Timing{Time: key.Time - poseChange, Easing: anim.EaseInOut}, a.pose[last].value})
		}
		a.pose = a.pose.then(anim.Timing{Time: key.Time, Easing: anim.EaseInOut}, new(map[Pose]Vec{Sitting: {1, 0}, Walking: {0, 1}}[key.Pose]))
	}
	a.covered = make([]float64, len(a.position))
	for leg := range len(a.position) - 1 {
		a.covered[leg+1] = a.covered[leg] + a.distance(leg, 1)
	}
	return a
}

// then adds a waypoint if there is a value, in place of one at the same time.
func (p path) then(when anim.Timing, value *Vec) path {
	if value == nil {
		return p
	} else if len(p) > 0 && p[len(p)-1].Time == when.Time {
		p = p[:len(p)-1]
	}
	return append(p, waypoint{when, *value})
}

// distance is that along the ground over the first part of a leg.
func (a Action) distance(leg int, part float64) (sum float64) {
	const steps = 12
	from := a.position[leg].value
	for i := 1; i <= steps && !sudden(a.position[leg].Easing); i++ {
		to := a.position.along(leg, part*float64(i)/steps)
		sum, from = sum+Level(to.Sub(from)).Len(), to
	}
	return sum
}

func (a Action) travelled(time mediatime.Ticks) float64 {
	leg, underWay := anim.Segment(a.position, time)
	if !underWay {
		return a.covered[leg]
	}
	return a.covered[leg] + a.distance(leg, anim.Progress(a.position, leg, time))
}

// At returns the prop at a time. A figure that is carried along by its keys walks, and faces the way that it goes.
func (a Action) At(time mediatime.Ticks) Stance {
	s := Stance{Position: a.position.at(time), Rotation: a.rotation.at(time), Size: a.size.at(time)}
	if a.pose == nil {
		return s
	}
	pose := a.pose.at(time)
	if s.Seated, s.Striding = pose[0], pose[1]; a.covered[len(a.covered)-1] == 0 {
		if s.Striding > 0 {
			s.Walked = walkingPace * time.Over(mediatime.Second)
		}
		return s
	}
	from, to := max(time-gettingGoing/2, 0), time+gettingGoing/2
	speed := (a.travelled(to) - a.travelled(from)) / (to - from).Over(mediatime.Second)
	going := anim.EaseInOut.Of(speed/max(amble, a.briskest(from, to))) * (1 - s.Seated)
	s.Striding, s.Walked = going, a.travelled(time)
	if going > 0 {
		s.Rotation[1] = a.turning(s.Rotation.Y(), from, to, going)
	}
	return s
}

// briskest is a little under the greater of the speeds at two times. Measured against that, starting and stopping take as long at any pace.
func (a Action) briskest(from, to mediatime.Ticks) float64 {
	const moment = 10 * mediatime.Millisecond
	return 0.8 * max(a.travelled(from+moment)-a.travelled(from), a.travelled(to)-a.travelled(to-moment)) / moment.Over(mediatime.Second)
}

// turning returns a bearing part of the way round from a figure's own to that of its travel between two times.
func (a Action) turning(own float64, from, to mediatime.Ticks, part float64) float64 {
	const leaning = 1e-6 // settles which way round an about-turn goes, whatever the rounding
	travel := Bearing(a.position.at(to).Sub(a.position.at(from)))
	return own + (Nearest(travel, own+leaning)-own)*part
}
