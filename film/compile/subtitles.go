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

func (c *compiler) subtitles(span mediatime.Range, delivery captions.Delivery) (all []export.Subtitles, err error) {
	for _, tracks := range c.subtitleStreams(delivery) {
		track := tracks[0]
		cues, err := c.captioner.Subtitles(delivery, span, tracks...)
		if err != nil {
			return nil, err
		}
		if len(cues) == 0 {
			c.warn(string(track.ID) + " has no captions here, and was left out")
			continue
		}
		all = append(all, export.Subtitles{Language: track.Language, Cues: cues, Suffix: c.sidecarSuffix(track)})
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
		chapters[last].Span.End = start
		if chapters[last].Span.Empty() {
			chapters = chapters[:last]
		}
		chapters = append(chapters, subtitle.Cue{Span: mediatime.Range{Start: start, End: span.Length()}, Text: marker.Name})
	}
	return chapters
}

func (c *compiler) texts(span mediatime.Range) (texts export.Texts, err error) {
	if texts.Soft, err = c.subtitles(span, captions.Soft); err != nil {
		return texts, err
	}
	texts.Chapters = c.chapters(span)
	texts.Sidecars, err = c.subtitles(span, captions.Sidecar)
	return texts, err
}
