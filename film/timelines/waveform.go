package timelines

import (
	"context"
	"fmt"

	"caskfilm/common/previews"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library/analysis"
	"caskfilm/media/mediatime"
)

// levelsResult is the levels of some files. As a job's result it is empty: they are in the cache by then.
type levelsResult struct{ levels map[id.Asset][]float32 }

// MeasureLevels returns the levels that files' waveforms are drawn from. It leaves out Flow projects, files that are offline,
// and all of them, with a warning, if the work outlasts the call.
func MeasureLevels(ctx context.Context, c edit.Call, v edit.View, assets []id.Asset) (map[id.Asset][]float32, []string, error) {
	found, job, err := edit.RunAnalysis(ctx, c, v, assets, func(ctx context.Context, s edit.Analysis) (levelsResult, error) {
		found := levelsResult{map[id.Asset][]float32{}}
		for _, asset := range assets {
			if _, known := found.levels[asset]; known {
				continue
			}
			if stored, _ := v.Assets.Get(asset); stored.Media.Linked != nil {
				continue
			}
			source, err := s.SourceOf(ctx, asset)
			if err == nil {
				found.levels[asset], err = s.Levels(ctx, source)
			}
			if err != nil && !fault.Is(err, fault.Offline) {
				return found, err
			}
		}
		return found, nil
	})
	var warnings []string
	if job != "" {
		warnings = []string{fmt.Sprintf("The waveforms are still being worked out, as %s; look again when that is done.", job)}
	}
	return found.levels, warnings, err
}

// Waveform returns a waveform's height, from 0 to 1, between two places. Source says what is heard between them.
func Waveform(levels []float32, gain float64, source func(from, to float64) mediatime.Range) func(from, to float64) float64 {
	return func(from, to float64) float64 {
		return previews.WaveHeight(float64(analysis.PeakLevel(levels, source(from, to))) + gain)
	}
}
