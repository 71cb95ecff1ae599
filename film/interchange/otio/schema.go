// Package otio reads and writes OpenTimelineIO files.
package otio

import (
	"strings"

	"caskfilm/timeline"
)

// otioNode is any OpenTimelineIO object. Its schema says which fields it has.
type otioNode struct {
	Schema   string       `json:"OTIO_SCHEMA"`
	Name     string       `json:"name"`
	Metadata otioMetadata `json:"metadata"`

	GlobalStart *otioTime `json:"global_start_time,omitzero"`
	Tracks      *otioNode `json:"tracks,omitzero"`

	Kind        string      `json:"kind,omitzero"`
	Enabled     *bool       `json:"enabled,omitzero"`
	SourceRange *otioRange  `json:"source_range,omitzero"`
	Effects     []*otioNode `json:"effects,omitzero"`
	Markers     []*otioNode `json:"markers,omitzero"`
	Children    []*otioNode `json:"children,omitzero"`

	Reference       *otioNode            `json:"media_reference,omitzero"`
	References      map[string]*otioNode `json:"media_references,omitzero"`
	ActiveReference string               `json:"active_media_reference_key,omitzero"`
	TargetURL       string               `json:"target_url,omitzero"`
	AvailableRange  *otioRange           `json:"available_range,omitzero"`
	GeneratorKind   string               `json:"generator_kind,omitzero"`
	Parameters      *otioParameters      `json:"parameters,omitzero"`

	TransitionType string    `json:"transition_type,omitzero"`
	InOffset       *otioTime `json:"in_offset,omitzero"`
	OutOffset      *otioTime `json:"out_offset,omitzero"`

	EffectName string   `json:"effect_name,omitzero"`
	TimeScalar *float64 `json:"time_scalar,omitzero"`

	MarkedRange *otioRange `json:"marked_range,omitzero"`
	Color       any        `json:"color,omitzero"`
	Comment     string     `json:"comment,omitzero"`
}

type otioTime struct {
	Schema string  `json:"OTIO_SCHEMA"`
	Rate   float64 `json:"rate"`
	Value  float64 `json:"value"`
}

type otioRange struct {
	Schema   string   `json:"OTIO_SCHEMA"`
	Start    otioTime `json:"start_time"`
	Duration otioTime `json:"duration"`
}

type otioParameters struct {
	Text any `json:"text"`
}

type otioMetadata struct {
	Own otioExtras `json:"caskfilm,omitzero"`
}

// otioExtras are what the format has no field for. Other programs keep metadata without reading it.
type otioExtras struct {
	// Nest is the same on every stack that is the picture or the sound of one sequence.
	Nest   int                 `json:"nest,omitzero"`
	Width  int                 `json:"width,omitzero"`
	Height int                 `json:"height,omitzero"`
	Drop   bool                `json:"drop_frame,omitzero"`
	Gain   float64             `json:"gain_db,omitzero"`
	Kind   timeline.MarkerKind `json:"kind,omitzero"`
	Done   bool                `json:"done,omitzero"`
}

// is returns the schema without its version.
func (n *otioNode) is() string {
	if n == nil {
		return ""
	}
	name, _, _ := strings.Cut(n.Schema, ".")
	if name == "Sequence" { // what early versions called a track
		return "Track"
	}
	return name
}

var otioKinds = map[timeline.TrackKind]string{timeline.Video: "Video", timeline.Audio: "Audio"}
