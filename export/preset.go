package export

import (
	"fmt"
	"maps"
	"slices"

	"caskfilm/internal/avc"
	"caskfilm/internal/fault"
	"caskfilm/internal/ffmpeg"
)

// PresetName names a way of encoding.
type PresetName string

// Preset is how a film is encoded. All presets make H.264 in an MP4, as limited-range BT.709 yuv420p.
type Preset struct {
	Name PresetName
	// CopyLimit is the most bits a pixel that a source may have and still be copied. At 0 nothing is.
	CopyLimit float64
	// TypicalBits is the bits a pixel that encoded frames usually take, for estimates.
	TypicalBits float64
	// Lossless pictures have a profile of their own, so they cannot be fitted to a source's.
	Lossless       bool
	Picture, Sound ffmpeg.Options
}

// DefaultPreset is for posting.
const DefaultPreset PresetName = "web"

var presets = map[PresetName]Preset{
	DefaultPreset: {
		CopyLimit: 0.3, TypicalBits: 0.1,
		Picture: ffmpeg.Options{"preset": "veryfast", "crf": "20"},
		// The usual coder can overshoot by several dB in a loud first frame.
		Sound: ffmpeg.Options{"c:a": "aac", "b:a": "192k", "aac_coder": "fast"},
	},
	"lossless": {
		Lossless: true, TypicalBits: 3,
		Picture: ffmpeg.Options{"preset": "ultrafast", "qp": "0"},
		Sound:   ffmpeg.Options{"c:a": "alac", "sample_fmt": "s32p"},
	},
}

// PresetNames lists them all.
func PresetNames() []PresetName { return slices.Sorted(maps.Keys(presets)) }

// FindPreset returns the preset with a name, or the default for none.
func FindPreset(name PresetName) (Preset, error) {
	if name == "" {
		name = DefaultPreset
	}
	preset, ok := presets[name]
	if !ok {
		return preset, fault.New(fault.InvalidArgument, "there is no preset %q; use one of %v", name, PresetNames())
	}
	preset.Name = name
	return preset, nil
}

const pictureEncoder = "libx264"

var reorderParams = []string{"bframes=0", "b-pyramid=none", "b-pyramid=normal"}

// WholeBBlocks is x264's usual partitions without those of B-frames, which OpenH264 decodes as smudges.
const WholeBBlocks = "partitions=p8x8,i8x8,i4x4"

// encoder returns the options for pictures that can be joined to each other, and to a source that they fit.
func (p Preset) encoder(fit avc.Fit) ffmpeg.Options {
	options := ffmpeg.Options{
		"c:v": pictureEncoder, "pix_fmt": "yuv420p", "forced-idr": "1", "a53cc": "0",
		"color_range": "tv", "colorspace": "bt709", "color_primaries": "bt709", "color_trc": "bt709", "chroma_sample_location": "left",
		// Stitchable keeps the parameter sets from depending on the pictures.
		"x264-params": fmt.Sprintf("stitchable=1:sps-id=%d", fit.SetID),
	}
	if !p.Lossless {
		options["profile:v"] = string(fit.Profile)
		options["x264-params"] += ":" + reorderParams[fit.Reorder] + ":" + WholeBBlocks
	}
	maps.Copy(options, p.Picture)
	return options
}

// Encoders lists those of ffmpeg that the presets need.
func Encoders() []string {
	names := []string{pictureEncoder}
	for _, name := range PresetNames() {
		names = append(names, presets[name].Sound["c:a"])
	}
	return names
}
