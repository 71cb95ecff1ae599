package edit

import (
	"context"

	"caskfilm/common/analyses"
	"caskfilm/engine/jobs"
	"caskfilm/film/compile"
	"caskfilm/film/filmapp"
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
	c.InJob = true
	return analyses.Run(ctx, c.Call, v.Dir, query, func(ctx context.Context, run analysis.Run) (Result, error) {
		return work(ctx, Analysis{Run: run, View: v, Call: c})
	})
}

// PlannedEdit is an edit that has been worked out.
type PlannedEdit = analyses.Planned[*Edit]

// EditAfterAnalysis makes an edit that must analyse sound first. That is done outside the commit, so that it holds up nobody,
// and again if the project has changed meanwhile, which is quick since the analysis is cached.
func (c Call) EditAfterAnalysis(
	ctx context.Context, query any, analyse func(context.Context, Analysis) (func(*Edit) error, error),
) (Report, error) {
	return analyses.UntilFresh(func() (Report, error) {
		v, err := c.WritableView(ctx)
		if err != nil {
			return Report{}, err
		}
		apply, err := analyses.Plan(ctx, c.Call, v.Dir, query, func(ctx context.Context, run analysis.Run) (func(*Edit) error, error) {
			return analyse(ctx, Analysis{Run: run, View: v.WithCurrentLinks(), Call: c})
		})
		if err != nil {
			return Report{}, err
		}
		return c.editUnchanged(ctx, v, apply)
	})
}

// EditWhenAnalysed is [Call.EditAfterAnalysis] for which nobody has to call again: a job makes the edit itself.
func (c Call) EditWhenAnalysed(
	ctx context.Context, query any, analyse func(context.Context, Analysis) (func(*Edit) error, error),
) (Report, error) {
	v, err := c.WritableView(ctx)
	if err != nil {
		return Report{}, err
	}
	return c.EditAsJob(ctx, v, query, func(ctx context.Context, a Analysis) (Report, error) {
		return analyses.UntilFresh(func() (Report, error) {
			now, err := a.Call.View()
			if err != nil {
				return Report{}, err
			}
			a.View = now.WithCurrentLinks()
			apply, err := analyse(ctx, a)
			if err != nil {
				return Report{}, err
			}
			return a.Call.editUnchanged(ctx, now, apply)
		})
	})
}

// EditAsJob does slow work that ends in an edit. If that takes too long the answer is a job, whose result is the edit's report.
func (c Call) EditAsJob(ctx context.Context, v View, query any, work func(context.Context, Analysis) (Report, error)) (Report, error) {
	c.Expected, c.Saw = v.Dir, nil // the work may outlive its call
	report, job, err := RunAnalysis(ctx, c, v, query, work)
	if job != "" {
		report.Revision, report.JobID = v.Revision, job
		report.Note("The footage is being analysed. The edit is made when %s ends, and is its result.", job)
	}
	return report, err
}

// editUnchanged makes an edit only if the project is still as it was in a view.
func (c Call) editUnchanged(ctx context.Context, v View, apply func(*Edit) error) (Report, error) {
	c.Expected = v.Dir
	return c.Edit(ctx, func(e *Edit) error {
		if e.Revision != v.Revision {
			return analyses.ErrStale
		}
		return apply(e)
	})
}

// Source probes an asset's file as it is now.
func (c Call) Source(ctx context.Context, v View, asset library.Asset) (*decode.Source, error) {
	if asset.Media.Linked != nil {
		return nil, fault.Invalid("%s (%s) is a Flow project, and this needs a recording; "+
			"use the file that it plays, or export it from Cask Flow and import that", asset.ID, asset.Name)
	}
	path, found := asset.Locate(v.Dir)
	if !found {
		return nil, compile.ErrOffline(asset)
	}
	source, err := c.Prober.Reopen(ctx, path, asset)
	return source, filmapp.Remedies.Explain(err)
}
