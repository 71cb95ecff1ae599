// Package continuity reads shots as a script supervisor would: who is seen where, and what would jar at a cut. It goes by geometry, not pixels.
package continuity

import (
	"cmp"
	"slices"

	"caskfilm/media/mediatime"
	"caskfilm/media/mesh"
	"caskfilm/media/raster"
	"caskfilm/scenes"
	"caskfilm/scenes/camerawork"
	"caskfilm/scenes/scenegraph"
)

// Frame is one frame of a shot.
type Frame struct {
	scenegraph.Instant
	Shot   scenes.Shot
	Camera scenes.Camera
}

// FrameAt returns a shot's frame at a time.
func FrameAt(s *scenegraph.Graph, shot scenes.Shot, time mediatime.Ticks) Frame {
	return Frame{s.At(time), shot, shot.CameraAt(time)}
}

// Appearance is how a body shows in a frame. Places and lengths are fractions of the frame, from its top left.
type Appearance struct {
	*scenegraph.Node
	// At is where a figure's head is, or another prop's middle. Box holds all of it, even beyond the frame.
	At  raster.Point
	Box raster.Rect
	// Depth is how far ahead of the camera it is.
	Depth   float64
	InFrame bool
	// Occluded is the share of it, within the frame, that other things stand in front of.
	Occluded float64
	// HiddenBy is what covers a figure's face, or most of another prop.
	HiddenBy *scenegraph.Node
}

// Visible reports whether any of it shows.
func (s Appearance) Visible() bool { return s.InFrame && s.Occluded < 1 }

func (t Frame) project(point mesh.Vec) (at raster.Point, inFrame bool) {
	at, depth := t.Camera.Project(point, t.Aspect())
	return at, depth > scenes.NearPlane && at.MinSide() >= 0 && at.MaxSide() <= 1
}

// Locate works out how a body shows.
func (t Frame) Locate(body *scenegraph.Node) Appearance {
	s := Appearance{Node: body}
	s.At, s.Depth = t.Camera.Project(body.FocusPoint(), t.Aspect())
	var places []raster.Point
	for _, point := range body.BoundingPoints() {
		at, depth := t.Camera.Project(point, t.Aspect())
		places, s.InFrame = append(places, at), s.InFrame || depth > scenes.NearPlane
	}
	s.Box = raster.BoundingBox(places...)
	if s.InFrame = s.InFrame && s.Box.Max.MinSide() > 0 && s.Box.Min.MaxSide() < 1 && !body.HiddenFrom(t.Camera.Position); !s.InFrame {
		return s
	}
	var looked, covered float64
	var blocker *scenegraph.Node
	for i, point := range samplePoints(body) {
		if _, inFrame := t.project(point); !inFrame {
			continue
		}
		looked++
		if by := t.Occluder(t.Camera.Position, point, body.Subtree()...); by != nil {
			if covered, blocker = covered+1, by; i == 0 && body.Landmarks != nil {
				s.HiddenBy = by
			}
		}
	}
	if s.Occluded = covered / max(looked, 1); body.Landmarks == nil && s.Occluded > 0.5 {
		s.HiddenBy = blocker
	}
	return s
}

// samplePoints returns points that are spread over a body. The first is its focus.
func samplePoints(body *scenegraph.Node) []mesh.Vec {
	if m := body.Landmarks; m != nil {
		return []mesh.Vec{m.Head, m.Chin, m.Chest, m.Waist, m.Waist.Add(m.Feet).Mul(0.5)}
	}
	box := mesh.BoundsOf(body.BoundingPoints()...)
	inner := mesh.Cube.Bounds.Corners(mesh.ScaleTranslate(box.Size().Mul(0.6), box.Base().Add(scenes.Up.Mul(0.2*box.Size().Y()))))
	return append([]mesh.Vec{box.Centre()}, inner[:]...)
}

// VisibleProps returns the sightings of all that can be seen and is not scenery or a piece of something else, with figures first and then by size.
func (t Frame) VisibleProps() (cast []Appearance) {
	for _, body := range t.Nodes {
		named := body.ID == t.Shot.Subject || body.ID == t.Shot.Other
		if named || body.Landmarks != nil || len(body.Keys) > 0 || body.IsFurniture() {
			s := t.Locate(body)
			if _, central := t.project(body.FocusPoint()); s.Visible() && (central || named || body.Landmarks != nil) {
				cast = append(cast, s)
			}
		}
	}
	rank := func(s Appearance) float64 {
		if s.Landmarks != nil || s.ID == t.Shot.Subject {
			return s.Box.Size().Y
		}
		return -1 / s.Box.Size().Y
	}
	slices.SortStableFunc(cast, func(a, b Appearance) int { return cmp.Compare(rank(b), rank(a)) })
	return cast
}

