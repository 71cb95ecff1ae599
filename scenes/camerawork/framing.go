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
	// The crown is at top, and the lowest mark at bottom.
	top, bottom    float64
	lowestLandmark func(figure.Landmarks) vec
	// fill is how much of the frame any other prop takes.
	fill float64
	// lookRoom moves a figure that looks across the frame away from the side that it looks to.
	lookRoom float64
	// lens and angle are the usual ones. The angle keeps whomever the subject faces out of the way.
	lens, angle float64
}

func feet(m figure.Landmarks) vec  { return m.Feet }
func waist(m figure.Landmarks) vec { return m.Waist }
func chest(m figure.Landmarks) vec { return m.Chest }
func chin(m figure.Landmarks) vec  { return m.Chin }

var framingRules = map[Framing]framingRule{
	Wide:            {0.27, 0.8, feet, 0.4, 0.06, 24, 30},
	Full:            {0.08, 0.92, feet, 0.7, 0.08, 35, 50},
	Medium:          {0.09, 0.94, waist, 0.85, 0.12, 50, 38},
	MediumCloseUp:   {0.09, 0.94, chest, 1, 0.12, 65, 32},
	CloseUp:         {0.06, 0.74, chin, 1.3, 0.1, 85, 25},
	OverTheShoulder: {0.14, 0.8, chest, 0.5, 0, 0, 0},
	TwoShot:         {0.1, 0.92, waist, 0.8, 0, 35, 90},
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
	} else if s.Other != nil && scenes.Horizontal(s.Other.FocusPoint().Sub(s.Subject.FocusPoint())).Len() < 0.1 {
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

// obstruction is 0 for a clear view, 1 if a wall must be flown out for it, and 2 if it is blocked.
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
	size := framingRules[s.Framing]
	c := composition{aspect: aspect, lens: cmp.Or(s.Lens, size.lens), centreX: 0.5, top: size.top, bottom: size.bottom, maxWidth: 0.8}
	if c.points = size.requiredPoints(s.Subject); s.Subject.Landmarks == nil {
		c.top, c.bottom, c.maxWidth = 0.5-size.fill/2, 0.5+size.fill/2, size.fill
	}
	// What the subject plays to is in a wide shot too.
	if s.Framing == TwoShot || s.Framing == Wide && s.Other != nil {
		c.points, size.angle, size.lookRoom = append(c.points, size.requiredPoints(s.Other)...), framingRules[TwoShot].angle, 0
	} else if s.Framing == OverTheShoulder {
		return s.overTheShoulder(c)
	}
	c.yaw = s.axisYaw() + *cmp.Or(s.Angle, new(s.side()*size.angle))
	if marks := s.Subject.Landmarks; marks != nil {
		screenRight := scenes.Direction(c.yaw+90, 0)
		c.centreX -= size.lookRoom * min(aspect*aspect, 1) * mgl64.Clamp(2.5*marks.Ahead.Sub(marks.Eyes).Dot(screenRight), -1, 1)
	}
	return s.solveElevation(c)
}

// requiredPoints returns what must be in the frame.
func (z framingRule) requiredPoints(body *scenegraph.Node) []vec {
	if body.Landmarks == nil {
		return body.BoundingPoints()
	}
	crown, lowest := body.Landmarks.Crown, z.lowestLandmark(*body.Landmarks)
	// These give it a width, whichever way it is seen from.
	middle, half := crown.Add(lowest).Mul(0.5), min(0.33*crown.Sub(lowest).Len(), body.State.Size.X()/2)
	return []vec{crown, lowest, middle.Add(vec{half, 0, 0}), middle.Add(vec{-half, 0, 0}), middle.Add(vec{0, 0, half}), middle.Add(vec{0, 0, -half})}
}

// solveElevation solves a composition from the elevation that was asked for, or else from a little under a figure's eyes.
func (s Setup) solveElevation(c composition) scenes.Camera {
	const ontoThings = 15
	if s.Elevation != nil || s.Subject.Landmarks == nil {
		c.elevation = *cmp.Or(s.Elevation, new(float64(ontoThings)))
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

// axisYaw is the bearing from which angles are measured.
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
	const behind, leastBehind, offCentre, shoulder = 1.3, 0.6, 0.14, 0.35
	side, line := s.side(), s.Other.FocusPoint().Sub(s.Subject.FocusPoint())
	if s.Angle != nil {
		side = math.Copysign(1, math.Remainder(*s.Angle, 360))
	}
	c.yaw, c.centreX = s.axisYaw(), 0.5+side*offCentre
	c.elevation = *cmp.Or(s.Elevation, new(mgl64.RadToDeg(math.Asin(line.Normalize().Y()))+2))
	c.minDistance = line.Len() + leastBehind
	if c.lens = s.Lens; s.Lens == 0 {
		c.lens = scenes.MaxLens
		c.lens = mgl64.Clamp(math.Round(c.lens*(line.Len()+behind)/c.solve().ToTarget().Len()), 24, 200)
	}
	if s.Angle != nil {
		c.yaw += *s.Angle
		return c.solve()
	}
	least, most := 0.0, 60.0
	for range 16 {
		c.yaw = s.axisYaw() + side*(least+most)/2
		if head, _ := c.solve().Project(s.Other.FocusPoint(), c.aspect); side*(0.5-head.X) < shoulder {
			least = (least + most) / 2
		} else {
			most = (least + most) / 2
		}
	}
	return c.solve()
}
