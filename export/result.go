package export

import (
	"math"
	"time"

	"caskfilm/export/preset"
	"caskfilm/media/mediatime"
)

// FrameCounts says where an export's frames come from.
type FrameCounts struct {
	Frames  int `json:"frames"`
	Copied  int `json:"frames_copied"`
	Reused  int `json:"frames_reused"`
	Encoded int `json:"frames_encoded"`
}

// Add adds another export's frames.
func (c *FrameCounts) Add(other FrameCounts) {
	c.Frames += other.Frames
	c.Copied += other.Copied
	c.Reused += other.Reused
	c.Encoded += other.Encoded
}

// Result describes a finished export.
type Result struct {
	Path     string            `json:"path"`
	Preset   preset.Name       `json:"preset"`
	Duration mediatime.Seconds `json:"duration"`
	FrameCounts
	Encoder string `json:"encoder,omitempty"`
	// CRF is the quality that a limit on size led to.
	CRF      float64  `json:"crf,omitempty"`
	Loudness *float64 `json:"loudness_lufs,omitempty"`
	Sidecars []string `json:"subtitle_files,omitempty"`
	Bytes    int64    `json:"bytes"`
	Elapsed  float64  `json:"seconds_taken"`
	Warnings []string `json:"warnings,omitempty"`
}

// secondsSince gives the time that an export has taken, to a hundredth of a second.
func secondsSince(began time.Time) float64 { return math.Round(100*time.Since(began).Seconds()) / 100 }

// Method is how a piece gets into an export.
type Method string

const (
	// Copied frames come from the source untouched.
	Copied Method = "copied"
	// Reused frames come from the cache.
	Reused  Method = "reused"
	Encoded Method = "encoded"
)

func (c *FrameCounts) count(piece Piece, cached bool) Method {
	switch {
	case piece.Copied():
		c.Copied += piece.Recipe.Frames
		return Copied
	case cached:
		c.Reused += piece.Recipe.Frames
		return Reused
	}
	c.Encoded += piece.Recipe.Frames
	return Encoded
}
