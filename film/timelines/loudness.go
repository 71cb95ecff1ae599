package timelines

import (
	"context"
	"math"

	"caskfilm/common/analyses"
	"caskfilm/engine/session"
	"caskfilm/export/mix"
	"caskfilm/film/compile"
	"caskfilm/film/edit"
)

// MixLoudness is a film's level as it is exported.
type MixLoudness struct {
	analyses.Loudness
	// Limited is where the mix would have clipped, had the limiter not turned it down.
	Limited     []Limited `json:"limited,omitempty"`
	MoreLimited int       `json:"more_limited,omitempty"`
}

// Limited is a stretch that the limiter turned down.
type Limited struct {
	edit.TimeRange
	By float64 `json:"by_db"`
}

// MixLoudnessResult has the findings or a job.
type MixLoudnessResult struct {
	*MixLoudness
	session.Pending
}

// MeasureMix measures the loudness of a part of a film.
func MeasureMix(ctx context.Context, c edit.Call, part edit.RangeArg) (answer MixLoudnessResult, err error) {
	subject, span, err := c.FindRange(part)
	if err != nil {
		return answer, err
	}
	measure := func(ctx context.Context, s edit.Analysis) (*MixLoudness, error) {
		found, err := c.Renderer.Loudness(ctx, s.Run, subject, span)
		shown := &MixLoudness{Loudness: analyses.ShowLoudness(found.Measurement)}
		shown.Limited, _ = session.PageOf(found.Overs, session.Page{Limit: 50}, showLimited)
		shown.MoreLimited = len(found.Overs) - len(shown.Limited)
		return shown, err
	}
	query := []any{subject.State.Revision, subject.Timeline.ID, span}
	answer.MixLoudness, answer.JobID, err = edit.RunAnalysis(ctx, c, edit.ViewOfSubject(subject), query, measure)
	return answer, err
}

func showLimited(over compile.Over) Limited {
	return Limited{
		TimeRange: edit.TimeRange{Start: edit.ToMillis(over.Span.Start), End: edit.ToMillis(over.Span.End)},
		By:        math.Ceil(10*(over.Peak-mix.Ceiling)) / 10,
	}
}
