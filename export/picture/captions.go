package picture

import (
	"reflect"
	"slices"
	"sort"

	"caskfilm/media/burnin"
	"caskfilm/media/raster"
)

// CaptionSpan is the captions that are burned into some frames of a recipe, counted from its first.
//
// Captions lie beside a recipe's picture, not in it, so that a new word starts no new piece and needs no key frame.
type CaptionSpan struct {
	From     int              `json:"from"`
	To       int              `json:"to"`
	Captions []burnin.Caption `json:"cards"`
	// Fonts stands for the files that the text is drawn from.
	Fonts []string `json:"fonts,omitempty"`
}

// CaptionsIn returns those in some frames, counted from the first of these.
func CaptionsIn(all []CaptionSpan, from, to int) (part []CaptionSpan) {
	for _, span := range all[sort.Search(len(all), func(i int) bool { return all[i].To > from }):] {
		if span.From >= to {
			break
		}
		span.From, span.To = max(span.From, from)-from, min(span.To, to)-from
		part = append(part, span)
	}
	return part
}

// captionBurner paints captions on frames. It keeps the last that it set, since from word to word only the highlight changes.
type captionBurner struct {
	*compositor
	captions   []burnin.Caption
	layout     burnin.Layout
	text, glow raster.Layer
}

func (b *captionBurner) burn(frame *raster.Frame, captions []burnin.Caption) (_ *raster.Frame, err error) {
	size := frame.Size()
	same := func(a, b burnin.Caption) bool { return a.Text == b.Text && reflect.DeepEqual(a.Style, b.Style) }
	sameHighlight := func(a, b burnin.Caption) bool { return a.Highlighted == b.Highlighted }
	fresh := !slices.EqualFunc(captions, b.captions, same)
	if fresh || !slices.EqualFunc(captions, b.captions, sameHighlight) {
		if fresh {
			if b.layout, err = burnin.LayOut(captions, b.Fonts, b.fontFile, size); err != nil {
				return nil, err
			}
			b.text = b.layout.Shapes.Layer(b.work, size).Retained()
		}
		b.captions = captions
		b.glow = b.layout.Highlights(captions).Layer(b.work, size).Retained()
	}
	return frame.Composite(b.text, b.glow), nil
}
