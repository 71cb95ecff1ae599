// Package figure is the stand-in for a person: a jointed dummy that stands, sits and walks.
//
// It is 1.75 m tall, stands on the origin and faces +Z, so its left is +X.
package figure

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"caskfilm/media/mesh"
	"caskfilm/scenes"
)

type vec = mesh.Vec

// Its bones, in metres.
const (
	thigh, shin       = 0.42, 0.42
	upperArm, forearm = 0.29, 0.26
	ankleHeight       = 0.075
	// The hips' height. Seated, they rest on a seat 0.45 m high.
	standingHips, seatedHips = ankleHeight + thigh + shin - 0.001, 0.535
	// Above the hips.
	waistRise, chestRise, shoulderRise, neckRise = 0.04, 0.36, 0.478, 0.63
	// headRise is from the top of the neck to the middle of the head, and halfHead from there to the crown.
	headRise, halfHead = 0.085, 0.121

	// strideLength is two steps. Each foot is on the ground for a little over half of it.
	strideLength, stancePhase = 1.2, 0.56
)

// SeatedDrop is how much lower a figure is when it sits.
const SeatedDrop = standingHips - seatedHips

// Posture is how a figure holds itself.
type Posture struct {
	// Seated and Striding are from 0 to 1, and Walked is in the figure's own metres.
	Seated, Striding, Walked float64
	// Gaze is a point that the head turns to, as far as a neck allows.
	Gaze *vec
}

// Landmarks are the points by which a person is framed.
type Landmarks struct {
	Crown, Eyes, Head, Chin, Chest, Waist, Feet vec
	// Ahead is a metre in front of the eyes.
	Ahead vec
}

// Transformed returns the landmarks after a transformation.
func (m Landmarks) Transformed(by mgl64.Mat4) Landmarks {
	for _, mark := range []*vec{&m.Crown, &m.Eyes, &m.Head, &m.Chin, &m.Chest, &m.Waist, &m.Feet, &m.Ahead} {
		*mark = mgl64.TransformCoordinate(*mark, by)
	}
	return m
}

// Skeleton is a figure's joints in a posture.
type Skeleton struct {
	// torso has its origin between the hips, and head in the middle of the skull.
	torso, head mgl64.Mat4
	arms, legs  [2]limb
}

// limb is an arm or a leg.
type limb struct {
	root, joint, end vec
	// footPitch is how far a foot points down, in degrees.
	footPitch float64
}

// Skeleton works out the joints.
func (p Posture) Skeleton() Skeleton {
	cycle := p.Walked / strideLength
	bob := p.Striding * (0.022 + 0.018*math.Cos(4*math.Pi*(cycle-0.03)))
	hips := vec{0, lerp(standingHips-bob, seatedHips, p.Seated), 0}
	lean := 3*p.Striding + 28*math.Sin(math.Pi*p.Seated) // one leans forward to sit, and to rise
	twist := 5 * p.Striding * math.Cos(2*math.Pi*cycle)
	s := Skeleton{torso: mgl64.Translate3D(hips.Elem()).Mul4(scenes.RotationMatrix(vec{lean, twist, 0}))}
	for i, side := range []float64{1, -1} {
		phase := cycle + float64(i)/2
		s.legs[i], s.arms[i] = p.leg(hips, side, phase), p.arm(s.torso, side, phase)
	}
	neck := mgl64.TransformCoordinate(vec{0, neckRise, 0}, s.torso)
	s.head = mgl64.Translate3D(neck.Elem()).Mul4(scenes.RotationMatrix(p.headRotation(neck))).Mul4(mgl64.Translate3D(0, headRise, 0.012))
	return s
}

