// Package subject finds what a shot is of, so that a crop can follow it: the main face, or else what moves or stands out.
package subject

import (
	"context"
	"slices"

	"caskfilm/internal/cache"
	"caskfilm/library"
	"caskfilm/library/analysis"
	"caskfilm/library/decode"
	"caskfilm/library/faces"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

// version changes whenever the same frames would be measured otherwise. It is in every cache key.
const version = 3

// Study is what has been seen in a stretch of a picture, whatever shape it will be cropped to.
type Study struct {
	Span mediatime.Range
	// Frame is the time from one frame to the next, and Lead how long before its time a frame is on screen.
	Frame, Lead mediatime.Ticks
	// Cuts and Activity are in order.
	Cuts   []mediatime.Ticks
	People []Person
	// Activity is known only where nobody's face is.
	Activity []Activity
}

// Watch studies a span of a video, or a still.
func Watch(ctx context.Context, run analysis.Run, source *decode.Source, span mediatime.Range) (Study, error) {
	if source.Media.Kind == library.Video {
		span.Start = min(source.FrameAt(span.Start).Start, span.Start) // so that keys fall on frames
	}
	study := Study{Span: span, Frame: mediatime.Second}
	tracks, err := faces.Find(ctx, run.Part(0, 0.6), source, span)
	if err != nil {
		return study, err
	}
	if source.Media.Kind == library.Video {
		study.Frame, study.Lead = source.Media.Picture.Rate.Frame(), source.Index.Lead()
		if study.Cuts, err = faces.Cuts(ctx, run.Part(0.6, 0.6), source, span); err != nil {
			return study, err
		}
	}
	study.People = study.peopleOf(tracks)
	shots := study.shots()
	for _, faceless := range span.Without(study.seenBy(1)) {
		if faceless.Length() < 2*grace && !slices.ContainsFunc(shots, faceless.ContainsRange) {
			continue
		}
		activity, err := cached(run, "activity", source, faceless, func() ([]Activity, error) {
			return measureActivity(ctx, source, faceless)
		})
		if err != nil {
			return study, err
		}
		study.Activity = append(study.Activity, activity...)
		run.Progress(0.6 + 0.3*(faceless.End-span.Start).Over(span.Length()))
	}
	if source.Media.Kind == library.Video {
		err = study.watchLips(ctx, run, source)
	}
	return study, err
}

func cached[T any](run analysis.Run, what string, source *decode.Source, of any, measure func() (T, error)) (T, error) {
	return cache.Memo(run.Cache, cache.KeyOf(what, version, source.ID, of), func() (T, error) { return ffmpeg.RetryOnStall(measure) })
}

// shots divides the study's span at its cuts.
func (s Study) shots() []mediatime.Range { return divided(s.Span, s.Cuts) }

func divided(rest mediatime.Range, cuts []mediatime.Ticks) (shots []mediatime.Range) {
	for _, cut := range cuts {
		if cut > rest.Start && cut < rest.End {
			shots = append(shots, mediatime.Range{Start: rest.Start, End: cut})
			rest.Start = cut
		}
	}
	return append(shots, rest)
}

// seenBy returns the times at which at least some number of people are in view.
func (s Study) seenBy(people int) (spans []mediatime.Range) {
	for part, inView := range mediatime.SplitByOverlap(s.People, func(p Person) mediatime.Range { return p.Span }) {
		if len(inView) >= people {
			spans = append(spans, part)
		}
	}
	return mediatime.Union(spans)
}

// FacesAt returns the boxes of those that are in view at a time.
func (s Study) FacesAt(at mediatime.Ticks) (boxes []raster.Rect) {
	for _, p := range s.People {
		if p.Span.Contains(at) {
			boxes = append(boxes, p.BoxAt(at))
		}
	}
	return boxes
}
