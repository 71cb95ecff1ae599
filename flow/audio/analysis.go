package audio

import (
	"context"

	"caskfilm/common/analyses"
	"caskfilm/flow/edit"
	"caskfilm/internal/id"
	"caskfilm/library/analysis"
)

// change is an edit that has been worked out.
type change = func(*edit.Edit) error

// editAfterAnalysis listens outside the commit, so that it holds up nobody, and again if the edit finds that it is stale.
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
		return c.Edit(ctx, apply)
	})
}

// checkFresh refuses an edit whose track or asset has changed since it was heard. Other edits may pass it meanwhile.
func checkFresh(e *edit.Edit, heard edit.View, sound id.Sound, asset id.Asset) error {
	if e.Sounds.Shared(sound) != heard.Sounds.Shared(sound) || e.Assets.Shared(asset) != heard.Assets.Shared(asset) {
		return analyses.ErrStale
	}
	return nil
}
