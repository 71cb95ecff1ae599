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

// Take is one frame of a shot.
type Take struct {
	scenegraph.Moment
	Shot   scenes.Shot
	Camera scenes.Camera
}

// TakeOf returns a shot's frame at a time.
func TakeOf(s *scenegraph.Stage, shot scenes.Shot, time mediatime.Ticks) Take {
	return Take{s.At(time), shot, shot.CameraAt(time)}
}

// Sighting is how a body shows in a frame. Places and lengths are fractions of the frame, from its top left.
type Sighting struct {
	*scenegraph.Body
	// At is where a figure's head is, or another prop's middle. Box holds all of it, even beyond the frame.
	At  raster.Point
	Box raster.Rect
	// Depth is how far ahead of the camera it is.
	Depth   float64
	InFrame bool
	// Covered is the share of it, within the frame, that other things stand in front of.
	Covered float64
	// HiddenBy is what covers a figure's face, or most of another prop.
	HiddenBy *scenegraph.Body
}

// Seen reports whether any of it shows.
func (s Sighting) Seen() bool { return s.InFrame && s.Covered < 1 }

func (t Take) place(point mesh.Vec) (at raster.Point, inFrame bool) {
	at, depth := t.Camera.Project(point, t.Aspect())
	return at, depth > scenes.Near && at.MinSide() >= 0 && at.MaxSide() <= 1
}

// Sight works out how a body shows.
func (t Take) Sight(body *scenegraph.Body) Sighting {
	s := Sighting{Body: body}
	s.At, s.Depth = t.Camera.Project(body.Focus(), t.Aspect())
	var places []raster.Point
	for _, point := range body.Extent() {
		at, depth := t.Camera.Project(point, t.Aspect())
		places, s.InFrame = append(places, at), s.InFrame || depth > scenes.Near
	}
	s.Box = raster.BoundingBox(places...)
	if s.InFrame = s.InFrame && s.Box.Max.MinSide() > 0 && s.Box.Min.MaxSide() < 1 && !body.Flown(t.Camera.Position); !s.InFrame {
		return s
	}
	var looked, covered float64
	var blocker *scenegraph.Body
	for i, point := range probes(body) {
		if _, inFrame := t.place(point); !inFrame {
			continue
		}
		looked++
		if by := t.Blocker(t.Camera.Position, point, body.Family()...); by != nil {
			if covered, blocker = covered+1, by; i == 0 && body.Marks != nil {
				s.HiddenBy = by
			}
		}
	}
	if s.Covered = covered / max(looked, 1); body.Marks == nil && s.Covered > 0.5 {
		s.HiddenBy = blocker
	}
	return s
}

// probes returns points that are spread over a body. The first is its focus.
func probes(body *scenegraph.Body) []mesh.Vec {
	if m := body.Marks; m != nil {
		return []mesh.Vec{m.Head, m.Chin, m.Chest, m.Waist, m.Waist.Add(m.Feet).Mul(0.5)}
	}
	box := mesh.Around(body.Extent()...)
	inner := mesh.Cube.Bounds.Corners(mesh.Fitting(box.Size().Mul(0.6), box.Base().Add(scenes.Up.Mul(0.2*box.Size().Y()))))
	return append([]mesh.Vec{box.Centre()}, inner[:]...)
}

// Cast returns the sightings of all that can be seen and is not scenery or a piece of something else, with figures first and then by size.
func (t Take) Cast() (cast []Sighting) {
	for _, body := range t.Bodies {
		named := body.ID == t.Shot.Subject || body.ID == t.Shot.Other
		if named || body.Marks != nil || len(body.Keys) > 0 || body.Furnishes() {
			s := t.Sight(body)
			if _, central := t.place(body.Focus()); s.Seen() && (central || named || body.Marks != nil) {
				cast = append(cast, s)
			}
		}
	}
	rank := func(s Sighting) float64 {
		if s.Marks != nil || s.ID == t.Shot.Subject {
			return s.Box.Size().Y
		}
		return -1 / s.Box.Size().Y
	}
	slices.SortStableFunc(cast, func(a, b Sighting) int { return cmp.Compare(rank(b), rank(a)) })
	return cast
}

// Size names the framing that a figure has.
func (t Take) Size(figure Sighting) camerawork.Framing {
	shows := func(point mesh.Vec) bool {
		at, _ := t.place(point)
		return at.Y <= 1
	}
	switch m := figure.Marks; {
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
func (t Take) direction(from, way mesh.Vec) Direction {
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

// Looks is the way that a figure's face is turned.
func (t Take) Looks(figure *scenegraph.Body) Direction {
	return t.direction(figure.Marks.Eyes, figure.Marks.Ahead.Sub(figure.Marks.Eyes))
}

// Goes is the way that a body is travelling, or nothing if it is hardly moving.
func (t Take) Goes(body *scenegraph.Body) Direction {
	const moment, slowest = 100 * mediatime.Millisecond, 0.15
	// Only what happens within the shot is seen.
	from, to := max(t.Time-moment, t.Shot.Start), min(t.Time+moment, t.Shot.End)
	way := t.Alone(body.ID, to).Origin().Sub(t.Alone(body.ID, from).Origin())
	if way.Len() <= slowest*(to-from).Over(mediatime.Second) {
		return ""
	}
	return t.direction(body.Focus(), way)
}

// Subject returns what the shot is of: what it names, or else the figure in frame that is nearest its target. It may be nil.
func (t Take) Subject() *scenegraph.Body {
	if named := t.Body(t.Shot.Subject); named != nil {
		return named
	}
	return t.nearestFigure(t.Camera.Target, func(b *scenegraph.Body) bool { return t.Sight(b).InFrame })
}

func (t Take) nearestFigure(to mesh.Vec, fits func(*scenegraph.Body) bool) (nearest *scenegraph.Body) {
	distance := func(b *scenegraph.Body) float64 { return scenes.Level(b.Focus().Sub(to)).Len() }
	for _, body := range t.Bodies {
		if body.Marks != nil && (nearest == nil || distance(body) < distance(nearest)) && fits(body) {
			nearest = body
		}
	}
	return nearest
}

// Partner returns whom a subject plays to: the shot's other, what it watches, or else the nearest figure within talking distance. It may be nil.
func (t Take) Partner(subject *scenegraph.Body) *scenegraph.Body {
	const earshot = 4
	if subject == nil {
		return nil
	}
	for _, named := range []*scenegraph.Body{t.Body(t.Shot.Other), t.Body(subject.Watches)} {
		if named != nil && named != subject {
			return named
		}
	}
	return t.nearestFigure(subject.Focus(), func(b *scenegraph.Body) bool {
		way := b.Focus().Sub(subject.Focus())
		faced := way.Dot(subject.Front()) > 0.3*way.Len() || way.Dot(b.Front()) < -0.3*way.Len()
		return subject.Marks != nil && b != subject && way.Len() < earshot && faced
	})
}
