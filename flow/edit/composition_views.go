package edit

import (
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/media/mediatime"
)

// Composition is the composition in an answer.
type Composition struct {
	Width        int            `json:"width"`
	Height       int            `json:"height"`
	FPS          mediatime.Rate `json:"fps"`
	Duration     Seconds        `json:"duration"`
	ShutterAngle float64        `json:"shutter_angle,omitempty"`
	Background   string         `json:"background"`
	// Backdrop is the node of the background's image.
	Backdrop    id.Node        `json:"background_node_id,omitempty"`
	Theme       property.Theme `json:"theme"`
	Markers     []Marker       `json:"markers,omitempty"`
	MoreMarkers int            `json:"more_markers,omitempty"`
	Tempo       *Tempo         `json:"tempo,omitempty"`
}

// Marker is a named moment in an answer.
type Marker struct {
	Name string  `json:"name"`
	Time Seconds `json:"time"`
}

// maxListedMarkers leaves room in an answer for the rest.
const maxListedMarkers = 100

// ShowComposition describes what holds for the whole film.
func (v View) ShowComposition() Composition {
	c := v.Composition()
	listed := c.Markers[:min(len(c.Markers), maxListedMarkers)]
	return Composition{
		Width: c.Format.Width, Height: c.Format.Height, FPS: c.Format.Rate, Duration: Seconds(c.Duration), ShutterAngle: c.ShutterAngle,
		Background:  Shorten(v.Node(model.Root).Value("fill").String(), Full.Characters),
		Backdrop:    c.Backdrop,
		Theme:       c.Theme,
		Markers:     lists.Map(listed, func(marker model.Marker) Marker { return Marker{Name: marker.Name, Time: Seconds(marker.Time)} }),
		MoreMarkers: len(c.Markers) - len(listed),
		Tempo:       ShowTempo(c.Tempo),
	}
}
