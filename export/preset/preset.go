// Package preset says how a film is encoded: the presets, their kinds of file, and the options for their encoders.
package preset

import (
	"cmp"
	"slices"

	"caskfilm/export/picture"
	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/media/effect"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

// The muxers whose frames need filters of their own.
const (
	FramesMuxer = "image2"
	GIFMuxer    = "gif"
)

// Name names a way of encoding.
type Name string

// Preset is how a film is encoded.
type Preset struct {
	Name Name
	Does string
	// Files are the kinds that it can write. The first is the usual one.
	Files []File
	// Picture is nil where there is only sound.
	Picture ffmpeg.Options
	Target  picture.Target
	// Follows changes the picture and the target to suit the film. AsHEVC is the picture where the film's codec is that.
	Follows Follows
	AsHEVC  ffmpeg.Options
	// ShorterSide is the most pixels that the picture's has, or 0 for any number.
	ShorterSide int
	// Loudness is what the mix is brought to in LUFS, or 0 to leave it.
	Loudness float64
	// CopyLimit is the most bits a pixel that a source may have and still be copied. At 0 nothing is.
	CopyLimit float64
	// NoCopy says why nothing is copied whatever the limit, if nothing is.
	NoCopy string
	// TypicalBits is the bits a pixel that encoded frames usually take.
	TypicalBits float64
	// Hardware asks for a hardware encoder, if one works.
	Hardware bool
	// MaxBytes is the most that the file may take, or 0 for any size.
	MaxBytes int64 `json:",omitempty"`

	// Whole means that the film is encoded in one go, though it could be in pieces. It is no part of a cache key.
	Whole bool `json:"-"`
}

func mp4With(sound ffmpeg.Options) []File {
	return []File{{Ending: ".mp4", Muxer: "mp4", Sound: sound, Text: "mov_text"}}
}

// aac avoids the usual coder, which can overshoot by several dB in a loud first frame.
func aac(rate string) ffmpeg.Options {
	return ffmpeg.Options{"c:a": "aac", "b:a": rate, "aac_coder": "fast"}
}

func x264(speed, crf string) ffmpeg.Options {
	return ffmpeg.Options{"c:v": x264Encoder, "preset": speed, "crf": crf}
}

var pcm = ffmpeg.Options{"c:a": "pcm_s24le"}

func x265(crf string) ffmpeg.Options {
	return ffmpeg.Options{"c:v": x265Encoder, "preset": "veryfast", "crf": crf, "tag:v": "hvc1"}
}

// Original is the preset that delivers a film as it was shot.
const Original Name = "original"

// anyBitRate is more bits a pixel than any source has.
const anyBitRate = 1e6

// All lists the presets. The first is the default.
var All = []Preset{
	{
		Name: "web", Does: "H.264 for posting. Untouched footage is copied.", Files: mp4With(aac("192k")),
		Picture: x264("veryfast", "20"), Target: picture.Delivery, CopyLimit: 0.3, TypicalBits: 0.1,
	},
	{
		Name: "web-small", Does: "H.264 of at most 720p, for mail and chat.", Files: mp4With(aac("96k")),
		Picture: x264("faster", "27"), Target: picture.Delivery, ShorterSide: 720, CopyLimit: 0.04, TypicalBits: 0.04,
	},
	{
		Name: "social", Does: "Like web, brought to -14 LUFS with peaks under -1 dBTP.", Files: mp4With(aac("192k")),
		Picture: x264("veryfast", "20"), Target: picture.Delivery, Loudness: -14, CopyLimit: 0.3, TypicalBits: 0.1,
	},
	{
		Name: Original, Files: mp4With(aac("192k")),
		Does: "As it was shot: the main footage's codec, HDR and rotation, with untouched frames copied. " +
			"The quickest and truest for cuts of phone or camera footage; larger than web, and not every player takes it.",
		Picture: x264("veryfast", "18"), AsHEVC: x265("20"), Target: picture.Delivery,
		Follows: FollowsAll, CopyLimit: anyBitRate, TypicalBits: 0.13,
	},
	{
		Name: "draft", Does: "Rough H.264 of at most 360p, to watch soon.", Files: mp4With(aac("128k")),
		Picture: x264("superfast", "28"), Target: picture.Delivery, ShorterSide: 360, CopyLimit: 0.3, TypicalBits: 0.08,
	},
	{
		Name: "hevc", Does: "H.265, for smaller files at the cost of a slower export.", Files: mp4With(aac("192k")),
		Picture: x265("22"), Target: picture.Delivery, TypicalBits: 0.05,
	},
	{
		Name: "master", Does: "10-bit ProRes 422 HQ with PCM, for further editing. An HDR film stays HDR.",
		Files:   []File{{Ending: ".mov", Muxer: "mov", Sound: pcm, Text: "mov_text"}},
		Picture: ffmpeg.Options{"c:v": proResEncoder, "profile:v": "3", "vendor": "apl0"},
		Target:  picture.Target{PixelFormat: picture.YUV422Deep, Colour: library.DeliveryColour}, Follows: FollowsHDR, TypicalBits: 3.5,
	},
	{
		Name: "webm", Does: "VP9 with Opus.",
		Files:   []File{{Ending: ".webm", Muxer: "webm", Sound: ffmpeg.Options{"c:a": "libopus", "b:a": "128k"}, Text: "copy"}},
		Picture: ffmpeg.Options{"c:v": vp9Encoder, "crf": "30", "b:v": "0", "cpu-used": "5", "row-mt": "1", "g": "120"},
		Target:  picture.Delivery, TypicalBits: 0.06,
	},
	{
		Name: "gif", Does: "A silent loop of at most 270p and 50 fps.", Files: []File{{Ending: ".gif", Muxer: GIFMuxer}},
		Picture: ffmpeg.Options{"c:v": "gif"}, Target: picture.Delivery, ShorterSide: 270, TypicalBits: 2,
	},
	{Name: "audio", Does: "The mix alone.", Files: []File{
		{Ending: ".wav", Muxer: "wav", Sound: ffmpeg.Options{"c:a": "pcm_s24le", "rf64": "auto"}},
		{Ending: ".mp3", Muxer: "mp3", Sound: ffmpeg.Options{"c:a": "libmp3lame", "b:a": "192k"}},
		{Ending: ".m4a", Muxer: "ipod", Sound: aac("192k")},
	}},
	{
		Name: "frames", Does: "A folder of numbered PNG files.", Files: []File{{Muxer: FramesMuxer}},
		Picture: ffmpeg.Options{"c:v": "png", "compression_level": "3"}, Target: picture.Delivery, TypicalBits: 10,
	},
	{
		Name: "lossless", Does: "H.264 at QP 0 with ALAC, for checking pixels. Few players take it.",
		Files:   mp4With(ffmpeg.Options{"c:a": "alac", "sample_fmt": "s32p"}),
		Picture: ffmpeg.Options{"c:v": x264Encoder, "preset": "ultrafast", "qp": "0"}, Target: picture.Delivery, TypicalBits: 3,
	},
}

// Names lists those of the presets.
func Names() []Name { return NamesOf(All) }

// NamesOf lists those of some presets.
func NamesOf(presets []Preset) (names []Name) {
	for _, preset := range presets {
		names = append(names, preset.Name)
	}
	return names
}

// Find returns the preset with a name, or the default for none.
func Find(name Name) (Preset, error) {
	i := slices.Index(Names(), cmp.Or(name, All[0].Name))
	if i < 0 {
		return Preset{}, fault.Invalid("there is no preset %q; use one of %v", name, Names())
	}
	return All[i], nil
}

// Extensions lists those of the files that the preset can write.
func (p Preset) Extensions() (endings []string) {
	for _, file := range p.Files {
		endings = append(endings, file.Ending)
	}
	return endings
}

// MediaTypes lists what of a film the preset needs.
func (p Preset) MediaTypes() (types []effect.MediaType) {
	if p.Picture != nil {
		types = append(types, effect.Picture)
	}
	if p.Files[0].Sound != nil {
		types = append(types, effect.Sound)
	}
	return types
}

// Encoders lists those of ffmpeg that the preset needs.
func (p Preset) Encoders() []string {
	names := []string{p.Picture["c:v"], p.AsHEVC["c:v"]}
	for _, file := range p.Files {
		names = append(names, file.Sound["c:a"])
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// MissingEncoders returns those that the preset needs and a build of ffmpeg lacks.
func (p Preset) MissingEncoders(built []string) []string {
	return slices.DeleteFunc(p.Encoders(), func(name string) bool { return slices.Contains(built, name) })
}

// TypicalBytes estimates the size of some encoded frames.
func (p Preset) TypicalBytes(format mediatime.Format, frames int) int64 {
	return int64(float64(frames) * float64(format.Width*format.Height) * p.TypicalBits / 8)
}
