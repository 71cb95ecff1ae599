package projects

import (
	"context"
	"slices"

	"caskfilm/export/preset"
	"caskfilm/internal/fault"
	"caskfilm/internal/release"
	"caskfilm/library/probe"
	"caskfilm/media/ffmpeg"
)

// Build is the app's version, and what it can encode on this machine.
type Build struct {
	Version       string               `json:"version"`
	FormatVersion int                  `json:"project_format_version"`
	FFmpeg        *ffmpeg.Installation `json:"ffmpeg,omitempty"`
	Encoders      []string             `json:"encoders"`
	Presets       []preset.Name        `json:"presets"`
}

// ReadBuild asks ffmpeg what it has, and lists the programs and encoders that are missing. No ffmpeg is an answer, not a failure.
func ReadBuild(ctx context.Context, formatVersion int, presets []preset.Preset) (build Build, missing []fault.Missing, err error) {
	build = Build{Version: release.Version, FormatVersion: formatVersion, Encoders: []string{}, Presets: preset.NamesOf(presets)}
	tool, err := ffmpeg.Find(ctx)
	if err != nil {
		return build, []fault.Missing{{What: "ffmpeg", How: err.Error()}}, nil
	}
	build.FFmpeg = &tool
	built, err := ffmpeg.Encoders(ctx)
	if err != nil {
		return build, nil, err
	}
	for _, p := range presets {
		if lacking := p.MissingEncoders(built); len(lacking) > 0 {
			missing = append(missing, fault.Missing{What: "the " + string(p.Name) + " preset", How: ffmpeg.LacksEncoders(lacking)})
		} else {
			build.Encoders = slices.Compact(slices.Sorted(slices.Values(append(build.Encoders, p.Encoders()...))))
		}
	}
	for _, helper := range probe.Helpers {
		if _, err := helper.Locate(ctx); err != nil {
			missing = append(missing, fault.Missing{What: helper.Program, How: err.Error()})
		}
	}
	return build, missing, nil
}
