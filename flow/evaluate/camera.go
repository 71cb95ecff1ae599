package evaluate

import (
	"caskfilm/flow/property"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// Camera is the camera at one time.
type Camera struct {
	Centre vector.Point
	// Rotation is the camera's own, so the picture turns the other way.
	Zoom, Rotation float64
	// ToScreen maps the composition.
	ToScreen vector.Affine
	// View is the upright rectangle round what it sees of the composition.
	View vector.Rect
}

// Camera returns the camera at a time.
func (s *Scene) Camera(t mediatime.Ticks) Camera { return s.momentAt(t).withCamera().camera }

func (m *moment) withCamera() *moment {
	p := m.lens()
	centre, frame := vector.Pt(p.CentreX, p.CentreY), m.scene.Frame()
	toScreen := raster.ScaleRotate(centre, vector.Pt(p.Zoom, p.Zoom), -p.Rotation).Then(raster.Translation(frame.Centre().Sub(centre)))
	m.camera = Camera{Centre: centre, Zoom: p.Zoom, Rotation: p.Rotation, ToScreen: toScreen, View: toScreen.Inverse().Bounds(frame)}
	return m
}

// lens returns the camera's properties after its keys and moves.
func (m *moment) lens() *property.Set {
	e := m.scene.camera
	if !e.isAnimated() {
		return e.resting
	}
	set := e.keyed(m.time)
	e.animation.MoveCamera(set, m.time, m.stage())
	return set
}
