// Package camerawork turns a director's words into cameras and keys.
package camerawork

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"caskfilm/internal/fault"
	"caskfilm/scenes"
	"caskfilm/scenes/figure"
	"caskfilm/scenes/scenegraph"
)

type vec = scenes.Vec

// Framing is how much of a subject a shot shows.
type Framing string

const (
	Wide            Framing = "wide"
	Full            Framing = "full"
	Medium          Framing = "medium"
	MediumCloseUp   Framing = "medium_close_up"
	CloseUp         Framing = "close_up"
	OverTheShoulder Framing = "over_the_shoulder"
	TwoShot         Framing = "two_shot"
)

// Framings lists them all.
var Framings = []Framing{Wide, Full, Medium, MediumCloseUp, CloseUp, OverTheShoulder, TwoShot}

// NeedsOther reports whether the framing is of two.
func (f Framing) NeedsOther() bool { return f == OverTheShoulder || f == TwoShot }

// framingRule is where a framing puts a figure, in fractions of the frame from its top.
type framingRule struct {
	// The crown is at top, and the lowest landmark at bottom.
	top, bottom    float64
	lowestLandmark func(figure.Landmarks) vec
	// fill is how much of the frame any other prop takes.
	fill float64
	// lookRoom moves a figure that looks across the frame away from the side that it looks to.
	lookRoom float64
	// lens and angle are the defaults. The angle keeps whomever the subject faces out of the way.
	lens, angle float64
}

func feet(m figure.Landmarks) vec  { return m.Feet }
func waist(m figure.Landmarks) vec { return m.Waist }
func chest(m figure.Landmarks) vec { return m.Chest }
func chin(m figure.Landmarks) vec  { return m.Chin }

var framingRules = map[Framing]framingRule{
	Wide:            {top: 0.27, bottom: 0.8, lowestLandmark: feet, fill: 0.4, lookRoom: 0.06, lens: 24, angle: 30},
	Full:            {top: 0.08, bottom: 0.92, lowestLandmark: feet, fill: 0.7, lookRoom: 0.08, lens: 35, angle: 50},
	Medium:          {top: 0.09, bottom: 0.94, lowestLandmark: waist, fill: 0.85, lookRoom: 0.12, lens: 50, angle: 38},
	MediumCloseUp:   {top: 0.09, bottom: 0.94, lowestLandmark: chest, fill: 1, lookRoom: 0.12, lens: 65, angle: 32},
	CloseUp:         {top: 0.06, bottom: 0.74, lowestLandmark: chin, fill: 1.3, lookRoom: 0.1, lens: 85, angle: 25},
	OverTheShoulder: {top: 0.14, bottom: 0.8, lowestLandmark: chest, fill: 0.5},
	TwoShot:         {top: 0.1, bottom: 0.92, lowestLandmark: waist, fill: 0.8, lens: 35, angle: 90},
}

// Setup is a framing as a director asks for it.
type Setup struct {
	Framing Framing
	// Other is whom the subject plays to. It may be nil, but for a framing of two.
	Subject, Other *scenegraph.Node
	// Angle goes round to the subject's left, from its front or else from Other. Elevation looks down. Each is chosen if it is nil.
	Angle, Elevation *float64
	// Lens is chosen if it is 0.
	Lens float64
	// Neighbours is the cameras of neighbouring shots, nearest first. A chosen angle keeps to their side of the line of action.
	Neighbours []scenes.Camera
}

// FrameSubject works out a camera. Where it may choose the lens, it goes wider and closer rather than shoot through the set.
func FrameSubject(m scenegraph.Instant, s Setup) (scenes.Camera, error) {
	if s.Framing.NeedsOther() && s.Other == nil {
		return scenes.Camera{}, fault.Invalid("%s needs `other`, the second figure", s.Framing)
	}
	if s.Other != nil && scenes.Horizontal(s.Other.FocusPoint().Sub(s.Subject.FocusPoint())).Len() < 0.1 {
		return scenes.Camera{}, fault.Invalid("%s and %s are in one place, so there is no line between them; move one, or name another", s.Subject.Name, s.Other.Name)
	}
	preferred := s.camera(m.Aspect())
	candidates := []scenes.Camera{preferred}
	for _, lens := range []float64{50, 35, 28, 24, 21, 18} {
		if wider := s; s.Lens == 0 && lens < preferred.Lens {
			wider.Lens = lens
			candidates = append(candidates, wider.camera(m.Aspect()))
		}
	}
	return slices.MinFunc(candidates, func(a, b scenes.Camera) int { return s.obstruction(m, a) - s.obstruction(m, b) }).Rounded(), nil
}

// obstruction is 0 for a clear view, 1 if a wild wall must be taken away for it, and 2 if it is blocked.
func (s Setup) obstruction(m scenegraph.Instant, camera scenes.Camera) int {
	eye := camera.Position
	switch {
	case m.Enclosing(eye) != nil || m.Occluder(eye, s.Subject.FocusPoint(), s.Subject.Subtree()...) != nil:
		return 2
	case slices.ContainsFunc(m.Nodes, func(b *scenegraph.Node) bool { return b.HiddenFrom(eye) && !b.HiddenFrom(s.Subject.FocusPoint()) }):
		return 1
	}
	return 0
}

