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

// Commit adds a batch to a project, and returns the app's answer.
type Commit[Answer any] func(context.Context, Batch) (Answer, error)

// Run probes a request's files and commits them. If that outlasts the call it goes on as a job, which ends with deliver instead.
func Run[S project.State[S], Answer any](
	ctx context.Context, c session.Call[S], into Library, request Request, commit, deliver Commit[Answer],
) (Answer, jobs.ID, error) {
	var none Answer
	if len(request.Paths) == 0 {
		return none, "", fault.Invalid("paths is empty; give at least one file or folder")
	}
	label := fmt.Sprintf("Import %s (%.8s)", filepath.Base(request.Paths[0]), cache.KeyOf(into.Dir, request.Paths))
	callCtx := ctx
	work := func(ctx context.Context, report func(jobs.Progress)) (Answer, error) {
		batch, err := into.Probe(ctx, c.Prober, c.Format.App.Remedies, request, func(done, of int) {
			report(jobs.Progress{Fraction: float64(done) / float64(of), Stage: "examining"})
		})
		if err != nil {
			return none, err
		}
		answer, err := commit(callCtx, batch)
		if err != nil && callCtx.Err() != nil { // the call is over, so this has become a job or been cancelled
			return deliver(ctx, batch)
		}
		return answer, err
	}
	return jobs.RunOrDetach(ctx, c.Jobs, c.MaxWait, jobs.Kind{Name: "import"}, label, work)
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
