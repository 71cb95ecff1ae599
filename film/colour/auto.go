package colour

import (
	"context"
	"image"

	"caskfilm/film/edit"
	"caskfilm/media/grading"
)

// autoCorrector gives the pieces of one take the same grade, so that it does not flicker from cut to cut.
func autoCorrector(a edit.Analysis) corrector {
	type take struct {
		frames []*image.RGBA
		correction
	}
	latest := map[string]take{}
	return func(ctx context.Context, t target) (correction, error) {
		frames, err := t.frames(ctx, a)
		if err != nil {
			return correction{}, err
		}
		source := t.clip.SourceName()
		if earlier, found := latest[source]; !found || !grading.Alike(earlier.frames, frames) {
			latest[source] = take{frames: frames, correction: correction{Grade: grading.Auto(frames)}}
		}
		return latest[source].correction, nil
	}
}
