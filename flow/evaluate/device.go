package evaluate

import (
	"caskfilm/flow/layout"
	"caskfilm/flow/property"
	"caskfilm/media/vector"
)

// Device is the frame that a container is dressed in.
type Device struct {
	// Edges lie between the container's box and its screen.
	layout.Edges
	// Unit is how many pixels one point of its design takes.
	Unit float64
}

// deviceDesigns are in points. A phone on its side has its design turned.
var deviceDesigns = map[property.Device]struct {
	size  vector.Point
	edges layout.Edges
}{
	property.Browser: {size: vector.Pt(1120, 700), edges: layout.Edges{Top: 48}},
	property.Window:  {size: vector.Pt(960, 600), edges: layout.Edges{Top: 40}},
	property.Phone:   {size: vector.Pt(420, 882), edges: layout.Edges{Top: 15, Right: 15, Bottom: 15, Left: 15}},
	property.Laptop:  {size: vector.Pt(1240, 728), edges: layout.Edges{Top: 22, Right: 108, Bottom: 66, Left: 108}},
}

// phoneStatusBar is the part of a phone's screen that its camera is in.
const phoneStatusBar = 58

// hasOwnShape reports whether a container is a device that does not hug its children, as a window with a layout does.
func hasOwnShape(p *property.Set) bool {
	return p.Device != "" && p.Device != property.None && (p.Device != property.Window || p.Layout == property.Free)
}

// deviceSize is that of a device which is given none: most of the frame.
func (s *Scene) deviceSize(device property.Device) vector.Point {
	size := deviceDesigns[device].size
	return size.Times(s.Frame().Size().Mul(vector.Pt(0.84, 0.8)).Div(size).MinSide())
}

func (s *Scene) dress(device property.Device, size vector.Point) Device {
	design := deviceDesigns[device]
	unit := s.Frame().Size().MinSide() / 1080 * 1.25 // a window's bar is the same whatever its size, as on a desktop
	switch device {
	case property.Browser:
		unit = min(unit, size.X/400)
	case property.Phone:
		unit = size.MinSide() / design.size.X
	case property.Laptop:
		unit = size.X / design.size.X
	}
	e := design.edges
	return Device{Unit: unit, Edges: layout.Edges{Top: e.Top * unit, Right: e.Right * unit, Bottom: e.Bottom * unit, Left: e.Left * unit}}
}
