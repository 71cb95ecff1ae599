package export

import (
	"fmt"
	"reflect"
	"slices"
	"sort"

	"caskfilm/captions"
	"caskfilm/media/burnin"
	"caskfilm/media/draw"
	"caskfilm/media/graphic"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/media/subtitle"
)

// Caption is the cards that are burned into some frames of a recipe, counted from its first.
//
// Captions lie beside a recipe's picture, not in it, so that a new word starts no new piece and needs no key frame.
type Caption struct {
	From  int           `json:"from"`
	To    int           `json:"to"`
	Cards []burnin.Card `json:"cards"`
	// Fonts stands for the files that the text is drawn from.
	Fonts []string `json:"fonts,omitempty"`
}

// captionsFrom returns those in some frames, counted from the first of these.
func captionsFrom(all []Caption, from, to int) (part []Caption) {
	for _, caption := range all[sort.Search(len(all), func(i int) bool { return all[i].To > from }):] {
		if caption.From >= to {
			break
		}
		caption.From, caption.To = max(caption.From, from)-from, min(caption.To, to)-from
		part = append(part, caption)
	}
	return part
}

// Captioner lays out the captions of a film. It is for one goroutine.
type Captioner struct {
	*captions.Reader
	Subject
	Fonts *draw.Fonts
}

// NewCaptioner returns one for a subject.
func NewCaptioner(subject Subject, fonts *draw.Fonts) Captioner {
	return Captioner{subject.State.Captions.Read(subject.State.Cut), subject, fonts}
}

// FontFile returns the path of a font in the library, and otherwise nothing.
func (s Subject) FontFile(font graphic.Font) (path string) {
	if asset, ok := s.State.Assets.Get(font.Asset()); ok {
		path, _ = asset.Locate(s.Dir)
	}
	return path
}

// Shown lists a track's captions in a span, and returns the ruler that they were measured with.
func (c Captioner) Shown(track captions.Track, span mediatime.Range) ([]captions.Shown, *draw.Ruler, error) {
	ruler, err := c.Fonts.Ruler(track.Style.Typeface(c.FontFile(track.Style.Font)))
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", track.ID, err)
	}
	return c.Show(track, c.Timeline, span, ruler), ruler, nil
}

// Subtitles returns a track's captions in a span as plain text, timed from its start.
func (c Captioner) Subtitles(track captions.Track, span mediatime.Range) (cues []subtitle.Cue, err error) {
	shown, _, err := c.Shown(track, span)
	for _, caption := range shown {
		if when := caption.Span.Intersect(span).Shifted(-span.Start); when.Length() >= mediatime.Millisecond {
			cues = append(cues, subtitle.Cue{Span: when, Text: caption.Text(), Top: caption.Top})
		}
	}
	return cues, err
}

// burned returns what is burned into a span, in order. Each change is at the frame nearest its time.
func (f *Film) burned(span mediatime.Range) (burned []Caption, err error) {
	const mostAtOnce = 8
	rate := f.Timeline.Format.Rate
	var each []Caption
	for _, track := range f.State.Captions.TracksOf(f.Timeline.ID, captions.Burned) {
		shown, ruler, err := f.captioner.Shown(track, mediatime.Range{Start: span.Start - rate.Frame(), End: span.End + rate.Frame()})
		if err != nil {
			return nil, err
		}
		for _, caption := range shown {
			files := ruler.Files(caption.Text())
			for _, card := range track.Cards(caption) {
				frame := func(t mediatime.Ticks) int {
					return int(rate.Count(min(max(t.Round(rate.Frame()), span.Start), span.End) - span.Start))
				}
				each = append(each, Caption{frame(card.Span.Start), frame(card.Span.End), []burnin.Card{card.Card}, files})
			}
		}
		if lack := (graphic.Drawing{Missing: ruler.Missing()}).Lack(); lack != "" {
			f.warn(string(track.ID) + ": " + lack)
		}
	}
	for part, showing := range mediatime.Overlapping(each, func(c Caption) mediatime.Range {
		return mediatime.Range{Start: mediatime.Ticks(c.From), End: mediatime.Ticks(c.To)}
	}) {
		together := Caption{From: int(part.Start), To: int(part.End)}
		for _, one := range showing[:min(len(showing), mostAtOnce)] {
			together.Cards, together.Fonts = append(together.Cards, one.Cards...), append(together.Fonts, one.Fonts...)
		}
		burned = append(burned, together)
	}
	return burned, nil
}

// captioned divides shots so that stretches without captions, which may be copied, stand apart. A short one is not worth that.
func captioned(shots []shot, burned []Caption, span mediatime.Range, rate mediatime.Rate) (divided []shot) {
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
	for _, whole := range shots {
		first := int(rate.Count(whole.start - span.Start))
		whole.recipe.Captions = captionsFrom(burned, first, first+whole.recipe.Frames)
		for from, to := 0, 0; from < whole.recipe.Frames; from = to {
			if to = whole.recipe.Frames; len(edges) > 0 {
				if next := sort.SearchInts(edges, first+from+1); next < len(edges) {
					to = min(to, edges[next]-first)
				}
			}
			divided = append(divided, shot{whole.start + rate.Time(int64(from)), whole.recipe.part(from, to)})
		}
	}
	return divided
}

// burner paints captions on frames. It keeps the last that it set, since from word to word only the highlight changes.
type burner struct {
	*studio
	cards      []burnin.Card
	layout     burnin.Layout
	text, glow raster.Layer
}

func (b *burner) burn(frame raster.Frame, cards []burnin.Card) (_ raster.Frame, err error) {
	size := frame.Size()
	same := func(a, b burnin.Card) bool { return a.Text == b.Text && reflect.DeepEqual(a.Style, b.Style) }
	if fresh := !slices.EqualFunc(cards, b.cards, same); fresh || !slices.EqualFunc(cards, b.cards, func(a, b burnin.Card) bool { return a.Lit == b.Lit }) {
		if fresh {
			if b.layout, err = burnin.Lay(cards, b.Fonts, b.FontFile, size); err != nil {
				return nil, err
			}
			b.text = b.layout.Art.Layer(size)
		}
		b.cards, b.glow = cards, b.layout.Highlights(cards).Layer(size)
	}
	return raster.Stack(size, raster.Whole(frame), b.text, b.glow), nil
}
