package export

import (
	"cmp"
	"context"

	"caskfilm/captions"
	"caskfilm/internal/cache"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
	"caskfilm/media/subtitle"
	"caskfilm/timeline"
)

// Score is all that planning an export needs: a span of a film, composed and arranged.
type Score struct {
	*Film
	span  mediatime.Range
	file  File
	shots []shot
	mix   Mix
	Texts
}

// Texts are what goes with a film in words. Soft captions and chapters go in its file, and sidecars beside it.
type Texts struct {
	Soft, Sidecars []Subtitles
	Chapters       []subtitle.Cue
}

func (r *Renderer) gather(ctx context.Context, request Request) (score Score, err error) {
	if score.file, err = request.file(); err != nil {
		return score, err
	}
	if score.Film, err = r.attachAll(ctx, request.Subject, request.Span, request.Preset.senses()...); err != nil {
		return score, err
	}
	var errs [4]error
	if score.span = request.Span; request.Preset.Picture != nil {
		for _, source := range score.Sources {
			if source.Media.Picture != nil {
				r.findSplice(source, request.Timeline.Format, request.Preset)
			}
		}
		score.shots, errs[0] = score.Film.shots(request.Span)
	}
	if score.file.Sound != nil {
		score.mix, errs[1] = score.Film.mix(request.Span)
		score.Chapters = request.chapters(request.Span)
	}
	if score.Soft, errs[2] = score.subtitles(request.Span, captions.Soft); score.Soft != nil && score.file.Text == "" {
		score.warn("Soft captions were left out, since the " + string(request.Preset.Name) + " preset cannot hold them.")
		score.Soft = nil
	}
	score.Sidecars, errs[3] = score.subtitles(request.Span, captions.Sidecar)
	return score, cmp.Or(errs[:]...)
}

// chapters divides a span at the chapter markers. Players need the first to start at 0, so a stretch before it takes the film's name.
func (s Subject) chapters(span mediatime.Range) (chapters []subtitle.Cue) {
	for _, marker := range s.State.Cut.MarkersOn(s.Timeline.ID).All() {
		if marker.Kind != timeline.Chapter || marker.Start >= span.End {
			continue
		}
		start := max(marker.Start-span.Start, 0)
		if chapters == nil {
			chapters = []subtitle.Cue{{Text: s.State.Info().Name}}
		}
		last := len(chapters) - 1
		if chapters[last].Span.End = start; chapters[last].Span.Empty() {
			chapters = chapters[:last]
		}
		chapters = append(chapters, subtitle.Cue{Span: mediatime.Range{Start: start, End: span.Length()}, Text: marker.Name})
	}
	return chapters
}

// Identity names what an export would hold, wherever it went. It changes whenever the film, its media, the encoding or ffmpeg does.
func (r *Renderer) Identity(ctx context.Context, request Request) (cache.Key, error) {
	tool, err := ffmpeg.Find(ctx)
	if err != nil {
		return "", err
	}
	film, err := r.gather(ctx, request)
	if err != nil {
		return "", err
	}
	plan := NewPlan(film, request.Preset)
	return cache.KeyOf(plan.keys(tool.Build), plan.soundKey(tool.Build), plan.Preset, plan.File, plan.Texts), nil
}
