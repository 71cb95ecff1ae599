package ffmpeg

import (
	"fmt"
	"regexp"
	"strings"

	"caskfilm/media/mediatime"
)

// Report is what ffprobe says of a file. Fields are named as in its JSON.
type Report struct {
	Format  Format
	Streams []Stream
	Frames  []Frame
}

// Format describes the container.
type Format struct {
	Name     string            `json:"format_name"`
	Duration string            `json:"duration"`
	Tags     map[string]string `json:"tags"`
}

// Demuxer returns the name that selects this container with -f.
func (f Format) Demuxer() string {
	name, _, _ := strings.Cut(f.Name, ",")
	return name
}

// Stream describes one stream. A codec without a decoder has no pixel or sample format.
type Stream struct {
	Index       int               `json:"index"`
	ID          string            `json:"id"`
	Type        string            `json:"codec_type"`
	Codec       string            `json:"codec_name"`
	CodecTag    string            `json:"codec_tag_string"`
	TimeBase    Ratio             `json:"time_base"`
	Start       int64             `json:"start_pts"`
	Duration    int64             `json:"duration_ts"`
	Disposition map[string]int    `json:"disposition"`
	Tags        map[string]string `json:"tags"`
	SideData    []SideData        `json:"side_data_list"`

	Width          int    `json:"width"`
	Height         int    `json:"height"`
	PixelAspect    Ratio  `json:"sample_aspect_ratio"`
	PixelFormat    string `json:"pix_fmt"`
	Range          string `json:"color_range"`
	Matrix         string `json:"color_space"`
	Transfer       string `json:"color_transfer"`
	Primaries      string `json:"color_primaries"`
	ChromaLocation string `json:"chroma_location"`
	FieldOrder     string `json:"field_order"`
	BaseRate       Ratio  `json:"r_frame_rate"`
	AverageRate    Ratio  `json:"avg_frame_rate"`

	SampleFormat string `json:"sample_fmt"`
	SampleRate   int    `json:"sample_rate,string"`
	Channels     int    `json:"channels"`
	// Layout is empty where the file does not say which channel is which.
	Layout string `json:"channel_layout"`
}

// Time converts one of the stream's timestamps.
func (s Stream) Time(timestamp int64) mediatime.Ticks {
	if !s.TimeBase.Known() {
		return 0
	}
	return mediatime.NewRate(s.TimeBase.Den, s.TimeBase.Num).Time(timestamp)
}

// highBitDepthFormats end in the bits of a sample, or of a packed pixel, and a byte order.
var highBitDepthFormats = regexp.MustCompile(`(9|1[0246]|32|48|64)[lb]e$`)

// IsHighBitDepth reports whether a pixel format's samples have more than 8 bits.
func IsHighBitDepth(pixelFormat string) bool { return highBitDepthFormats.MatchString(pixelFormat) }

// SideData is extra information on a stream or a frame.
type SideData struct {
	Type string `json:"side_data_type"`
	// DisplayMatrix is three lines of "row: a b c".
	DisplayMatrix string `json:"displaymatrix"`
	// DolbyProfile and DolbyCompatibility are from a Dolby Vision configuration record.
	DolbyProfile       int `json:"dv_profile"`
	DolbyCompatibility int `json:"dv_bl_signal_compatibility_id"`
}

// DolbyOnly reports whether this says that a stream is in Dolby's own colour space, with no HLG, HDR10 or SDR picture beneath.
// That is profile 5 for HEVC, and a compatibility of 0 in the profiles for later codecs.
func (s SideData) DolbyOnly() bool {
	return s.DolbyProfile == 5 || s.DolbyProfile >= 10 && s.DolbyCompatibility == 0
}

// Frame describes one decoded frame.
type Frame struct {
	Stream     int               `json:"stream_index"`
	Timestamp  *int64            `json:"best_effort_timestamp"`
	Interlaced int               `json:"interlaced_frame"`
	TopFirst   int               `json:"top_field_first"`
	Tags       map[string]string `json:"tags"`
	SideData   []SideData        `json:"side_data_list"`
}

// Packet describes one stored packet. Some containers leave out either timestamp.
type Packet struct {
	Stream   int    `json:"stream_index"`
	PTS      *int64 `json:"pts"`
	DTS      *int64 `json:"dts"`
	Duration int64  `json:"duration"`
	Flags    string `json:"flags"`
	Size     int    `json:"size,string"`
	// Offset is where in the file it is stored. It is nil for one that starts within another.
	Offset *int64 `json:"pos,string"`
}

// Key reports whether decoding can start here.
func (p Packet) Key() bool { return strings.Contains(p.Flags, "K") }

// Hidden reports whether an edit list keeps the packet from being shown.
func (p Packet) Hidden() bool { return strings.Contains(p.Flags, "D") }

// Ratio is a fraction that may be unknown.
type Ratio struct{ Num, Den int64 }

// Known reports whether the ratio has a value.
func (r Ratio) Known() bool { return r.Num > 0 && r.Den > 0 }

// UnmarshalText reads "30/1" or "4:3". Anything else, such as "N/A", is unknown.
func (r *Ratio) UnmarshalText(text []byte) error {
	if _, err := fmt.Sscanf(strings.Replace(string(text), ":", "/", 1), "%d/%d", &r.Num, &r.Den); err != nil {
		*r = Ratio{}
	}
	return nil
}

// Tag returns a tag whatever the case of its name, which differs between containers.
func Tag(tags map[string]string, name string) string {
	for key, value := range tags {
		if strings.EqualFold(key, name) {
			return strings.TrimSpace(value)
		}
	}
	return ""
}
