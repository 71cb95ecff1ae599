package audio

import (
	"context"

	"caskfilm/common/analyses"
	"caskfilm/common/imports"
	"caskfilm/engine/session"
	"caskfilm/flow/edit"
	"caskfilm/internal/id"
	"caskfilm/library/analysis"
)

// FindBeatsArgs asks for the beats in a part of a file, a page at a time.
type FindBeatsArgs struct {
	AssetID     id.Asset `json:"asset_id"`
	BeatsPerBar int      `json:"beats_per_bar,omitempty" like:"model.Tempo.BeatsPerBar" doc:"Default: 3 or 4, by ear."`
	imports.SourceRangeArg
	session.Page
}

// Beats is the pulse of a file, in its own time.
type Beats struct {
	FirstDownbeat *edit.Seconds `json:"first_downbeat,omitempty"`
	analyses.Beats
}

// BeatsAnswer has the findings or a job.
type BeatsAnswer struct {
	*Beats
	session.Pending
}

// FindBeats gives the tempo of a file, and the times of its beats.
func FindBeats(ctx context.Context, c edit.Call, args FindBeatsArgs) (answer BeatsAnswer, err error) {
	v, err := c.View()
	if err != nil {
		return answer, err
	}
	asset, err := v.Assets.Find(args.AssetID)
	if err != nil {
		return answer, err
	}
	within, err := args.Of(asset)
	if err != nil {
		return answer, err
	}
	work := func(ctx context.Context, run analysis.Run) (*Beats, error) {
		source, err := c.Source(ctx, v, asset.ID)
		if err != nil {
			return nil, err
		}
		found, err := run.Beats(ctx, source, args.BeatsPerBar)
		if err != nil {
			return nil, err
		}
		shown := &Beats{Beats: analyses.ShowBeats(found, within, args.Page)}
		if found.Tempo != 0 {
			shown.FirstDownbeat = new(edit.Seconds(found.BarTimes()[0]))
		}
		return shown, nil
	}
	answer.Beats, answer.JobID, err = analyses.Run(ctx, c.Call, v.Dir, []any{asset, args}, work)
	return answer, err
}
