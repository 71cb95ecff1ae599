// Package otio reads and writes OpenTimelineIO files.
package otio

import (
	"strings"

	"caskfilm/timeline"
)

// object is any OpenTimelineIO object. Its schema says which fields it has.
type object struct {
	Schema   string   `json:"OTIO_SCHEMA"`
	Name     string   `json:"name"`
	Metadata metadata `json:"metadata"`

	GlobalStart *rationalTime `json:"global_start_time,omitzero"`
	Tracks      *object       `json:"tracks,omitzero"`

	Kind        string     `json:"kind,omitzero"`
	Enabled     *bool      `json:"enabled,omitzero"`
	SourceRange *timeRange `json:"source_range,omitzero"`
	Effects     []*object  `json:"effects,omitzero"`
	Markers     []*object  `json:"markers,omitzero"`
	Children    []*object  `json:"children,omitzero"`

	Reference       *object              `json:"media_reference,omitzero"`
	References      map[string]*object   `json:"media_references,omitzero"`
	ActiveReference string               `json:"active_media_reference_key,omitzero"`
	TargetURL       string               `json:"target_url,omitzero"`
	AvailableRange  *timeRange           `json:"available_range,omitzero"`
	GeneratorKind   string               `json:"generator_kind,omitzero"`
	Parameters      *generatorParameters `json:"parameters,omitzero"`

	TransitionType string        `json:"transition_type,omitzero"`
	InOffset       *rationalTime `json:"in_offset,omitzero"`
	OutOffset      *rationalTime `json:"out_offset,omitzero"`

	EffectName string   `json:"effect_name,omitzero"`
	TimeScalar *float64 `json:"time_scalar,omitzero"`

	MarkedRange *timeRange `json:"marked_range,omitzero"`
	Color       any        `json:"color,omitzero"`
	Comment     string     `json:"comment,omitzero"`
}

type rationalTime struct {
	Schema string  `json:"OTIO_SCHEMA"`
	Rate   float64 `json:"rate"`
	Value  float64 `json:"value"`
}

type timeRange struct {
	Schema   string       `json:"OTIO_SCHEMA"`
	Start    rationalTime `json:"start_time"`
	Duration rationalTime `json:"duration"`
}

type generatorParameters struct {
	Text any `json:"text"`
}

type metadata struct {
	Own extras `json:"caskfilm,omitzero"`
}

// extras are what the format has no field for. Other programs keep metadata without reading it.
type extras struct {
	// Nest is the same on every stack that is the picture or the sound of one sequence.
	Nest   int                 `json:"nest,omitzero"`
	Width  int                 `json:"width,omitzero"`
	Height int                 `json:"height,omitzero"`
	Drop   bool                `json:"drop_frame,omitzero"`
	Gain   float64             `json:"gain_db,omitzero"`
	Kind   timeline.MarkerKind `json:"kind,omitzero"`
	Done   bool                `json:"done,omitzero"`
}

// schemaName returns the schema without its version.
func (n *object) schemaName() string {
	if n == nil {
		return ""
	}
	name, _, _ := strings.Cut(n.Schema, ".")
	if name == "Sequence" { // what early versions called a track
		return "Track"
	}
	return name
}

var trackKinds = map[timeline.TrackKind]string{timeline.Video: "Video", timeline.Audio: "Audio"}
