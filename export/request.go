package export

import (
	"context"

	"caskfilm/export/destination"
	"caskfilm/export/preset"
	"caskfilm/internal/cache"
	"caskfilm/media/ffmpeg"
)

// Request is an export to make.
type Request struct {
	Composition
	Preset preset.Preset
	destination.Destination
}

// Check refuses a destination that the film cannot or must not be written to.
func (r Request) Check() error {
	var sidecars []string
	for _, track := range r.Sidecars {
		sidecars = append(sidecars, track.Suffix)
	}
	return r.CheckFilm(r.Preset, sidecars)
}

// CheckAgain is Check for the moment before a film takes its name. A long export gives time to put something there, or to import it.
func (r Request) CheckAgain() (err error) {
	if r.Destination, err = r.Refreshed(); err != nil {
		return err
	}
	return r.Check()
}

// Identity names what an export would hold, wherever it went. It changes whenever the film, its media, the encoding or ffmpeg does.
func (e *Exporter) Identity(ctx context.Context, request Request) (cache.Key, error) {
	if request.Lottie != nil {
		return cache.KeyOf(request.Lottie), nil
	}
	tool, err := ffmpeg.Find(ctx)
	if err != nil {
		return "", err
	}
	plan, err := e.Plan(ctx, request)
	if err != nil {
		return "", err
	}
	return cache.KeyOf(plan.keys(tool.Build), plan.soundKey(tool.Build), plan.Preset, plan.File, plan.Texts), nil
}
