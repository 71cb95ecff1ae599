package library

import (
	"time"

	"caskfilm/internal/fault"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

// Kind is the sort of thing that a file holds.
type Kind string

const (
	Video Kind = "video"
	Audio Kind = "audio"
	Image Kind = "image"
	Font  Kind = "font"
	LUT   Kind = "lut"
	Model Kind = "model"
	// Lottie is an animation in vectors. Only Flow takes one.
	Lottie Kind = "lottie"
)

// Kinds lists those that Film takes.
var Kinds = []Kind{Video, Audio, Image, Font, LUT, Model}

// Media is what a file holds.
//
// Its time zero is its first picture, or the start of its sound where that is clearly earlier.
type Media struct {
	Kind Kind `json:"kind"`
	// Edition numbers the way in which video, sound or a still was read. See [Edition].
	Edition int `json:"edition,omitempty"`
	// Demuxer is ffmpeg's name for the container.
	Demuxer  string          `json:"demuxer,omitempty"`
	Duration mediatime.Ticks `json:"duration,omitempty" min:"0" max:"86400"`
	Picture  *Picture        `json:"picture,omitempty"`
	Sound    *Sound          `json:"sound,omitempty"`
	// Timecode is the label of the first frame, as the camera wrote it.
	Timecode string `json:"timecode,omitempty"`
	// Start is the timecode of a sound recording's first sample as a time since midnight, since it has no frames to count.
	Start    mediatime.Ticks `json:"start,omitempty" min:"0" max:"360000"`
	Captured time.Time       `json:"captured,omitzero"`
	// Converter makes the file that ffmpeg reads in place of this one. All else here describes that file.
	Converter Converter `json:"converter,omitempty"`
	// Families names the typefaces in a font.
	Families []string `json:"families,omitempty"`
	// Points is the size of a LUT along each axis.
	Points int `json:"points,omitempty"`
	// Geometry is a model's.
	Geometry *Geometry `json:"geometry,omitempty"`
	// Images are the files beside a Lottie animation that it names, relative to its folder.
	Images []string `json:"images,omitempty"`
	// Linked is set for a video that is no file of frames, but a project.
	Linked *Linked `json:"linked,omitempty"`
	// Streams lists everything in the file, used or not.
	Streams []Stream `json:"streams,omitempty"`
}

// Stream is one of a file's streams.
type Stream struct {
	Index int    `json:"index"`
	Type  string `json:"type"`
	Codec string `json:"codec,omitempty"`
	Title string `json:"title,omitempty"`
	// Detail helps to choose between streams: a size or a number of channels, and a language.
	Detail string `json:"detail,omitempty"`
}

// Limits on a file. They sit well above what cameras make.
const (
	MaxDuration = 24 * mediatime.Hour
	MaxPixels   = ffmpeg.MaxPixels
	// MaxSide is the most that a JPEG can have, so that only a panorama's area limits it.
	MaxSide = 1 << 16
)

// CheckLimits refuses media that is too long or too large.
func (m Media) CheckLimits() error {
	if m.Duration > MaxDuration {
		return fault.New(fault.OutOfRange, "it lasts %s; the limit is 24 hours", m.Duration)
	}
	if p := m.Picture; p != nil {
		if width, height := p.DisplaySize(); max(width, height, p.Width, p.Height) > MaxSide || p.Width*p.Height > MaxPixels {
			return fault.New(fault.OutOfRange, "it is %dx%d; the limit is %d pixels a side and %d megapixels",
				width, height, MaxSide, MaxPixels/1_000_000)
		}
	}
	return nil
}

// Converter turns a file that ffmpeg would misread into one that it will not. The result is kept in the cache.
type Converter string
