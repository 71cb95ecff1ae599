// Package document is a project as JSON that people can read, compare and write by hand.
//
// Its types embed the stored ones, so a field that an entity gains is in the document without further code.
//
//	State ─ Of ─▶ Document ─ Text ─▶ JSON ─ Read ─▶ Document ─ Build ─▶ State
package document

import (
	"caskfilm/canvas"
	"caskfilm/captions"
	"caskfilm/common/documents"
	"caskfilm/engine/project"
	"caskfilm/generation"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

const (
	// Version is the format that this release writes, and the newest that it reads.
	Version = 1
	// Extension is that of a document's file.
	Extension = documents.Extension
)

// Document is all of a project but its history. Its paths are absolute.
type Document struct {
	Version int `json:"caskfilm"`
	project.Info
	Assets    []Asset            `json:"assets,omitempty"`
	Timelines []Timeline         `json:"timelines" max:"1000"`
	Scenes    []Scene            `json:"scenes,omitempty" max:"1000"`
	Cards     []Card             `json:"cards,omitempty" max:"20000"`
	Boards    []canvas.Board     `json:"boards,omitempty" max:"1000"`
	Voices    []generation.Voice `json:"voices,omitempty" max:"100"`

	// ids has the highest of each kind that is mentioned, so that none is given out again.
	ids id.Counters
}

// Asset is a media file. It has a fingerprint and media only where the file cannot be asked.
type Asset struct {
	library.Asset `omit:"relative"`
	Transcript    *Transcript `json:"transcript,omitempty"`

	// replaces is the asset as it was before a row of a sheet gave it another file.
	replaces *library.Asset
}

// Transcript is what is said in an asset.
type Transcript struct {
	captions.Transcript `omit:"asset"`
	Lines               []Line `json:"lines"`
}

// Line is about a sentence of that.
type Line struct {
	captions.Line `omit:"id asset"`
}

// Timeline is a film with all that is on it.
type Timeline struct {
	timeline.Timeline
	Tracks   []Track    `json:"tracks" max:"100"`
	Markers  []Marker   `json:"markers,omitempty" max:"5000"`
	Captions []Captions `json:"captions,omitempty" max:"50"`
}

// Track is a row of clips. Of two video tracks, the later covers the earlier.
type Track struct {
	timeline.Track `omit:"timeline level"`
	Clips          []Clip `json:"clips,omitempty"`
}

// Clip has no At where it follows the one before, so a ripple changes few lines.
type Clip struct {
	At            *mediatime.Ticks `json:"at,omitempty" min:"0" max:"86400"`
	timeline.Clip `omit:"track order gap"`
	// Out is another way to give the length. It is never written.
	Out *mediatime.Ticks `json:"out,omitempty" min:"0" max:"86400"`
}

// Marker is a point or a range on a timeline.
type Marker struct {
	At              mediatime.Ticks `json:"at" min:"0" max:"86400"`
	timeline.Marker `omit:"timeline after gap"`
}

// Captions is a caption track with its own cues.
type Captions struct {
	captions.Track `omit:"timeline"`
	Cues           []Cue `json:"cues,omitempty" max:"50000"`
}

// Cue is a caption that was written or imported.
type Cue struct {
	At           mediatime.Ticks `json:"at" min:"0" max:"86400"`
	captions.Cue `omit:"track after gap"`
}

// Empty reports whether a timeline has nothing that would give a film some length.
func (t Timeline) Empty() bool {
	for _, track := range t.Tracks {
		if track.Kind != timeline.Music && len(track.Clips) > 0 {
			return false
		}
	}
	return true
}
