package projects

import (
	"context"
	"maps"
	"slices"

	"caskfilm/captions/recognise"
	"caskfilm/export/preset"
	"caskfilm/film"
	"caskfilm/film/edit"
	"caskfilm/film/exports"
	"caskfilm/film/generate"
	"caskfilm/generation"
	"caskfilm/internal/home"
	"caskfilm/internal/release"
	"caskfilm/library"
	"caskfilm/library/probe"
	"caskfilm/media/draw"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/gltf"
	"caskfilm/media/mediatime"
	"caskfilm/scenes"
	"caskfilm/timeline"
)

// Capabilities is what this engine can do.
type Capabilities struct {
	Version       string               `json:"version"`
	FormatVersion int                  `json:"project_format_version"`
	FFmpeg        *ffmpeg.Installation `json:"ffmpeg,omitempty"`
	Encoders      []string             `json:"encoders"`
	Presets       []preset.Name        `json:"presets"`
	// Recognisers starts with the one on this machine that is used by default, and goes on with the hosted ones.
	Recognisers []string `json:"recognisers,omitempty"`
	// Providers are those of generation that have their keys, or are installed.
	Providers []generation.ProviderID `json:"providers,omitempty"`
	Limits    Limits                  `json:"limits"`
	Missing   []generate.Missing      `json:"missing,omitempty"`
}

// Limits are past what users bring. Input beyond them is refused.
type Limits struct {
	TimelineSeconds edit.Seconds `json:"timeline_seconds"`
	TimelineSide    int          `json:"timeline_pixels_a_side"`
	TimelineFPS     int          `json:"timeline_fps"`
	Tracks          int          `json:"tracks"`
	MediaSeconds    edit.Seconds `json:"media_seconds"`
	MediaSide       int          `json:"media_pixels_a_side"`
	MediaPixels     int          `json:"media_pixels"`
	ImportFiles     int          `json:"files_in_one_import"`
	LookSide        int          `json:"look_pixels_a_side"`
	SceneProps      int          `json:"props_in_a_scene"`
	ModelTriangles  int          `json:"triangles_in_a_model"`
	TextureSide     int          `json:"texture_pixels_a_side"`
}

var limits = Limits{
	TimelineSeconds: edit.Seconds(timeline.MaxLength),
	TimelineSide:    mediatime.MaxSide,
	TimelineFPS:     mediatime.MaxFPS,
	Tracks:          timeline.MaxTracks,
	MediaSeconds:    edit.Seconds(library.MaxDuration),
	MediaSide:       library.MaxSide,
	MediaPixels:     library.MaxPixels,
	ImportFiles:     library.MaxImport,
	LookSide:        draw.MaxSide,
	SceneProps:      scenes.MaxProps,
	ModelTriangles:  gltf.MaxTriangles,
	TextureSide:     gltf.MaxTextureSide,
}

// ReadCapabilities asks ffmpeg what it has. A missing ffmpeg is an answer, not a failure.
func ReadCapabilities(ctx context.Context, c edit.Call) (Capabilities, error) {
	can := Capabilities{
		Version: release.Version, FormatVersion: film.Format.Version(), Encoders: []string{}, Presets: preset.Names(), Limits: limits,
	}
	can.Providers, can.Missing = generate.Providers(ctx, c)
	tool, err := ffmpeg.Find(ctx)
	if err != nil {
		can.addMissing("ffmpeg", err.Error())
		return can, nil
	}
	can.FFmpeg = &tool
	built, err := ffmpeg.Encoders(ctx)
	if err != nil {
		return can, err
	}
	for _, preset := range preset.All {
		if lacking := preset.MissingEncoders(built); len(lacking) > 0 {
			can.addMissing("the "+string(preset.Name)+" preset", exports.MissingEncodersProblem(lacking))
		} else {
			can.Encoders = slices.Compact(slices.Sorted(slices.Values(append(can.Encoders, preset.Encoders()...))))
		}
	}
	for _, helper := range probe.Helpers {
		if _, err := helper.Locate(ctx); err != nil {
			can.addMissing(helper.Program, err.Error())
		}
	}
	can.addRecognisers(ctx, c.Home)
	return can, nil
}

func (can *Capabilities) addMissing(what, how string) {
	can.Missing = append(can.Missing, generate.Missing{What: what, How: how})
}

func (can *Capabilities) addRecognisers(ctx context.Context, user home.Home) {
	if _, err := recognise.FindWhisper(ctx, user); err != nil {
		can.addMissing("whisper.cpp with a model", err.Error())
	}
	if best, err := recognise.Choose(ctx, user, ""); err == nil {
		can.Recognisers = append(can.Recognisers, best.Info().Name)
	}
	settings, _ := user.Settings().Read() // the engine would not have started with settings that cannot be read
	for _, name := range slices.Sorted(maps.Keys(settings.Recognisers)) {
		hosted := recognise.Hosted{Name: name, Recogniser: settings.Recognisers[name], Keys: user.Keys()}
		_, err := hosted.Rate()
		if err == nil {
			err = hosted.Service().Ready()
		}
		if err != nil {
			can.addMissing("the recogniser "+name, err.Error())
		} else {
			can.Recognisers = append(can.Recognisers, name)
		}
	}
}
