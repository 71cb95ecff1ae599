package compile

import (
	"slices"
	"strings"

	"caskfilm/captions"
	"caskfilm/export"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/media/subtitle"
	"caskfilm/timeline"
)

func (f *compiler) subtitles(span mediatime.Range, delivery captions.Delivery) (all []export.Subtitles, err error) {
	for _, tracks := range f.subtitleStreams(delivery) {
		track := tracks[0]
		cues, err := f.captioner.Subtitles(delivery, span, tracks...)
		if err != nil {
			return nil, err
		} else if len(cues) == 0 {
			f.warn(string(track.ID) + " has no captions here, and was left out")
			continue
		}
		all = append(all, export.Subtitles{Language: track.Language, Cues: cues, Suffix: f.sidecarSuffix(track)})
	}
	return all, nil
}

// subtitleStreams groups the tracks that make each soft track or sidecar.
func (s Subject) subtitleStreams(delivery captions.Delivery) [][]captions.Track {
	return s.State.Captions.Read(s.State.Timelines).Streams(s.Timeline.ID, delivery)
}

// sidecarSuffix is the language, as players expect, and the track's id too where two have the same.
func (s Subject) sidecarSuffix(track captions.Track) string {
	suffix := "." + string(track.Language)
	if slices.ContainsFunc(s.State.Captions.TracksOf(track.Timeline, captions.Sidecar), func(t captions.Track) bool {
		return t.Language == track.Language && id.Compare(t.ID, track.ID) < 0
	}) {
		suffix = "." + string(track.ID) + suffix
	}
	return strings.TrimSuffix(suffix, ".") + ".srt"
}

// chapters divides a span at the chapter markers. Players need the first to start at 0, so a stretch before it takes the film's name.
func (s Subject) chapters(span mediatime.Range) (chapters []subtitle.Cue) {
	for _, marker := range s.State.Timelines.MarkersOn(s.Timeline.ID).All() {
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

func (f *compiler) texts(span mediatime.Range) (texts export.Texts, err error) {
	if texts.Soft, err = f.subtitles(span, captions.Soft); err != nil {
		return texts, err
	}
	texts.Chapters = f.chapters(span)
	texts.Sidecars, err = f.subtitles(span, captions.Sidecar)
	return texts, err
}
