package edit

import (
	"caskfilm/internal/id"
	"caskfilm/timeline"
)

// Marker is a point or a range on a timeline.
type Marker struct {
	ID   id.Marker           `json:"id"`
	At   Seconds             `json:"at"`
	End  Seconds             `json:"end,omitempty"`
	Kind timeline.MarkerKind `json:"kind"`
	Name string              `json:"name"`
	Note string              `json:"note,omitempty"`
	Done bool                `json:"done,omitempty"`
}

// ShowMarker describes a marker.
func ShowMarker(m timeline.Marker) Marker {
	shown := Marker{ID: m.ID, At: Seconds(m.Start), Kind: m.Kind, Name: m.Name, Note: m.Note, Done: m.Done}
	if m.Length > 0 {
		shown.End = Seconds(m.Start + m.Length)
	}
	return shown
}
