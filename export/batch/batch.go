// Package batch exports many films into one folder. It checks them all first, goes on after a failure,
// skips those that are there already, and replaces only files of its own.
package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"caskfilm/export"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/jobs"
)

// MaxFilms is the most that one run makes.
const MaxFilms = 10_000

// Film is one export of a run.
type Film struct {
	// From says where it comes from, like "Film.cask, line 3".
	From string
	// Path is empty where the film has failed before it could have one.
	Path string
	// Request is called again when the film's turn comes, so that a long run holds one state at a time.
	Request func(context.Context) (export.Request, error)
}

// Outcome is what has become of a film.
type Outcome string

const (
	// Due is a film that has passed its checks and has to be rendered.
	Due     Outcome = "due"
	Started Outcome = "started"
	Made    Outcome = "made"
	// Skipped is a film that is there already.
	Skipped Outcome = "skipped"
	Failed  Outcome = "failed"
)

// Event is news of one film.
type Event struct {
	Outcome Outcome        `json:"event"`
	From    string         `json:"from"`
	Path    string         `json:"path,omitempty"`
	Result  *export.Result `json:"result,omitempty"`
	Error   *fault.Error   `json:"error,omitempty"`
}

// Tally counts films by how they ended. Those that are still due were not reached.
type Tally struct {
	Made    int `json:"made"`
	Skipped int `json:"skipped"`
	Failed  int `json:"failed"`
	Due     int `json:"due,omitempty"`
}

// Run is some films, whose paths all lie within a folder.
type Run struct {
	Renderer  *export.Renderer
	Folder    string
	Films     []Film
	Overwrite bool
	// Rehearsal checks the films and writes nothing.
	Rehearsal bool
}

// runner is a run in progress.
type runner struct {
	Run
	ledger *ledger
	tell   func(Event)
	tally  Tally
}

// due is a film to render, and what it will hold.
type due struct {
	Film
	identity cache.Key
}

// Export tells of each film as it goes. An error is one of the whole run.
func (r Run) Export(ctx context.Context, tell func(Event), report func(jobs.Progress)) (_ Tally, err error) {
	x := &runner{Run: r, tell: tell}
	if x.ledger, err = readLedger(r.Folder); err != nil {
		return x.tally, err
	}
	report(jobs.Progress{Stage: "checking"})
	films := x.check(ctx)
	if x.tally.Due = len(films); r.Rehearsal || len(films) == 0 || ctx.Err() != nil {
		return x.tally, ctx.Err()
	}
	if err := x.ledger.take(); err != nil {
		return x.tally, err
	}
	for i, film := range films {
		tell(Event{Outcome: Started, From: film.From, Path: film.Path})
		result, err := x.render(ctx, film, func(own jobs.Progress) {
			report(jobs.Progress{Fraction: (float64(i) + own.Fraction) / float64(len(films)), Stage: fmt.Sprintf("film %d of %d", i+1, len(films))})
		})
		if err != nil && ctx.Err() != nil {
			break
		} else if x.tally.Due--; err != nil {
			x.fail(film.Film, err)
		} else {
			x.tally.Made++
			tell(Event{Outcome: Made, From: film.From, Path: film.Path, Result: &result})
		}
	}
	return x.tally, errors.Join(ctx.Err(), x.ledger.release())
}

func (x *runner) fail(film Film, err error) {
	x.tally.Failed++
	x.tell(Event{Outcome: Failed, From: film.From, Path: film.Path, Error: fault.From(err)})
}

func (x *runner) render(ctx context.Context, film due, report func(jobs.Progress)) (result export.Result, err error) {
	request, err := film.Request(ctx)
	if err = cmp.Or(err, os.RemoveAll(x.ledger.stage())); err != nil {
		return result, err
	}
	request.Destination = export.Destination{Path: filepath.Join(x.ledger.stage(), filepath.Base(film.Path))}
	err = fault.Catch(func() (err error) {
		result, err = x.Renderer.Export(ctx, request, report)
		return err
	})
	if err != nil {
		return result, err
	}
	staged := append([]string{result.Path}, result.Sidecars...)
	paths := make([]string, len(staged))
	for i := range staged {
		paths[i] = filepath.Join(filepath.Dir(film.Path), filepath.Base(staged[i]))
	}
	result.Path, result.Sidecars = paths[0], paths[1:]
	// A long render gives time to put something in the way.
	if err := x.checkPlace(ctx, request, paths...); err != nil {
		return result, err
	}
	return result, x.publish(film.identity, staged, paths)
}

func (x *runner) publish(identity cache.Key, staged, paths []string) (err error) {
	made := entry{identity, map[string]mark{}}
	for i, path := range paths {
		if made.Files[x.ledger.name(path)], err = markOf(staged[i]); err != nil {
			return err
		}
	}
	if err := cmp.Or(x.ledger.add(made), os.MkdirAll(filepath.Dir(paths[0]), 0o777)); err != nil {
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
