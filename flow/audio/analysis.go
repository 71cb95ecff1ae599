package audio

import (
	"context"

	"caskfilm/common/analyses"
	"caskfilm/flow/edit"
	"caskfilm/library/analysis"
)

// change is an edit that has been worked out.
type change = func(*edit.Edit) error

// editAfterAnalysis listens outside the commit, so that it holds up nobody, and again if the project has changed meanwhile.
func editAfterAnalysis(
	ctx context.Context, c edit.Call, query any, plan func(context.Context, analysis.Run, edit.View) (change, error),
) (edit.Report, error) {
	return analyses.UntilFresh(func() (edit.Report, error) {
		v, err := c.WritableView(ctx)
		if err != nil {
			return edit.Report{}, err
		}
		apply, err := analyses.Plan(ctx, c.Call, v.Dir, query, func(ctx context.Context, run analysis.Run) (change, error) {
			return plan(ctx, run, v)
		})
		if err != nil {
			return edit.Report{}, err
		}
		c.Expected = v.Dir
		return c.Edit(ctx, func(e *edit.Edit) error {
			if e.Revision != v.Revision {
				return analyses.ErrStale
			}
			return apply(e)
		})
	})
}
