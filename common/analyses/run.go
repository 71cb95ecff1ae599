// Package analyses runs slow work on an app's media apart from its commits, and puts the findings in the form of answers.
package analyses

import (
	"context"
	"errors"
	"fmt"

	"caskfilm/engine/jobs"
	"caskfilm/engine/project"
	"caskfilm/engine/session"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/library/analysis"
)

// Run does slow work for the project in a folder, and answers with a job if that takes too long. The same query gives the same job.
func Run[S project.State[S], Result any](
	ctx context.Context, c session.Call[S], projectDir string, query any, work func(context.Context, analysis.Run) (Result, error),
) (Result, jobs.ID, error) {
	label := fmt.Sprintf("%s (%.8s)", c.Origin.Label, cache.KeyOf(projectDir, query))
	run := func(ctx context.Context, report func(jobs.Progress)) (Result, error) {
		progress := func(fraction float64) { report(jobs.Progress{Fraction: fraction, Stage: "analysing"}) }
		return work(c.Analyses.Join(ctx), analysis.Run{Cache: c.Cache, Progress: progress})
	}
	return jobs.RunOrDetach(ctx, c.Jobs, c.MaxWait, jobs.Kind{Name: "analysis"}, label, run)
}

// Planned is the edit that an analysis was for. As a job's result it says only that the work is done.
type Planned[Edit any] struct {
	Next  string           `json:"next"`
	Apply func(Edit) error `json:"-"`
}

// Plan is [Run] for work towards an edit. If that takes too long, the caller is told to ask again, when it will be cached.
func Plan[S project.State[S], Edit any](
	ctx context.Context, c session.Call[S], projectDir string, query any,
	work func(context.Context, analysis.Run) (func(Edit) error, error),
) (func(Edit) error, error) {
	planned, job, err := Run(ctx, c, projectDir, query, func(ctx context.Context, run analysis.Run) (Planned[Edit], error) {
		apply, err := work(ctx, run)
		return Planned[Edit]{Next: "Call " + c.Origin.Tool + " again.", Apply: apply}, err
	})
	if job != "" {
		return nil, fault.New(fault.Timeout, "the sound is still being analysed, as %s, so nothing has changed yet; wait for it with job_status, and then call again", job)
	}
	return planned.Apply, err
}

// ErrStale refuses a planned edit whose project is no longer as it was.
var ErrStale = fault.New(fault.Stale, "the project kept changing while its sound was being analysed; try again")

// UntilFresh repeats an attempt at a planned edit, a few times, for as long as that ends in [ErrStale].
func UntilFresh[Report any](attempt func() (Report, error)) (report Report, err error) {
	const attempts = 5
	for range attempts {
		if report, err = attempt(); !errors.Is(err, ErrStale) {
			break
		}
	}
	return report, err
}
