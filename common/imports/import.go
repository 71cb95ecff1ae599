package imports

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"caskfilm/engine/jobs"
	"caskfilm/engine/project"
	"caskfilm/engine/session"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/library/probe"
)

// Request is some files to import, or folders of them.
type Request struct {
	Paths []string
	// Encoding is that of any LUTs, and may be empty.
	Encoding string
	// Accept, if set, refuses a file that the app has no use for.
	Accept func(File) error
}

// Batch is what came of probing them.
type Batch struct {
	Files    []File
	Refused  []Refused
	Warnings []string
}

// Refused is a file that was not imported.
type Refused struct {
	Path string `json:"path"`
	*fault.Error
}

// maxRefusals bounds the answer when a folder is full of other things.
const maxRefusals = 40

// App is Film's or Flow's part in an import.
type App[S project.State[S], Answer any] struct {
	Library func(*project.Project[S]) Library
	// Commit adds a batch during the call, and Deliver adds it as a job's result.
	Commit, Deliver func(context.Context, *project.Project[S], Batch) (Answer, error)
	// Pending answers a call whose import goes on as a job.
	Pending func(session.Changes, session.Pending) Answer
}

// Run probes a request's files and adds them to the open project. If that outlasts the call, it goes on as a job.
func Run[S project.State[S], Answer any](ctx context.Context, c session.Call[S], request Request, app App[S, Answer]) (Answer, error) {
	var none Answer
	open, err := c.Project()
	if err != nil {
		return none, err
	}
	if err := open.AcquireLease(ctx); err != nil {
		return none, err
	}
	if len(request.Paths) == 0 {
		return none, fault.Invalid("paths is empty; give at least one file or folder")
	}
	into := app.Library(open)
	label := fmt.Sprintf("Import %s (%.8s)", filepath.Base(request.Paths[0]), cache.KeyOf(into.Dir, request.Paths))
	callCtx := ctx
	work := func(ctx context.Context, report func(jobs.Progress)) (Answer, error) {
		batch, err := into.Probe(ctx, c.Prober, c.Format.App.Remedies, request, func(done, of int) {
			report(jobs.Progress{Fraction: float64(done) / float64(of), Stage: "examining"})
		})
		if err != nil {
			return none, err
		}
		answer, err := app.Commit(callCtx, open, batch)
		if err != nil && callCtx.Err() != nil { // the call is over, so this has become a job or been cancelled
			return app.Deliver(ctx, open, batch)
		}
		return answer, err
	}
	answer, job, err := jobs.RunOrDetach(ctx, c.Jobs, c.MaxWait, jobs.Kind{Name: "import"}, label, work)
	if job != "" {
		answer = app.Pending(session.Changes{Revision: project.BaseOf(open.Snapshot()).Revision}, session.Pending{JobID: job})
	}
	return answer, err
}

// Probe examines a request's files, and sets the refusals aside. With nothing left to import, they are the error.
func (l Library) Probe(
	ctx context.Context, prober *probe.Prober, remedies fault.Remedies, request Request, progress func(done, of int),
) (batch Batch, err error) {
	results, err := prober.ProbeAll(ctx, request.Paths, library.Interpretation{Encoding: request.Encoding}, progress)
	if err != nil {
		return Batch{}, err
	}
	var causes []string
	for _, result := range results {
		file, err := request.fileOf(result, remedies)
		if err == nil {
			batch.Files = append(batch.Files, file)
		} else if len(batch.Refused) < maxRefusals {
			batch.Refused = append(batch.Refused, Refused{Path: result.Path, Error: fault.From(err)})
			causes = append(causes, err.Error())
		}
	}
	if len(batch.Files) == 0 {
		return Batch{}, fault.New(batch.Refused[0].Code, "nothing was imported: %s", strings.Join(causes, ". "))
	}
	if more := len(results) - len(batch.Files) - len(batch.Refused); more > 0 {
		batch.Warnings = []string{fmt.Sprintf("%d more files were refused.", more)}
	}
	return batch, l.hashLargeFiles(ctx, batch.Files)
}

func (r Request) fileOf(result probe.Result, remedies fault.Remedies) (File, error) {
	if result.Err != nil {
		return File{}, result.Err
	}
	file, err := NewFile(result.Source, remedies)
	if err != nil || r.Accept == nil {
		return file, err
	}
	return file, r.Accept(file)
}
