package edit

import (
	"context"
	"errors"
	"fmt"

	"caskfilm/engine/jobs"
	"caskfilm/film/compile"
	"caskfilm/film/filmapp"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/library/analysis"
	"caskfilm/library/decode"
)

// Analysis is slow work towards an edit.
type Analysis struct {
	analysis.Run
	View
	Call Call
}

// SourceOf probes the file of the asset with an id.
func (a Analysis) SourceOf(ctx context.Context, name id.Asset) (*decode.Source, error) {
	asset, err := a.Assets.Find(name)
	if err != nil {
		return nil, err
	}
	return a.Call.Source(ctx, a.View, asset)
}

// RunAnalysis does work on a state of the project, and answers with a job if that takes too long.
func RunAnalysis[Result any](
	ctx context.Context, c Call, v View, query any, work func(context.Context, Analysis) (Result, error),
) (Result, jobs.ID, error) {
	label := fmt.Sprintf("%s (%.8s)", c.Origin.Label, cache.KeyOf(v.Dir, query))
	run := func(ctx context.Context, report func(jobs.Progress)) (Result, error) {
		progress := func(fraction float64) { report(jobs.Progress{Fraction: fraction, Stage: "analysing"}) }
		return work(c.analyses.Join(ctx), Analysis{Run: analysis.Run{Cache: c.Cache, Progress: progress}, View: v, Call: c})
	}
	return jobs.RunOrDetach(ctx, c.Jobs, c.MaxWait, jobs.Kind{Name: "analysis"}, label, run)
}

// PlannedEdit is an edit that has been worked out. As a job's result it says only that the work is done.
type PlannedEdit struct {
	Next  string            `json:"next"`
	Apply func(*Edit) error `json:"-"`
}

// EditAfterAnalysis makes an edit that must analyse sound first. That is done outside the commit, so that it holds up nobody,
// and again if the project has changed meanwhile, which is quick since the analysis is cached.
func (c Call) EditAfterAnalysis(
	ctx context.Context, query any, analyse func(context.Context, Analysis) (func(*Edit) error, error),
) (Report, error) {
	errStale := fault.New(fault.Stale, "the project kept changing while its sound was being analysed; try again")
	for range 5 {
		v, err := c.WritableView(ctx)
		if err != nil {
			return Report{}, err
		}
		planned, job, err := RunAnalysis(ctx, c, v, query, func(ctx context.Context, a Analysis) (PlannedEdit, error) {
			apply, err := analyse(ctx, a)
			return PlannedEdit{Next: "Call " + c.Origin.Tool + " again.", Apply: apply}, err
		})
		if err != nil {
			return Report{}, err
		}
		if job != "" {
			return Report{}, fault.New(fault.Timeout, "the sound is still being analysed, as %s, so nothing has changed yet; wait for it with job_status, and then call again", job)
		}
		c.Expected = v.Dir
		report, err := c.Edit(ctx, func(e *Edit) error {
			if e.Revision != v.Revision {
				return errStale
			}
			return planned.Apply(e)
		})
		if !errors.Is(err, errStale) {
			return report, err
		}
	}
	return Report{}, errStale
}

// Source probes an asset's file as it is now.
func (c Call) Source(ctx context.Context, v View, asset library.Asset) (*decode.Source, error) {
	path, found := asset.Locate(v.Dir)
	if !found {
		return nil, compile.ErrOffline(asset)
	}
	source, err := c.Prober.Reopen(ctx, path, asset)
	return source, filmapp.Remedies.Explain(err)
}
