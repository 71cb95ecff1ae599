package preset

import (
	"fmt"

	"caskfilm/export/picture"
	"caskfilm/media/avc"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/hevc"
	"caskfilm/media/nal"
)

// The encoders whose output can be cut at its key frames and joined again.
const (
	x264Encoder   = "libx264"
	x265Encoder   = "libx265"
	proResEncoder = "prores_aw"
	vp9Encoder    = "libvpx-vp9"
)

var (
	encoderCodecs = map[string]nal.Codec{x264Encoder: avc.Codec{}, x265Encoder: hevc.Codec{}}
	// BatchMuxers are the containers that their batches are written in.
	BatchMuxers = map[string]string{x264Encoder: "mp4", x265Encoder: "mp4", proResEncoder: "mov", vp9Encoder: "mp4"}
	// Paddings are the sizes of block to whose multiples each encoder can pad its pictures.
	Paddings = map[nal.Codec][]int{avc.Codec{}: {16}, hevc.Codec{}: {8, 16, 32}}
)

// InPieces reports whether a film is joined from pieces, which are cached. Any other is encoded whole.
// A piece has no place for VP9's alpha, which is a second stream.
func (p Preset) InPieces() bool {
	return BatchMuxers[p.Picture["c:v"]] != "" && !p.Whole && p.Target.PixelFormat != picture.YUVA420
}

// Codec is nil unless the pieces can be spliced with a source's frames.
func (p Preset) Codec() nal.Codec { return encoderCodecs[p.Picture["c:v"]] }

// WholeBBlocks is x264's usual partitions without those of B-frames, which OpenH264 decodes as smudges.
const WholeBBlocks = "partitions=p8x8,i8x8,i4x4"

// SourceStream is how a source is coded, as far as frames that are encoded to go between its own must match it.
type SourceStream struct {
	Shape   nal.Format
	Reorder int
}

// EncoderOptions returns the options for pictures that can be joined to each other, and to a source if there is one.
func (p Preset) EncoderOptions(model *SourceStream) ffmpeg.Options {
	options := p.Target.EncoderOptions().With(ffmpeg.Options{"chroma_sample_location": "left"})
	switch p.Picture["c:v"] {
	case x264Encoder:
		params := "stitchable=1"    // which keeps the parameter sets from depending on the pictures
		if p.Picture["qp"] != "0" { // lossless pictures have no B-frames
			params += ":" + WholeBBlocks + x264ParamsFor(model)
		}
		options = options.With(ffmpeg.Options{"forced-idr": "1", "a53cc": "0", "x264-params": params})
	case x265Encoder:
		params := "log-level=error:info=0:open-gop=0"
		if model != nil {
			padding, _ := model.Shape.Padding(Paddings[p.Codec()]...)
			params += fmt.Sprintf(":min-cu-size=%d:ctu=%d", padding, max(model.Shape.Block, 32))
		}
		options = options.With(ffmpeg.Options{"forced-idr": "1", "x265-params": params})
	}
	return options.With(p.Picture)
}

// x264ParamsFor returns the parameters with which x264 keeps as many references as a source, and reorders only if that does.
func x264ParamsFor(model *SourceStream) string {
	const defaultReferences = 4 // which is also the least that a pyramid of B-frames needs
	if model == nil || (model.Reorder > 0 && model.Shape.References == defaultReferences) {
		return ""
	}
	references := max(model.Shape.References, 1)
	params := fmt.Sprintf(":dpb-size=%d", references)
	switch {
	case references == 1:
		return params + ":bframes=0:ref=1"
	case model.Reorder == 0:
		return params + ":bframes=0"
	case references < defaultReferences:
		return params + ":b-pyramid=none"
	}
	return params
}

// FootageEncoder returns the options for video that caskfilm makes to be edited. The default preset can copy it.
func FootageEncoder() ffmpeg.Options { return All[0].EncoderOptions(nil) }
