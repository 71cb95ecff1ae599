package batch

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"caskfilm/engine/jobs"
	"caskfilm/export"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
)

// maxParallelFilms is how many films are rendered at once while they are mostly reused.
const maxParallelFilms = 2

// renderAll takes one film at a time while they need much encoding, which fills the cores and the cache for the rest.
// Joining and verifying leave cores idle, so films that are little else overlap.
func (x *runner) renderAll(ctx context.Context, films []dueFilm, report func(jobs.Progress)) {
	var pool errgroup.Group
	var light atomic.Bool
	var ended atomic.Int64
	pool.SetLimit(maxParallelFilms)
	for i := 0; i < len(films) && ctx.Err() == nil; i++ {
		pool.Go(func() error {
			result := x.renderFilm(ctx, films[i], filepath.Join(x.ledger.stagingDir(), strconv.Itoa(i)), func(own jobs.Progress) {
				done := float64(ended.Load())
				report(jobs.Progress{
					Fraction: (done + own.Fraction) / float64(len(films)),
					Stage:    fmt.Sprintf("film %.0f of %d", done+1, len(films)),
				})
			})
			ended.Add(1)
			light.Store(2*result.Encoded < result.Frames)
			return nil
		})
		if !light.Load() {
			pool.Wait()
		}
	}
	pool.Wait()
}

// renderFilm renders a film in a folder of its own, gives it its name, and reports how that went.
func (x *runner) renderFilm(ctx context.Context, film dueFilm, stage string, report func(jobs.Progress)) (result export.Result) {
	defer os.RemoveAll(stage)
	x.mu.Lock()
	x.emit(Event{Outcome: Started, From: film.From, Path: film.Path})
	x.mu.Unlock()
	var request export.Request
	err := fault.Catch(func() (err error) {
		if request, err = film.Request(ctx); err != nil {
			return err
		}
		request.Path = filepath.Join(stage, filepath.Base(film.Path))
		result, err = x.Exporter.Export(ctx, request, report)
		return err
	})

	x.mu.Lock()
	defer x.mu.Unlock()
	if err == nil {
		result, err = x.deliver(film, request, result)
	}
	if err != nil && ctx.Err() != nil { // it is still due
		return result
	}
	x.counts.Due--
	if err != nil {
		x.fail(film.Film, err)
	} else {
		x.counts.Made++
		x.emit(Event{Outcome: Made, From: film.From, Path: film.Path, Result: &result})
	}
	return result
}

// deliver looks at the film's place once more, since a long render gives time to put something there.
func (x *runner) deliver(film dueFilm, request export.Request, result export.Result) (export.Result, error) {
	staged := append([]string{result.Path}, result.Sidecars...)
	paths := make([]string, len(staged))
	for i := range staged {
		paths[i] = filepath.Join(filepath.Dir(film.Path), filepath.Base(staged[i]))
	}
	result.Path, result.Sidecars = paths[0], paths[1:]
	if err := x.requestAt(request, film.Path).CheckAgain(); err != nil {
		return result, err
	}
	if err := x.checkReplaceable(paths...); err != nil {
		return result, err
	}
	return result, x.publish(film.identity, staged, paths)
}

func (x *runner) publish(identity cache.Key, staged, paths []string) (err error) {
	made := entry{Identity: identity, Files: map[string]checksum{}}
	for i, path := range paths {
		if made.Files[x.ledger.relativeName(path)], err = checksumOf(staged[i]); err != nil {
			return err
		}
	}
	if err := x.ledger.add(made); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(paths[0]), 0o777); err != nil {
		return err
	}
	for i, path := range paths {
		if old, err := os.Lstat(path); err == nil && old.IsDir() { // a folder of frames cannot be renamed over
			if err := os.Rename(path, staged[i]+".old"); err != nil {
				return err
			}
		}
		if err := os.Rename(staged[i], path); err != nil {
			return err
		}
	}
	return nil
}
