// Package previews has the files that any app gives its monitor page: segments of a film to play, stills and waveforms.
package previews

import (
	"bytes"
	"image"
	"image/png"
	"math"

	"caskfilm/internal/fault"
	"caskfilm/internal/lists"
	"caskfilm/media/mediatime"
)

// Blob is an answer that is a file.
type Blob struct {
	mime string
	data []byte
}

// Image returns its media type and contents.
func (b Blob) Image() (mime string, data []byte) { return b.mime, b.data }

// SegmentFrames is how many frames are rendered for playing at a time.
func SegmentFrames(rate mediatime.Rate) int64 { return 4 * rate.Nominal() }

// SegmentArg names a few seconds of a film.
type SegmentArg struct {
	Number int64 `json:"number" min:"0" max:"1000000"`
}

// Within returns those seconds.
func (s SegmentArg) Within(film mediatime.Range, rate mediatime.Rate) (mediatime.Range, error) {
	frames := SegmentFrames(rate)
	span := mediatime.Span(rate.Time(s.Number*frames), rate.Time(frames)).Intersect(film)
	if span.Empty() {
		return span, fault.New(fault.OutOfRange, "the film ends before reel %d", s.Number)
	}
	return span, nil
}

// Segment is the answer for a segment that has been rendered.
func Segment(mp4 []byte) Blob { return Blob{mime: "video/mp4", data: mp4} }

// Still is the answer for a frame. It is lossless, and at any size, since only a person sees it.
func Still(frame image.Image) (Blob, error) {
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	err := encoder.Encode(&file, frame)
	return Blob{mime: "image/png", data: file.Bytes()}, err
}

// Waveform has a height from 0 to 255 for each of a file's levels. It is never empty.
func Waveform(levels []float32) Blob {
	heights := lists.Map(levels, func(level float32) byte { return byte(255 * WaveHeight(float64(level))) })
	return Blob{mime: "application/octet-stream", data: append(heights, 0)}
}

// WaveHeight maps a level in dB to a height from 0 to 1.
func WaveHeight(level float64) float64 {
	const depth = 54 // dB
	return math.Pow(min(max(1+level/depth, 0), 1), 1.5)
}