func (s Setup) camera(aspect float64) scenes.Camera {
	rule := framingRules[s.Framing]
	c := composition{aspect: aspect, lens: cmp.Or(s.Lens, rule.lens), centreX: 0.5, top: rule.top, bottom: rule.bottom, maxWidth: 0.8}
	c.points = rule.requiredPoints(s.Subject)
	if s.Subject.Landmarks == nil {
		c.top, c.bottom, c.maxWidth = 0.5-rule.fill/2, 0.5+rule.fill/2, rule.fill
	}
	// What the subject plays to is in a wide shot too.
	if s.Framing == TwoShot || s.Framing == Wide && s.Other != nil {
		c.points = append(c.points, rule.requiredPoints(s.Other)...)
		rule.angle = framingRules[TwoShot].angle
		rule.lookRoom = 0
	} else if s.Framing == OverTheShoulder {
		return s.overTheShoulder(c)
	}
	c.yaw = s.axisYaw() + *cmp.Or(s.Angle, new(s.side()*rule.angle))
	if landmarks := s.Subject.Landmarks; landmarks != nil {
		screenRight := scenes.Direction(c.yaw+90, 0)
		c.centreX -= rule.lookRoom * min(aspect*aspect, 1) * mgl64.Clamp(2.5*landmarks.Ahead.Sub(landmarks.Eyes).Dot(screenRight), -1, 1)
	}
	return s.solveElevation(c)
}

// requiredPoints returns what must be in the frame.
func (r framingRule) requiredPoints(node *scenegraph.Node) []vec {
	if node.Landmarks == nil {
		return node.BoundingPoints()
	}
	crown, lowest := node.Landmarks.Crown, r.lowestLandmark(*node.Landmarks)
	// These give it a width, whichever way it is seen from.
	middle, half := crown.Add(lowest).Mul(0.5), min(0.33*crown.Sub(lowest).Len(), node.State.Size.X()/2)
	return []vec{
		crown, lowest,
		middle.Add(vec{half, 0, 0}), middle.Add(vec{-half, 0, 0}), middle.Add(vec{0, 0, half}), middle.Add(vec{0, 0, -half}),
	}
}

// solveElevation solves a composition from the elevation that was asked for, or else from a little under a figure's eyes.
func (s Setup) solveElevation(c composition) scenes.Camera {
	const defaultElevation = 15
	if s.Elevation != nil || s.Subject.Landmarks == nil {
		c.elevation = *cmp.Or(s.Elevation, new(float64(defaultElevation)))
		return c.solve()
	}
	eyes := s.Subject.Landmarks.Eyes
	for range 4 {
		camera := c.solve()
		height := eyes.Y() - 0.04*camera.ToTarget().Len()
		c.elevation = mgl64.RadToDeg(math.Asin(mgl64.Clamp((height-camera.Target.Y())/camera.ToTarget().Len(), 0, 0.5)))
	}
	return c.solve()
}

// axisYaw is the yaw from which angles are measured.
func (s Setup) axisYaw() float64 {
	if s.Other != nil {
		return scenes.Yaw(s.Other.FocusPoint().Sub(s.Subject.FocusPoint()))
	}
	return scenes.Yaw(s.Subject.Front())
}

// side is 1 to the left of the axis and -1 to its right: where the neighbouring shots are, or else towards the front of the set.
func (s Setup) side() float64 {
	const onTheLine = 0.05
	left, from := scenes.Direction(s.axisYaw()+90, 0), s.Subject.FocusPoint()
	for _, camera := range s.Neighbours {
		if off := camera.Position.Sub(from); math.Abs(off.Dot(left)) > onTheLine*off.Len() {
			return math.Copysign(1, off.Dot(left))
		}
	}
	return math.Copysign(1, left.Dot(vec{0.01, 0, 1}))
}

// overTheShoulder stands behind the other, and comes round until that one's head is on one side of the frame and the subject on the other.
func (s Setup) overTheShoulder(c composition) scenes.Camera {
	const behind, minBehind, offCentre, shoulder = 1.3, 0.6, 0.14, 0.35
	side, line := s.side(), s.Other.FocusPoint().Sub(s.Subject.FocusPoint())
	if s.Angle != nil {
		side = math.Copysign(1, math.Remainder(*s.Angle, 360))
	}
	c.yaw, c.centreX = s.axisYaw(), 0.5+side*offCentre
	c.elevation = *cmp.Or(s.Elevation, new(mgl64.RadToDeg(math.Asin(line.Normalize().Y()))+2))
	c.minDistance = line.Len() + minBehind
	c.lens = s.Lens
	if s.Lens == 0 {
		c.lens = scenes.MaxLens
		c.lens = mgl64.Clamp(math.Round(c.lens*(line.Len()+behind)/c.solve().ToTarget().Len()), 24, 200)
	}
	if s.Angle != nil {
		c.yaw += *s.Angle
		return c.solve()
	}
	low, high := 0.0, 60.0
	for range 16 {
		c.yaw = s.axisYaw() + side*(low+high)/2
		if head, _ := c.solve().Project(s.Other.FocusPoint(), c.aspect); side*(0.5-head.X) < shoulder {
			low = (low + high) / 2
		} else {
			high = (low + high) / 2
		}
	}
	return c.solve()
}
