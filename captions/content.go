package captions

import (
	"slices"
	"sort"
	"strings"

	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// Content is what a track has to show in a film, in the film's time.
type Content struct {
	Track Track
	cues  []Cue
	// words is the speech, except where a cue takes its place.
	words []TimelineWord
}

type contentKey struct {
	track    id.Captions
	timeline id.Timeline
	delivery Delivery
}

// Content returns that of a film's own track, or of one in a timeline that is nested in it. The delivery matters only for the second.
func (r *Reader) Content(track Track, film id.Timeline, delivery Delivery) Content {
	if film == track.Timeline {
		delivery = ""
	}
	key := contentKey{track: track.ID, timeline: film, delivery: delivery}
	content, known := r.contents[key]
	switch {
	case known:
		return content
	case film != track.Timeline:
		content = r.nestedContent(track, film, delivery)
	default:
		content = Content{Track: track, cues: r.CuesOn(track.ID).All()}
		if track.Spoken {
			nextBlocked := content.blockedSpanFinder(r.timelines.Duration(film))
			content.words = slices.DeleteFunc(slices.Clone(r.Speech(film)), func(word TimelineWord) bool {
				return word.Uncaptioned || nextBlocked(word.middle()).Contains(word.middle())
			})
		}
	}
	r.contents[key] = content
	return content
}

// blockedSpanFinder returns a function that finds the span, at a time or next after it, in which speech is not shown:
// a cue's, or that after the end.
func (c Content) blockedSpanFinder(end mediatime.Ticks) func(at mediatime.Ticks) mediatime.Range {
	var spans []mediatime.Range
	for _, cue := range c.cues {
		spans = append(spans, cue.Span())
	}
	spans = append(mediatime.Union(spans), mediatime.Range{Start: end, End: mediatime.Forever})
	return func(at mediatime.Ticks) mediatime.Range {
		return spans[sort.Search(len(spans)-1, func(i int) bool { return spans[i].End > at })]
	}
}

// Sample is enough of the text to tell how it is written.
func (c Content) Sample() string {
	const cues, words = 50, 500
	var text strings.Builder
	for _, cue := range c.cues[:min(len(c.cues), cues)] {
		text.WriteString(cue.Text)
	}
	for _, word := range c.words[:min(len(c.words), words)] {
		text.WriteString(word.Text)
	}
	return text.String()
}
