package export

import (
	"cmp"
	"fmt"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/media/avc"
	"caskfilm/media/effect"
	"caskfilm/media/ffmpeg"
)

// PresetName names a way of encoding.
type PresetName string

// Preset is how a film is encoded.
type Preset struct {
	Name PresetName
	Does string
	// Files are the kinds that it can write. The first is the usual one.
	Files []File
	// Picture is nil where there is only sound.
	Picture ffmpeg.Options
	// ShorterSide is the most pixels that the picture's has, or 0 for any number.
	ShorterSide int
	// Loudness is what the mix is brought to in LUFS, or 0 to leave it.
	Loudness float64
	// CopyLimit is the most bits a pixel that a source may have and still be copied. At 0 nothing is.
	CopyLimit float64
	// TypicalBits is the bits a pixel that encoded frames usually take.
	TypicalBits float64
	// Hardware asks for a hardware encoder, if one works.
	Hardware bool
}

// File is a kind of file.
type File struct {
	// Ending is empty for a folder of frames.
	Ending string
	Muxer  string
	// Sound is nil where there is none, and Text is what soft captions are turned into from WebVTT, if it can have them.
	Sound ffmpeg.Options
	Text  string
}

func mp4With(sound ffmpeg.Options) []File { return []File{{".mp4", "mp4", sound, "mov_text"}} }

// aac avoids the usual coder, which can overshoot by several dB in a loud first frame.
func aac(rate string) ffmpeg.Options {
	return ffmpeg.Options{"c:a": "aac", "b:a": rate, "aac_coder": "fast"}
}

func x264(speed, crf string) ffmpeg.Options {
	return ffmpeg.Options{"c:v": splicedEncoder, "preset": speed, "crf": crf}
}

var pcm = ffmpeg.Options{"c:a": "pcm_s24le"}

// Presets lists them all. The first is the default.
var Presets = []Preset{
	{Name: "web", Does: "H.264 for posting. Untouched footage is copied.", Files: mp4With(aac("192k")), Picture: x264("veryfast", "20"), CopyLimit: 0.3, TypicalBits: 0.1},
	{
		Name: "web-small", Does: "H.264 of at most 720p, for mail and chat.",
		Files: mp4With(aac("96k")), Picture: x264("faster", "27"), ShorterSide: 720, CopyLimit: 0.04, TypicalBits: 0.04,
	},
	{
		Name: "social", Does: "Like web, brought to -14 LUFS with peaks under -1 dBTP.",
		Files: mp4With(aac("192k")), Picture: x264("veryfast", "20"), Loudness: -14, CopyLimit: 0.3, TypicalBits: 0.1,
	},
	{
		Name: "draft", Does: "Rough H.264 of at most 360p, to watch soon.",
		Files: mp4With(aac("128k")), Picture: x264("superfast", "28"), ShorterSide: 360, CopyLimit: 0.3, TypicalBits: 0.08,
	},
	{
		Name: "hevc", Does: "H.265, for smaller files at the cost of a slower export.", Files: mp4With(aac("192k")), TypicalBits: 0.05,
		Picture: ffmpeg.Options{"c:v": "libx265", "preset": "veryfast", "crf": "22", "tag:v": "hvc1", "x265-params": "log-level=error"},
	},
	{
		Name: "master", Does: "ProRes 422 HQ with PCM, for further editing.", Files: []File{{".mov", "mov", pcm, "mov_text"}}, TypicalBits: 3.5,
		Picture: ffmpeg.Options{"c:v": "prores_aw", "profile:v": "3", "vendor": "apl0", "pix_fmt": "yuv422p10le"},
	},
	{
		Name: "webm", Does: "VP9 with Opus.", Files: []File{{".webm", "webm", ffmpeg.Options{"c:a": "libopus", "b:a": "128k"}, "copy"}}, TypicalBits: 0.06,
		Picture: ffmpeg.Options{"c:v": "libvpx-vp9", "crf": "30", "b:v": "0", "cpu-used": "5", "row-mt": "1", "g": "120"},
	},
	{Name: "gif", Does: "A silent loop of at most 270p and 50 fps.", Files: []File{{Ending: ".gif", Muxer: gifMuxer}}, Picture: ffmpeg.Options{"c:v": "gif"}, ShorterSide: 270, TypicalBits: 2},
	{Name: "audio", Does: "The mix alone.", Files: []File{
		{".wav", "wav", ffmpeg.Options{"c:a": "pcm_s24le", "rf64": "auto"}, ""}, {".mp3", "mp3", ffmpeg.Options{"c:a": "libmp3lame", "b:a": "192k"}, ""}, {".m4a", "ipod", aac("192k"), ""},
	}},
	{Name: "frames", Does: "A folder of numbered PNG files.", Files: []File{{Muxer: framesMuxer}}, Picture: ffmpeg.Options{"c:v": "png", "compression_level": "3"}, TypicalBits: 10},
	{
		Name: "lossless", Does: "H.264 at QP 0 with ALAC, for checking pixels. Few players take it.", TypicalBits: 3,
		Files: mp4With(ffmpeg.Options{"c:a": "alac", "sample_fmt": "s32p"}), Picture: ffmpeg.Options{"c:v": splicedEncoder, "preset": "ultrafast", "qp": "0"},
	},
}