// leg keeps a planted foot still on the ground, by drawing it back just as fast as the body goes on.
func (p Posture) leg(hips vec, side, phase float64) limb {
	const reach = strideLength * stancePhase / 2
	var ahead, lift, footPitch float64
	phase -= math.Floor(phase)
	if phase < stancePhase {
		heel := max(phase/stancePhase-0.7, 0) / 0.3
		ahead, lift, footPitch = reach-strideLength*phase, 0.07*heel*heel, 30*heel*heel
	} else {
		swing := (phase - stancePhase) / (1 - stancePhase)
		ahead = -reach * math.Cos(math.Pi*swing)
		lift = 0.07*(1-swing) + 0.05*math.Sin(math.Pi*swing)
		footPitch = 30 * (1 - swing) * (1 - swing)
	}
	ankle := vec{side * 0.095, ankleHeight + lift*p.Striding, (ahead-0.03)*p.Striding + 0.4*p.Seated}
	leg := solveTwoBoneIK(hips.Add(vec{side * 0.085, 0, 0}), ankle, thigh, shin, vec{0, 0.3, 1})
	leg.footPitch = footPitch * p.Striding
	return leg
}

// arm swings against the leg on its side, or rests in the lap.
func (p Posture) arm(torso mgl64.Mat4, side, phase float64) limb {
	swing := -p.Striding * math.Cos(2*math.Pi*phase)
	hanging := vec{side * 0.235, -0.06 + 0.03*swing*swing + 0.02*swing, 0.04 + 0.17*swing}
	resting := vec{side * 0.13, 0.125, 0.24}
	wrist := hanging.Add(resting.Sub(hanging).Mul(p.Seated))
	shoulder := mgl64.TransformCoordinate(vec{side * 0.172, shoulderRise, 0}, torso)
	return solveTwoBoneIK(shoulder, mgl64.TransformCoordinate(wrist, torso), upperArm, forearm, vec{side * 0.25, 0, -1})
}

// solveTwoBoneIK reaches for a goal with two bones, by inverse kinematics. The joint sticks out towards pole.
func solveTwoBoneIK(root, goal vec, first, second float64, pole vec) limb {
	along, span := goal.Sub(root).Normalize(), min(goal.Sub(root).Len(), first+second)
	part := (span*span + first*first - second*second) / (2 * span)
	out := pole.Sub(along.Mul(pole.Dot(along))).Normalize().Mul(math.Sqrt(max(first*first-part*part, 0)))
	return limb{root: root, joint: root.Add(along.Mul(part)).Add(out), end: root.Add(along.Mul(span))}
}

// headRotation is the turn of the head. It comes back to the front as what it watches passes behind.
func (p Posture) headRotation(neck vec) vec {
	const maxYaw, maxPitch, givesUp = 70, 30, 120
	if p.Gaze == nil {
		return vec{}
	}
	way := p.Gaze.Sub(neck.Add(vec{0, headRise, 0}))
	yaw, pitch := scenes.Yaw(way), mgl64.RadToDeg(math.Atan2(way.Y(), scenes.Horizontal(way).Len()))
	interest := min((180-math.Abs(yaw))/(180-givesUp), 1)
	return vec{-mgl64.Clamp(0.8*pitch, -maxPitch, maxPitch), mgl64.Clamp(yaw, -maxYaw, maxYaw), 0}.Mul(interest)
}

// Landmarks returns where its landmarks are.
func (s Skeleton) Landmarks() Landmarks {
	on := func(bone mgl64.Mat4, y, z float64) vec { return mgl64.TransformCoordinate(vec{0, y, z}, bone) }
	return Landmarks{
		Crown: on(s.head, halfHead, 0),
		Eyes:  on(s.head, eyeLevel, 0.085),
		Head:  on(s.head, 0, 0),
		Chin:  on(s.head, -0.115, 0.03),
		Ahead: on(s.head, eyeLevel, 1.085),
		Chest: on(s.torso, chestRise, 0),
		Waist: on(s.torso, waistRise, 0),
		Feet:  scenes.Horizontal(s.legs[0].end.Add(s.legs[1].end).Mul(0.5)),
	}
}

func lerp(from, to, by float64) float64 { return from + (to-from)*by }
