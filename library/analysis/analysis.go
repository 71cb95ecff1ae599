// Package analysis finds what an editor listens and looks for in a file: silences, shots, beats and sync.
// Media is streamed, so memory grows only with the findings, and they are cached under the file's fingerprint.
package analysis

import (
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/library/decode"
	"caskfilm/media/ffmpeg"
)

// version changes whenever an analysis would give another answer. It is in every cache key.
const version = 3

// Run is where an analysis keeps its results, and whom it tells of its progress.
type Run struct {
	Cache *cache.Cache
	// Progress is told how far the work has come, from 0 to 1.
	Progress func(fraction float64)
}

// Cached keeps what is found in some files.
func Cached[T any](r Run, what string, compute func() (T, error), sources ...*decode.Source) (T, error) {
	keys := []decode.SourceID{}
	for _, source := range sources {
		keys = append(keys, source.ID)
	}
	return cache.Memo(r.Cache, cache.KeyOf(what, version, keys), func() (T, error) { return ffmpeg.RetryOnStall(compute) })
}

// Part returns a run whose progress counts for only a part of this one's.
func (r Run) Part(from, to float64) Run {
	whole := r.Progress
	r.Progress = func(fraction float64) { whole(from + fraction*(to-from)) }
	return r
}

// RequireSound refuses a file that has none.
func RequireSound(source *decode.Source) error {
	if source.Media.Sound == nil {
		return fault.Invalid("%s has no sound", source.Path)
	}
	return nil
}
