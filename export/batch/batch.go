// Package batch exports many films into one folder. It checks them all first, goes on after a failure,
// skips those that are there already, and replaces only files of its own.
package batch

import (
	"context"
	"errors"
	"sync"

	"caskfilm/engine/jobs"
	"caskfilm/export"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
)

// MaxFilms is the most that one run makes.
const MaxFilms = 10_000

// Film is one export of a run.
type Film struct {
	// From says where it comes from, like "Film.cask, line 3".
	From string
	// Path is empty where the film has failed before it could have one.
	Path string
	// Inputs are files that it would read, which no film of the run may replace even if this one fails.
	Inputs []string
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

// Counts counts films by how they ended. Those that are still due were not reached.
type Counts struct {
	Made    int `json:"made"`
	Skipped int `json:"skipped"`
	Failed  int `json:"failed"`
	Due     int `json:"due,omitempty"`
}

// Run is some films, whose paths all lie within a folder.
type Run struct {
	Exporter  *export.Exporter
	Folder    string
	Films     []Film
	Overwrite bool
	// DryRun checks the films and writes nothing.
	DryRun bool
}

// runner is a run in progress.
type runner struct {
	Run
	ledger *ledger
	emit   func(Event)
	// mu guards the counts, the ledger and emit while films are rendered.
	mu     sync.Mutex
	counts Counts
}

// dueFilm is a film to render, and what it will hold.
type dueFilm struct {
	Film
	identity cache.Key
}

// Export emits events for each film as it goes. An error is one of the whole run.
func (r Run) Export(ctx context.Context, emit func(Event), report func(jobs.Progress)) (_ Counts, err error) {
	x := &runner{Run: r, emit: emit}
	if x.ledger, err = readLedger(r.Folder); err != nil {
		return x.counts, err
	}
	report(jobs.Progress{Stage: "checking"})
	films := x.check(ctx)
	x.counts.Due = len(films)
	if r.DryRun || len(films) == 0 || ctx.Err() != nil {
		return x.counts, ctx.Err()
	}
	if err := x.ledger.acquire(); err != nil {
		return x.counts, err
	}
	x.renderAll(ctx, films, report)
	cancelled := ctx.Err()
	return x.counts, errors.Join(cancelled, x.ledger.release())
}

func (x *runner) fail(film Film, err error) {
	x.counts.Failed++
	x.emit(Event{Outcome: Failed, From: film.From, Path: film.Path, Error: fault.From(err)})
}
