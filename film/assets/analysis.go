package assets

import (
	"context"
	"fmt"
	"slices"

	"caskfilm/common/analyses"
	"caskfilm/engine/jobs"
	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/library/analysis"
	"caskfilm/library/decode"
	"caskfilm/library/loudness"
	"caskfilm/media/mediatime"
)

// analyser works on the opened files of some assets.
type analyser[Findings any] = func(context.Context, analysis.Run, []*decode.Source) (*Findings, error)

// analyse opens some assets' files and works on them, and answers with a job if that takes too long.
func analyse[Findings any](
	ctx context.Context, c edit.Call, query any, names []id.Asset, work analyser[Findings],
) (*Findings, jobs.ID, error) {
	v, err := c.View()
	if err != nil {
		return nil, "", err
	}
	assets, err := v.FindAssets(names)
	if err != nil {
		return nil, "", err
	}
	return edit.RunAnalysis(ctx, c, v, []any{assets, query}, func(ctx context.Context, s edit.Analysis) (*Findings, error) {
		sources, err := edit.FindAll(names, func(name id.Asset) (*decode.Source, error) { return s.SourceOf(ctx, name) })
		if err != nil {
			return nil, err
		}
		return work(ctx, s.Run, sources)
	})
}

// ExcerptArg asks for the findings in a part of a file, a page at a time.
type ExcerptArg struct {
	AssetID id.Asset `json:"asset_id"`
	edit.SourceRangeArg
	session.Page
}

func (x ExcerptArg) span(source *decode.Source) (mediatime.Range, error) {
	return x.Of(library.Asset{ID: x.AssetID, Media: source.Media})
}

// Span is a part of a file, as clip_add takes it.
type Span struct {
	In  edit.Seconds `json:"in"`
	Out edit.Seconds `json:"out"`
}

func showSpan(span mediatime.Range) Span {
	return Span{In: edit.Seconds(span.Start), Out: edit.Seconds(span.End)}
}

// pageOfSpans shows a page of the spans that reach into the excerpt.
func (x ExcerptArg) pageOfSpans(source *decode.Source, spans []mediatime.Range) ([]Span, session.Paging, error) {
	within, err := x.span(source)
	spans = slices.DeleteFunc(spans, func(span mediatime.Range) bool { return !span.Overlaps(within) })
	shown, paging := session.PageOf(spans, x.Page, showSpan)
	return shown, paging, err
}

// FindSilencesArgs says what counts as a silence.
type FindSilencesArgs struct {
	ExcerptArg
	Shortest  *edit.Seconds `json:"min_duration,omitempty" min:"0.01" doc:"Seconds. Default 0.3."`
	Threshold *float64      `json:"threshold_db,omitempty" min:"-100" max:"0"`
}

// Silences are the quiet parts of a file.
type Silences struct {
	Silences  []Span       `json:"silences"`
	Silent    edit.Seconds `json:"silent_seconds"`
	Threshold float64      `json:"threshold_db"`
	Floor     float64      `json:"noise_floor_db"`
	session.Paging
}

// SilencesAnswer has the findings or a job.
type SilencesAnswer struct {
	*Silences
	session.Pending
}

// FindSilences lists the pauses in a file.
func FindSilences(ctx context.Context, c edit.Call, query FindSilencesArgs) (answer SilencesAnswer, err error) {
	work := func(ctx context.Context, run analysis.Run, sources []*decode.Source) (*Silences, error) {
		found, err := run.Silences(ctx, sources[0], query.Shortest.Or(300*mediatime.Millisecond), query.Threshold)
		if err != nil {
			return nil, err
		}
		shown := &Silences{Threshold: found.Threshold, Floor: found.Floor}
		within, _ := query.span(sources[0]) // which the next line checks
		for _, span := range found.Spans {
			shown.Silent += edit.Seconds(max(span.Intersect(within).Length(), 0))
		}
		shown.Silences, shown.Paging, err = query.pageOfSpans(sources[0], found.Spans)
		return shown, err
	}
	answer.Silences, answer.JobID, err = analyse(ctx, c, query, []id.Asset{query.AssetID}, work)
	return answer, err
}

// BeatsAnswer has the findings or a job.
type BeatsAnswer struct {
	*analyses.Beats
	session.Pending
}

// FindBeats gives the tempo of a file and the times of its beats and bars.
func FindBeats(ctx context.Context, c edit.Call, query ExcerptArg) (answer BeatsAnswer, err error) {
	work := func(ctx context.Context, run analysis.Run, sources []*decode.Source) (*analyses.Beats, error) {
		found, err := run.Beats(ctx, sources[0], 0)
		if err != nil {
			return nil, err
		}
		within, err := query.span(sources[0])
		return new(analyses.ShowBeats(found, within, query.Page)), err
	}
	answer.Beats, answer.JobID, err = analyse(ctx, c, query, []id.Asset{query.AssetID}, work)
	return answer, err
}

// Sync says how two recordings line up.
type Sync struct {
	Found      bool          `json:"found"`
	Offset     *edit.Seconds `json:"offset,omitempty"`
	Drift      *float64      `json:"drift_ppm,omitempty"`
	Confidence float64       `json:"confidence"`
	Meaning    string        `json:"meaning"`
}

// SyncAnswer has the findings or a job.
type SyncAnswer struct {
	*Sync
	session.Pending
}

// FindSync lines a second recording up with a reference.
func FindSync(ctx context.Context, c edit.Call, reference, other id.Asset) (answer SyncAnswer, err error) {
	work := func(ctx context.Context, run analysis.Run, sources []*decode.Source) (*Sync, error) {
		found, err := run.Sync(ctx, sources[0], sources[1])
		if !found.Found {
			return &Sync{Meaning: "The two have no sound in common that is distinct enough to line them up."}, err
		}
		meaning := fmt.Sprintf("%s starts %s after %s.", other, found.Offset, reference)
		if found.Offset < 0 {
			meaning = fmt.Sprintf("%s starts %s before %s.", other, -found.Offset, reference)
		}
		if found.Doubtful() {
			meaning += " Other offsets fit almost as well, so check it by eye."
		}
		offset := edit.Seconds(found.Offset)
		return &Sync{Found: true, Offset: &offset, Drift: &found.Drift, Confidence: found.Confidence, Meaning: meaning}, err
	}
	answer.Sync, answer.JobID, err = analyse(ctx, c, nil, []id.Asset{reference, other}, work)
	return answer, err
}

// LoudnessAnswer has the findings or a job.
type LoudnessAnswer struct {
	*analyses.Loudness
	session.Pending
}

// MeasureLoudness measures a whole file.
func MeasureLoudness(ctx context.Context, c edit.Call, name id.Asset) (answer LoudnessAnswer, err error) {
	work := func(ctx context.Context, run analysis.Run, sources []*decode.Source) (*analyses.Loudness, error) {
		found, err := loudness.OfFile(ctx, run, sources[0])
		shown := new(analyses.ShowLoudness(found))
		if err == nil && sources[0].Media.Sound.Mono() {
			shown.Note = "This is mono. In a film it plays on both sides, which measures 3 LU louder."
		}
		return shown, err
	}
	answer.Loudness, answer.JobID, err = analyse(ctx, c, nil, []id.Asset{name}, work)
	return answer, err
}
