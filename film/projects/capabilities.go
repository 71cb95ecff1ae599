package projects

import (
	"context"
	"maps"
	"slices"

	"caskfilm/captions/recognise"
	"caskfilm/common/projects"
	"caskfilm/export/preset"
	"caskfilm/film"
	"caskfilm/film/edit"
	"caskfilm/film/generate"
	"caskfilm/generation"
	"caskfilm/internal/fault"
	"caskfilm/internal/home"
	"caskfilm/library"
	"caskfilm/media/draw"
	"caskfilm/media/gltf"
	"caskfilm/media/mediatime"
	"caskfilm/scenes"
	"caskfilm/timeline"
)

// Capabilities is what this engine can do.
type Capabilities struct {
	projects.Build
	// Recognisers starts with the one on this machine that is used by default, and goes on with the hosted ones.
	Recognisers []string `json:"recognisers,omitempty"`
	// Providers are those of generation that have their keys, or are installed.
	Providers []generation.ProviderID `json:"providers,omitempty"`
	Limits    Limits                  `json:"limits"`
	Missing   []fault.Missing         `json:"missing,omitempty"`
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

// ReadCapabilities asks ffmpeg, the providers and the recognisers what they have.
func ReadCapabilities(ctx context.Context, c edit.Call) (Capabilities, error) {
	build, missing, err := projects.ReadBuild(ctx, film.Format.Version(), preset.All)
	if err != nil {
		return Capabilities{}, err
	}
	can := Capabilities{Build: build, Limits: limits}
	can.Providers, can.Missing = generate.Service(c).Providers(ctx)
	can.Missing = append(can.Missing, missing...)
	if build.FFmpeg != nil {
		can.addRecognisers(ctx, c.Home)
	}
	return can, nil
}

func (can *Capabilities) addMissing(what, how string) {
	can.Missing = append(can.Missing, fault.Missing{What: what, How: how})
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
