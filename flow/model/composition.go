package model

import (
	"slices"

	"caskfilm/flow/property"
	"caskfilm/internal/id"
	"caskfilm/internal/naming"
	"caskfilm/media/mediatime"
)

// MaxTime is the latest that anything can happen.
const MaxTime = 24 * mediatime.Hour

// Composition is what holds for the whole film.
type Composition struct {
	Format   mediatime.Format `json:"format"`
	Duration mediatime.Ticks  `json:"duration" min:"0" max:"86400"`
	// ShutterAngle is the part of a frame that motion blur takes in, in degrees. 0 is none.
	ShutterAngle float64        `json:"shutter_angle,omitempty" min:"0" max:"360"`
	Theme        property.Theme `json:"theme"`
	// Backdrop is the image node that serves as the background, if there is one. It is drawn as any other.
	Backdrop id.Node `json:"backdrop,omitempty" ref:"true"`
	// Markers are in order of time.
	Markers []Marker `json:"markers,omitempty" max:"2000"`
	Tempo   Tempo    `json:"tempo,omitzero"`
}

// NewComposition returns one of ten seconds, in the default format and theme.
func NewComposition() Composition {
	return Composition{Format: mediatime.DefaultFormat, Duration: 10 * mediatime.Second, Theme: property.DefaultTheme()}
}

// Marker is a named moment.
type Marker struct {
	Name string          `json:"name" max:"200"`
	Time mediatime.Ticks `json:"time" min:"0" max:"86400"`
}

// MarkerIndex returns where a marker is in the list, or -1.
func (c Composition) MarkerIndex(name string) int {
	return slices.IndexFunc(c.Markers, func(marker Marker) bool { return naming.Same(marker.Name, name) })
}

// Resting returns a node's properties before keys and operations.
func (c Composition) Resting(node *Node) property.Set {
	set := node.Kind.Resolve(node.Values, c.Theme)
	width, height := float64(c.Format.Width), float64(c.Format.Height)
	switch node.ID {
	case Root:
		set.Width = property.Pixels(width)
		set.Height = property.Pixels(height)
	case Camera:
		if !node.Values.Has("centre_x") {
			set.CentreX = width / 2
		}
		if !node.Values.Has("centre_y") {
			set.CentreY = height / 2
		}
	}
	return set
}
