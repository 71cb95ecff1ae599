package library

import (
	"context"
	"fmt"

	lru "github.com/hashicorp/golang-lru/v2"

	"caskfilm/internal/cache"
	"caskfilm/internal/ffmpeg"
)

// Source is a media file as it is on the disk right now.
type Source struct {
	Path        string
	Fingerprint Fingerprint
	Media       Media
	Index       Index
	// Notes are things that the person who imports the file should know.
	Notes []string
}

// Input returns the file as ffmpeg should open it.
func (s *Source) Input() ffmpeg.Input { return ffmpeg.File(s.Path, s.Media.Demuxer) }

// probeVersion changes whenever examining the same file would give another answer.
const probeVersion = 1

// Examiner finds out what files hold, and remembers it under their fingerprints.
type Examiner struct {
	cache  *cache.Cache
	recent *lru.Cache[cache.Key, probed]
}

// NewExaminer returns an examiner that keeps its findings in a cache.
func NewExaminer(c *cache.Cache) *Examiner {
	recent, _ := lru.New[cache.Key, probed](256) // fails only for a size below one
	return &Examiner{c, recent}
}

// Examine describes the file at an absolute path.
func (e *Examiner) Examine(ctx context.Context, path string) (*Source, error) {
	fingerprint, err := FingerprintOf(path)
	if err != nil {
		return nil, err
	}
	tool, err := ffmpeg.Find(ctx)
	if err != nil {
		return nil, err
	}
	key := cache.KeyOf("probe", probeVersion, tool.Build, fingerprint)
	found, ok := e.recent.Get(key)
	if !ok {
		found, err = cache.Memo(e.cache, key, func() (probed, error) { return probe(ctx, path, fingerprint.Size) })
		if err != nil {
			return nil, fmt.Errorf("%s cannot be used: %w", path, err)
		}
		e.recent.Add(key, found)
	}
	return &Source{path, fingerprint, found.Media, found.Index, found.Notes}, nil
}
