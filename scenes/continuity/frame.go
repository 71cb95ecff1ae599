// Package continuity checks shots as a script supervisor would: who is seen where, the 180-degree and 30-degree rules,
// and screen direction. It goes by geometry, not pixels.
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
	return Frame{Instant: s.At(time), Shot: shot, Camera: shot.CameraAt(time)}
}

// Appearance is how a node shows in a frame. Places and lengths are fractions of the frame, from its top left.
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

func (f Frame) project(point mesh.Vec) (at raster.Point, inFrame bool) {
	at, depth := f.Camera.Project(point, f.Aspect())
	return at, depth > scenes.NearPlane && at.MinSide() >= 0 && at.MaxSide() <= 1
}

// Locate works out how a node shows.
func (f Frame) Locate(node *scenegraph.Node) Appearance {
	s := Appearance{Node: node}
	s.At, s.Depth = f.Camera.Project(node.FocusPoint(), f.Aspect())
	var places []raster.Point
	for _, point := range node.BoundingPoints() {
		at, depth := f.Camera.Project(point, f.Aspect())
		places = append(places, at)
		s.InFrame = s.InFrame || depth > scenes.NearPlane
	}
	s.Box = raster.BoundingBox(places...)
	s.InFrame = s.InFrame && s.Box.Max.MinSide() > 0 && s.Box.Min.MaxSide() < 1 && !node.HiddenFrom(f.Camera.Position)
	if !s.InFrame {
		return s
	}
	var sampled, occluded float64
	var occluder *scenegraph.Node
	for i, point := range samplePoints(node) {
		if _, inFrame := f.project(point); !inFrame {
			continue
		}
		sampled++
		if by := f.Occluder(f.Camera.Position, point, node.Subtree()...); by != nil {
			occluded++
			occluder = by
			if i == 0 && node.Landmarks != nil {
				s.HiddenBy = by
			}
		}
	}
	s.Occluded = occluded / max(sampled, 1)
	if node.Landmarks == nil && s.Occluded > 0.5 {
		s.HiddenBy = occluder
	}
	return s
}

// samplePoints returns points that are spread over a node. The first is its focus.
func samplePoints(node *scenegraph.Node) []mesh.Vec {
	if m := node.Landmarks; m != nil {
		return []mesh.Vec{m.Head, m.Chin, m.Chest, m.Waist, m.Waist.Add(m.Feet).Mul(0.5)}
	}
	box := mesh.BoundsOf(node.BoundingPoints()...)
	inner := mesh.Cube.Bounds.Corners(mesh.ScaleTranslate(box.Size().Mul(0.6), box.Base().Add(scenes.Up.Mul(0.2*box.Size().Y()))))
	return append([]mesh.Vec{box.Centre()}, inner[:]...)
}

// VisibleProps lists what can be seen and is not scenery or part of something else, with figures first and then by size.
func (f Frame) VisibleProps() (visible []Appearance) {
	for _, node := range f.Nodes {
		named := node.ID == f.Shot.Subject || node.ID == f.Shot.Other
		if named || node.Landmarks != nil || len(node.Keys) > 0 || node.IsFurniture() {
			s := f.Locate(node)
			if _, central := f.project(node.FocusPoint()); s.Visible() && (central || named || node.Landmarks != nil) {
				visible = append(visible, s)
			}
		}
	}
	rank := func(s Appearance) float64 {
		if s.Landmarks != nil || s.ID == f.Shot.Subject {
			return s.Box.Size().Y
		}
		return -1 / s.Box.Size().Y
	}
	slices.SortStableFunc(visible, func(a, b Appearance) int { return cmp.Compare(rank(b), rank(a)) })
	return visible
}

// Framing names the framing that a figure has.
func (f Frame) Framing(figure Appearance) camerawork.Framing {
	shows := func(point mesh.Vec) bool {
		at, _ := f.project(point)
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
func (f Frame) direction(from, way mesh.Vec) Direction {
	const sideways = 0.26
	_, up, _ := f.Camera.Axes()
	sight := from.Sub(f.Camera.Position).Normalize()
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
func (f Frame) GazeDirection(figure *scenegraph.Node) Direction {
	return f.direction(figure.Landmarks.Eyes, figure.Landmarks.Ahead.Sub(figure.Landmarks.Eyes))
}

// TravelDirection is the way that a node is travelling, or nothing if it is hardly moving.
func (f Frame) TravelDirection(node *scenegraph.Node) Direction {
	const moment, minSpeed = 100 * mediatime.Millisecond, 0.15
	// Only what happens within the shot is seen.
	from, to := max(f.Time-moment, f.Shot.Start), min(f.Time+moment, f.Shot.End)
	way := f.NodeAt(node.ID, to).Origin().Sub(f.NodeAt(node.ID, from).Origin())
	if way.Len() <= minSpeed*(to-from).Over(mediatime.Second) {
		return ""
	}
	return f.direction(node.FocusPoint(), way)
}

// Subject returns what the shot is of: what it names, or else the figure in frame that is nearest its target. It may be nil.
func (f Frame) Subject() *scenegraph.Node {
	if named := f.Node(f.Shot.Subject); named != nil {
		return named
	}
	return f.nearestFigure(f.Camera.Target, func(b *scenegraph.Node) bool { return f.Locate(b).InFrame })
}

func (f Frame) nearestFigure(to mesh.Vec, fits func(*scenegraph.Node) bool) (nearest *scenegraph.Node) {
	distance := func(b *scenegraph.Node) float64 { return scenes.Horizontal(b.FocusPoint().Sub(to)).Len() }
	for _, node := range f.Nodes {
		if node.Landmarks != nil && (nearest == nil || distance(node) < distance(nearest)) && fits(node) {
			nearest = node
		}
	}
	return nearest
}

// Partner returns whom a subject plays to: the shot's other, what it watches, or else the nearest figure within talking distance.
// It may be nil.
func (f Frame) Partner(subject *scenegraph.Node) *scenegraph.Node {
	const talkingDistance = 4
	if subject == nil {
		return nil
	}
	for _, named := range []*scenegraph.Node{f.Node(f.Shot.Other), f.Node(subject.Watches)} {
		if named != nil && named != subject {
			return named
		}
	}
	return f.nearestFigure(subject.FocusPoint(), func(b *scenegraph.Node) bool {
		way := b.FocusPoint().Sub(subject.FocusPoint())
		faced := way.Dot(subject.Front()) > 0.3*way.Len() || way.Dot(b.Front()) < -0.3*way.Len()
		return subject.Landmarks != nil && b != subject && way.Len() < talkingDistance && faced
	})
}
