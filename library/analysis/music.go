package analysis

import (
	"context"
	"strconv"

	"caskfilm/library/decode"
	"caskfilm/media/music"
)

// Music returns the features of a file's sound, from which its beats and bars are worked out.
func (r Run) Music(ctx context.Context, source *decode.Source) (*music.Features, error) {
	features, err := Cached(r, "music", func() (music.Features, error) {
		extractor := music.NewExtractor()
		err := r.EachSample(ctx, source, music.SampleRate, func(left, right float32) { extractor.Add(left + right) })
		return extractor.Features, err
	}, source)
	return &features, err
}

// Beats finds a file's tempo, beats and bars. With perBar at 0 it works out how many beats a bar has.
func (r Run) Beats(ctx context.Context, source *decode.Source, perBar int) (music.Beats, error) {
	return Cached(r, "beats in "+strconv.Itoa(perBar), func() (music.Beats, error) {
		features, err := r.Music(ctx, source)
		if err != nil {
			return music.Beats{}, err
		}
		return features.Beats(perBar), nil
	}, source)
}
