package compile

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"caskfilm/captions"
	"caskfilm/export"
	"caskfilm/export/picture"
	"caskfilm/media/burnin"
	"caskfilm/media/draw"
	"caskfilm/media/graphic"
	"caskfilm/media/mediatime"
	"caskfilm/media/subtitle"
	"caskfilm/media/typeset"
)

// Captioner lays out the captions of a film. It is for one goroutine.
type Captioner struct {
	*captions.Reader
	Subject
	Fonts *draw.Fonts
}

// NewCaptioner returns one for a subject.
func NewCaptioner(subject Subject, fonts *draw.Fonts) Captioner {
	return Captioner{Reader: subject.State.Captions.Read(subject.State.Timelines), Subject: subject, Fonts: fonts}
}

// FontFile returns the path of a font in the library, and otherwise nothing.
func (s Subject) FontFile(font graphic.Font) (path string) {
	if asset, ok := s.State.Assets.Get(font.Asset()); ok {
		path, _ = asset.Locate(s.Dir)
	}
	return path
}

// Shown lists a track's captions in a span, and returns the measurer that they were measured with.
func (c Captioner) Shown(track captions.Track, span mediatime.Range) ([]captions.Caption, *typeset.Measurer, error) {
	return c.shownFor(append(slices.Clone(track.Delivery), captions.Undelivered)[0], track, span)
}

// shownFor names the delivery, since a nested timeline's track leaves out what the film's own deliver in the same way.
func (c Captioner) shownFor(
	delivery captions.Delivery, track captions.Track, span mediatime.Range,
) ([]captions.Caption, *typeset.Measurer, error) {
	content := c.Content(track, c.Timeline.ID, delivery)
	language := typeset.LanguageOf(content.Sample(), track.Language)
	measurer, err := c.Fonts.Measurer(track.Style.Typeface(c.FontFile(track.Style.Font), language))
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", track.ID, err)
	}
	return c.Captions(content, c.Timeline, span, measurer), measurer, nil
}

// Subtitles returns the captions of some tracks in a span as plain text, timed from its start.
func (c Captioner) Subtitles(delivery captions.Delivery, span mediatime.Range, tracks ...captions.Track) (cues []subtitle.Cue, err error) {
	for _, track := range tracks {
		shown, _, err := c.shownFor(delivery, track, span)
		if err != nil {
			return nil, err
		}
		for _, caption := range shown {
			if when := caption.Span.Intersect(span).Shifted(-span.Start); when.Length() >= mediatime.Millisecond {
				cues = append(cues, subtitle.Cue{Span: when, Text: caption.Text(), Top: caption.Top})
			}
		}
	}
	slices.SortStableFunc(cues, func(a, b subtitle.Cue) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return cues, nil
}

// delivered lists the tracks that reach a viewer in some way, with those of nested timelines.
func (s Subject) delivered(by captions.Delivery) []captions.Track {
	return s.State.Captions.Read(s.State.Timelines).DeliveredTracks(s.Timeline.ID, by)
}

// burnedCaptions returns what is burned into a span, in order. Each change is at the frame nearest its time.
func (c *compiler) burnedCaptions(span mediatime.Range) (burned []picture.CaptionSpan, err error) {
	const maxAtOnce = 8
	rate := c.Timeline.Format.Rate
	var each []picture.CaptionSpan
	for _, track := range c.captioner.DeliveredTracks(c.Timeline.ID, captions.Burned) {
		around := mediatime.Range{Start: span.Start - rate.Frame(), End: span.End + rate.Frame()}
		shown, measurer, err := c.captioner.shownFor(captions.Burned, track, around)
		if err != nil {
			return nil, err
		}
		for _, caption := range shown {
			files := measurer.Files(caption.Text())
			for _, burnIn := range track.BurnIns(caption) {
				frame := func(t mediatime.Ticks) int {
					return int(rate.Count(min(max(t.Round(rate.Frame()), span.Start), span.End) - span.Start))
				}
				each = append(each, picture.CaptionSpan{
					From:     frame(burnIn.Span.Start),
					To:       frame(burnIn.Span.End),
					Captions: []burnin.Caption{burnIn.Caption},
					Fonts:    files,
				})
			}
		}
		if lack := (graphic.Drawing{Missing: measurer.Missing()}).MissingGlyphWarning(); lack != "" {
			c.warn(string(track.ID) + ": " + lack)
		}
	}
	for part, showing := range mediatime.SplitByOverlap(each, func(one picture.CaptionSpan) mediatime.Range {
		return mediatime.Range{Start: mediatime.Ticks(one.From), End: mediatime.Ticks(one.To)}
	}) {
		together := picture.CaptionSpan{From: int(part.Start), To: int(part.End)}
		for _, one := range showing[:min(len(showing), maxAtOnce)] {
			together.Captions, together.Fonts = append(together.Captions, one.Captions...), append(together.Fonts, one.Fonts...)
		}
		burned = append(burned, together)
	}
	return burned, nil
}

// splitAtCaptions divides sections so that stretches without captions, which may be copied, stand apart. A short one is not worth that.
func splitAtCaptions(sections []export.Section, burned []picture.CaptionSpan, span mediatime.Range, rate mediatime.Rate) []export.Section {
	const worthwhile = 2 * mediatime.Second
	var edges []int
	for i, caption := range burned {
		if i > 0 && rate.Time(int64(caption.From-burned[i-1].To)) < worthwhile {
			edges = edges[:len(edges)-1]
		} else {
			edges = append(edges, caption.From)
		}
		edges = append(edges, caption.To)
	}
	var divided []export.Section
	for _, whole := range sections {
		first := int(rate.Count(whole.Start - span.Start))
		whole.Recipe.Captions = picture.CaptionsIn(burned, first, first+whole.Recipe.Frames)
		for from, to := 0, 0; from < whole.Recipe.Frames; from = to {
			to = whole.Recipe.Frames
			if next := sort.SearchInts(edges, first+from+1); next < len(edges) {
				to = min(to, edges[next]-first)
			}
			divided = append(divided, export.Section{Start: whole.Start + rate.Time(int64(from)), Recipe: whole.Recipe.Part(from, to)})
		}
	}
	return divided
}