// Framing names the framing that a figure has.
func (t Frame) Framing(figure Appearance) camerawork.Framing {
	shows := func(point mesh.Vec) bool {
		at, _ := t.project(point)
		return at.Y <= 1
	}
	switch m := figure.Landmarks; {
	case figure.Box.Size().Y < 0.65 && shows(m.Feet):
		return camerawork.Wide
	case shows(m.Feet):
		return camerawork.Full
	case shows(m.Waist):
		return camerawork.Medium
	case shows(m.Chest):
		return camerawork.MediumCloseUp
	}
	return camerawork.CloseUp
}

// Direction is a way across the frame, or into or out of it.
type Direction string

const (
	Left    Direction = "left"
	Right   Direction = "right"
	Towards Direction = "towards"
	Away    Direction = "away"
)

// direction says how a way that starts at a point looks from the camera. Within 15 degrees of the line of sight, it has no side.
func (t Frame) direction(from, way mesh.Vec) Direction {
	const sideways = 0.26
	_, up, _ := t.Camera.Axes()
	sight := from.Sub(t.Camera.Position).Normalize()
	switch across := way.Normalize().Dot(sight.Cross(up)); {
	case across > sideways:
		return Right
	case across < -sideways:
		return Left
	case way.Dot(sight) > 0:
		return Away
	}
	return Towards
}

// GazeDirection is the way that a figure's face is turned.
func (t Frame) GazeDirection(figure *scenegraph.Node) Direction {
	return t.direction(figure.Landmarks.Eyes, figure.Landmarks.Ahead.Sub(figure.Landmarks.Eyes))
}

// TravelDirection is the way that a body is travelling, or nothing if it is hardly moving.
func (t Frame) TravelDirection(body *scenegraph.Node) Direction {
	const moment, slowest = 100 * mediatime.Millisecond, 0.15
	// Only what happens within the shot is seen.
	from, to := max(t.Time-moment, t.Shot.Start), min(t.Time+moment, t.Shot.End)
	way := t.NodeAt(body.ID, to).Origin().Sub(t.NodeAt(body.ID, from).Origin())
	if way.Len() <= slowest*(to-from).Over(mediatime.Second) {
		return ""
	}
	return t.direction(body.FocusPoint(), way)
}

// Subject returns what the shot is of: what it names, or else the figure in frame that is nearest its target. It may be nil.
func (t Frame) Subject() *scenegraph.Node {
	if named := t.Node(t.Shot.Subject); named != nil {
		return named
	}
	return t.nearestFigure(t.Camera.Target, func(b *scenegraph.Node) bool { return t.Locate(b).InFrame })
}

func (t Frame) nearestFigure(to mesh.Vec, fits func(*scenegraph.Node) bool) (nearest *scenegraph.Node) {
	distance := func(b *scenegraph.Node) float64 { return scenes.Horizontal(b.FocusPoint().Sub(to)).Len() }
	for _, body := range t.Nodes {
		if body.Landmarks != nil && (nearest == nil || distance(body) < distance(nearest)) && fits(body) {
			nearest = body
		}
	}
	return nearest
}

// Partner returns whom a subject plays to: the shot's other, what it watches, or else the nearest figure within talking distance. It may be nil.
func (t Frame) Partner(subject *scenegraph.Node) *scenegraph.Node {
	const earshot = 4
	if subject == nil {
		return nil
	}
	for _, named := range []*scenegraph.Node{t.Node(t.Shot.Other), t.Node(subject.Watches)} {
		if named != nil && named != subject {
			return named
		}
	}
	return t.nearestFigure(subject.FocusPoint(), func(b *scenegraph.Node) bool {
		way := b.FocusPoint().Sub(subject.FocusPoint())
		faced := way.Dot(subject.Front()) > 0.3*way.Len() || way.Dot(b.Front()) < -0.3*way.Len()
		return subject.Landmarks != nil && b != subject && way.Len() < earshot && faced
	})
}
