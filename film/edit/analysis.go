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
		c.Expected = v.Dir
		return c.Edit(ctx, func(e *Edit) error {
			if e.Revision != v.Revision {
				return analyses.ErrStale
			}
			return apply(e)
		})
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
