// Package library is what a project stores of its media: what each file holds, where it is, and how it is known again.
package library

import (
	"cmp"
	"slices"
	"time"

	"caskfilm/internal/id"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/media/stabilise"
)

// Asset is a media file that a project knows. The file stays where it is.
type Asset struct {
	ID   id.Asset `json:"id"`
	Name string   `json:"name"`
	Location
	Fingerprint Fingerprint `json:"fingerprint"`
	Media       Media       `json:"media" check:"input"`
	// Interpretation is the corrections that Media was found with.
	Interpretation Interpretation `json:"reading,omitzero"`
	// Offline is set until the file has first been found. Media is then only what another editor's timeline said of it.
	Offline *Anchor `json:"awaited,omitempty"`

	Tags []string `json:"tags,omitempty"`
	Note string   `json:"note,omitempty"`
	// Pair is the other half of a Live Photo.
	Pair       id.Asset    `json:"pair,omitempty" ref:"true"`
	Provenance *Provenance `json:"provenance,omitempty"`
	// Modifiers act on every use, in the file's own picture and time.
	Modifiers effect.Stack `json:"modifiers,omitempty"`
	// Shake is what has been measured of the camera's motion, for every stabilise modifier on the asset or its clips.
	Shake *Shake `json:"shake,omitempty"`
}

// Shake is the camera's motion in a file's stored picture.
type Shake struct {
	// Of stands for the file and how it was read. The motion holds for no other.
	Of        string          `json:"of"`
	Stretches stabilise.Shake `json:"stretches"`
}

// Provenance says where a file that caskfilm made came from: a frame of an asset or of a timeline, or a shot from its start.
type Provenance struct {
	Asset    id.Asset        `json:"asset,omitempty"`
	Timeline id.Timeline     `json:"timeline,omitempty"`
	Shot     id.Shot         `json:"shot,omitempty"`
	Time     mediatime.Ticks `json:"time"`
	// SourceFrames are the frames of assets that can be seen in it.
	SourceFrames []SourceFrame `json:"sightings,omitempty"`
}

// CaptureTime is when the media was captured, or else when its file was last changed.
func (a Asset) CaptureTime() time.Time {
	return cmp.Or(a.Media.Captured, time.Unix(0, a.Fingerprint.Modified).UTC().Truncate(time.Second))
}

// PairsWith reports whether this still and a video are one Live Photo: a short clip of the same name beside it.
func (a Asset) PairsWith(video Asset) bool {
	const maxDuration = 5 * mediatime.Second
	return a.Media.Kind == Image && video.Media.Kind == Video && video.Media.Demuxer == "mov" && video.Media.Duration <= maxDuration &&
		slices.Contains([]string{".heic", ".heif", ".jpg", ".jpeg"}, Ext(a.Path)) && Stem(a.Path) == Stem(video.Path)
}

// MaxImport is the most files that one import takes.
const MaxImport = 5000
