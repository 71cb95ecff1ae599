package preset

import (
	"path/filepath"
	"slices"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/speech"
)

// quickTimeCodes are those languages that ffmpeg's table for QuickTime knows by other than their usual codes.
var quickTimeCodes = map[string]string{"deu": "ger", "nld": "dut", "ell": "gre", "isl": "ice", "zho": "chi"}

// LanguageCode returns the code by which this kind of file names a language.
func (f File) LanguageCode(language speech.Language) string {
	if old := quickTimeCodes[language.ISO3()]; old != "" && f.Muxer == "mov" {
		return old
	}
	return language.ISO3()
}

// MuxOptions returns the options with which ffmpeg writes this kind of file.
func (f File) MuxOptions() ffmpeg.Options {
	if slices.Contains([]string{"mp4", "mov", "ipod"}, f.Muxer) {
		return ffmpeg.Options{"f": f.Muxer, "movflags": "+faststart"}
	}
	return ffmpeg.Options{"f": f.Muxer}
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

// SoundMuxer is the container in which its sound is cached. PCM has no place in an MP4.
func (f File) SoundMuxer() string {
	if f.Muxer == "mov" {
		return "mov"
	}
	return "mp4"
}

// LossySound reports whether its sound can overshoot when it is decoded.
func (f File) LossySound() bool {
	return slices.Contains([]string{"aac", "libopus", "libmp3lame"}, f.Sound["c:a"])
}

// FileFor returns the kind that a path's ending asks for, or without a path the usual one.
func (p Preset) FileFor(path string) (File, error) {
	ending := strings.ToLower(filepath.Ext(path))
	i := slices.Index(p.Extensions(), ending)
	if i >= 0 || path == "" || p.Files[0].IsFolder() && ending != ".png" && namesFor(ending) == nil {
		return p.Files[max(i, 0)], nil
	}
	wanted, others := "must end in "+strings.Join(p.Extensions(), " or "), ""
	if p.Files[0].IsFolder() {
		wanted = "must name a folder"
	}
	if names := namesFor(ending); names != nil {
		others = "; for " + ending + ", use the preset " + strings.Join(names, " or ")
	}
	return File{}, fault.Invalid("%s %s for the %s preset%s", path, wanted, p.Name, others)
}

// IsFolder reports whether it is a folder of frames.
func (f File) IsFolder() bool { return f.Ending == "" }

// namesFor names the presets that write files with an ending.
func namesFor(ending string) (names []string) {
	for _, preset := range All {
		if ending != "" && slices.Contains(preset.Extensions(), ending) {
			names = append(names, string(preset.Name))
		}
	}
	return names
}
