package exports

import (
	"context"
	"strings"

	"caskfilm/export/preset"
	"caskfilm/media/ffmpeg"
)

// Presets are the ways to export.
type Presets struct {
	Presets []Preset `json:"presets"`
}

// Preset is one of them.
type Preset struct {
	Name preset.Name `json:"name"`
	Does string      `json:"does"`
	// Endings is empty for one that makes a folder.
	Endings  []string `json:"endings"`
	Encoders []string `json:"encoders"`
	Problem  string   `json:"problem,omitempty"`
}

// ListPresets says of each preset whether this machine's ffmpeg can make it.
func ListPresets(ctx context.Context, presets []preset.Preset) (list Presets, err error) {
	built, err := ffmpeg.Encoders(ctx)
	for _, preset := range presets {
		shown := Preset{
			Name:     preset.Name,
			Does:     preset.Does,
			Endings:  strings.Fields(strings.Join(preset.Extensions(), " ")),
			Encoders: preset.Encoders(),
		}
		if lacking := preset.MissingEncoders(built); len(lacking) > 0 {
			shown.Problem = ffmpeg.LacksEncoders(lacking)
		}
		list.Presets = append(list.Presets, shown)
	}
	return list, err
}
