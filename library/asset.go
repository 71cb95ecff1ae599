// Package library is the media of a project: what each file is, where it is, and where its frames are.
package library

import (
	"caskfilm/internal/id"
	"caskfilm/internal/mediatime"
)

// Asset is a media file that a project knows. The file stays where it is.
type Asset struct {
	ID   id.Asset `json:"id"`
	Name string   `json:"name"`
	Location
	Fingerprint Fingerprint `json:"fingerprint"`
	Media       Media       `json:"media"`
}

// Kind is the sort of thing that a file holds.
type Kind string

const (
	Video Kind = "video"
	Audio Kind = "audio"
	Image Kind = "image"
)

// Kinds lists them all.
var Kinds = []Kind{Video, Audio, Image}

// Media is what a file holds.
//
// Its time zero is its first picture, or the start of its sound where that is clearly earlier.
type Media struct {
	Kind Kind `json:"kind"`
	// Demuxer is ffmpeg's name for the container.
	Demuxer  string          `json:"demuxer"`
	Duration mediatime.Ticks `json:"duration,omitempty"`
	Picture  *Picture        `json:"picture,omitempty"`
	Sound    *Sound          `json:"sound,omitempty"`
	// Timecode is the label of the first frame, as the camera wrote it.
	Timecode string `json:"timecode,omitempty"`
	// Streams lists everything in the file, used or not.
	Streams []Stream `json:"streams"`
}

// Stream is one of a file's streams.
type Stream struct {
	Index int    `json:"index"`
	Type  string `json:"type"`
	Codec string `json:"codec,omitempty"`
}

// Sound is the sound stream in use.
type Sound struct {
	Stream     int    `json:"stream"`
	Codec      string `json:"codec"`
	SampleRate int    `json:"sample_rate"`
	Channels   int    `json:"channels"`
	// Zero is the timestamp that this stream has at the file's time zero.
	Zero mediatime.Ticks `json:"zero,omitempty"`
}

// Limits on a file. They sit well above what cameras make.
const (
	MaxDuration = 24 * mediatime.Hour
	MaxSide     = 16384
	MaxPixels   = 220_000_000
)