// PresetNames lists their names.
func PresetNames() (names []PresetName) {
	for _, preset := range Presets {
		names = append(names, preset.Name)
	}
	return names
}

// FindPreset returns the preset with a name, or the default for none.
func FindPreset(name PresetName) (Preset, error) {
	i := slices.Index(PresetNames(), cmp.Or(name, Presets[0].Name))
	if i < 0 {
		return Preset{}, fault.New(fault.InvalidArgument, "there is no preset %q; use one of %v", name, PresetNames())
	}
	return Presets[i], nil
}

// Endings lists those of the files that the preset can write.
func (p Preset) Endings() (endings []string) {
	for _, file := range p.Files {
		endings = append(endings, file.Ending)
	}
	return endings
}

// Senses lists what of a film the preset needs.
func (p Preset) Senses() (senses []effect.Sense) {
	if p.Picture != nil {
		senses = append(senses, effect.Picture)
	}
	if p.Files[0].Sound != nil {
		senses = append(senses, effect.Sound)
	}
	return senses
}

const splicedEncoder = "libx264"

// spliced reports whether a film is joined from pieces, which can be copied and cached. Any other is encoded whole.
func (p Preset) spliced() bool { return p.Picture["c:v"] == splicedEncoder }

var reorderParams = []string{"bframes=0", "b-pyramid=none", "b-pyramid=normal"}

// WholeBBlocks is x264's usual partitions without those of B-frames, which OpenH264 decodes as smudges.
const WholeBBlocks = "partitions=p8x8,i8x8,i4x4"

var deliveryTags = ffmpeg.Options{"color_range": "tv", "colorspace": "bt709", "color_primaries": "bt709", "color_trc": "bt709", "chroma_sample_location": "left"}

// encoder returns the options for pictures that can be joined to each other, and to a source that they fit.
func (p Preset) encoder(fit avc.Fit) ffmpeg.Options {
	// Stitchable keeps the parameter sets from depending on the pictures.
	options := deliveryTags.With(ffmpeg.Options{"pix_fmt": "yuv420p", "forced-idr": "1", "a53cc": "0", "x264-params": fmt.Sprintf("stitchable=1:sps-id=%d", fit.SetID)})
	if p.Picture["qp"] != "0" { // lossless pictures have a profile of their own
		options["profile:v"] = string(fit.Profile)
		options["x264-params"] += ":" + reorderParams[fit.Reorder] + ":" + WholeBBlocks
	}
	return options.With(p.Picture)
}

// Encoders lists those of ffmpeg that the preset needs.
func (p Preset) Encoders() []string {
	names := []string{p.Picture["c:v"]}
	for _, file := range p.Files {
		names = append(names, file.Sound["c:a"])
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// Lacks returns those of them that are not among some.
func (p Preset) Lacks(built []string) []string {
	return slices.DeleteFunc(p.Encoders(), func(name string) bool { return slices.Contains(built, name) })
}

// FootageEncoder returns the options for video that caskfilm makes to be edited. The default preset can copy it.
func FootageEncoder() ffmpeg.Options { return Presets[0].encoder(avc.DefaultFit) }
