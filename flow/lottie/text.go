package lottie

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"caskfilm/flow/fonts"
	"caskfilm/flow/lottie/geometry"
	"caskfilm/flow/lottie/signal"
	"caskfilm/flow/property"
	"caskfilm/internal/limit"
	"caskfilm/media/lottie"
	"caskfilm/media/raster"
	"caskfilm/media/typeset"
	"caskfilm/media/vector"
)

// maxText is the most bytes in a text.
const maxText = 20_000

// words is a text at one of its keyframes.
type words struct {
	lottie.Document
	font lottie.Font
	// face is only for a file without glyphs.
	face typeset.Typeface
}

var lineBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x03", "\n")

// text returns a draft for each of a text's keyframes, which shows until the next.
func (s scope) text(text *lottie.Text) (drafts []*draft) {
	if text == nil {
		return nil
	}
	documents := slotted(s, text.Documents.Slot, text.Documents)
	if documents.Expression != "" {
		s.expressed(nil, documents.Expression)
	}
	if text.Path.Mask != nil {
		s.omit("text on a path (it is set straight)")
	}
	for i, key := range documents.Keyframes {
		from, to := -math.MaxFloat32, math.MaxFloat32
		if i > 0 {
			from = key.Time
		}
		if i+1 < len(documents.Keyframes) {
			to = documents.Keyframes[i+1].Time
		}
		if len(key.Document.Text) > maxText {
			s.refuse("the text of the layer %.60q is %d bytes long; the limit is %d", s.layer, len(key.Document.Text), maxText)
		}
		shown, gate := s.during(from, to)
		if shown.Empty() || key.Document.Text == "" || !s.count(len(key.Document.Text)) {
			continue
		}
		w := s.words(key.Document)
		d := s.group("")
		d.shown, d.opacity = shown, gate
		switch {
		case len(text.Animators) > 0:
			d.children = s.animatedLetters(w, text)
		case len(s.glyphs) > 0:
			d.children = s.drawLetters(w, s.joinedLetters(w), s.inkOf(w))
		default:
			d.children = s.typed(w)
		}
		if len(d.children) > 0 {
			drafts = append(drafts, d)
		}
	}
	return drafts
}

func (s scope) words(document lottie.Document) words {
	w := words{Document: document, font: lottie.Font{Family: document.Font}}
	w.Text = lottie.Label(lineBreaks.Replace(string(w.Text)))
	w.Size = signal.Clamp(w.Size, 1, 10_000)
	w.LineHeight = signal.Clamp(cmp.Or(w.LineHeight, 1.2*w.Size), 0.1*w.Size, 10*w.Size)
	w.Tracking = signal.Clamp(w.Tracking/1000*w.Size, -1000, 1000)
	s.spend(len(s.file.Fonts.List))
	if i := slices.IndexFunc(s.file.Fonts.List, func(font lottie.Font) bool { return font.Name == w.Font }); i >= 0 {
		w.font = s.file.Fonts.List[i]
	}
	if len(s.glyphs) == 0 {
		w.face = s.typeface(w.font)
	}
	return w
}

// typeface finds a font on this computer. A file's own links to fonts are never followed.
func (s scope) typeface(font lottie.Font) typeset.Typeface {
	style := strings.ToLower(font.Style)
	family, _, _ := strings.Cut(font.Family, ",")
	face := typeset.Typeface{Family: strings.Trim(limit.Printable(family), `'" `), Weight: 400}
	face.Italic = strings.Contains(style, "italic") || strings.Contains(style, "oblique")
	weightName := strings.NewReplacer("italic", "", "oblique", "", " ", "", "-", "").Replace(style)
	if weight, err := property.TextKind.Property("font_weight").Parse(property.Text(weightName), property.Theme{}); err == nil {
		face.Weight = typeset.Weight(weight.Float())
	}
	if face.Family == "" || s.fonts.Check(face) != nil {
		s.omit("the font %.60q, which is not installed (%s stands in)", font.Family, fonts.Sans)
		face.Family = fonts.Sans
	}
	return face
}

// share is the part of a line that lies before the text's origin, or of the room in its box.
func (w words) share() float64 {
	return map[lottie.Justification]float64{lottie.Centre: 0.5, lottie.Right: 1}[w.Justification]
}

// origin is the point on the first baseline that lines are aligned on.
func (w words) origin() vector.Point {
	origin := vector.Pt(0, -w.BaselineShift)
	if w.BoxSize != nil {
		origin = origin.Add(geometry.PointOf(w.BoxCorner)).Add(vector.Pt(w.share()*w.BoxSize.At(0), w.font.Ascent*w.Size/100))
	}
	return origin
}

// typed returns a text node, whose words can be changed.
func (s scope) typed(w words) []*draft {
	style := typeset.Style{Typeface: w.face, Size: w.Size, LetterSpacing: w.Tracking / w.Size}
	text := typeset.Text{Runs: []typeset.Run{{Text: string(w.Text), Style: style}}, LineHeight: w.LineHeight / w.Size}
	if width := w.BoxSize.At(0); width > 0 {
		text.MaxSize.X = signal.Clamp(width+w.Tracking, 1, 1e6)
	}
	block, err := s.fonts.Typeset(text)
	if err != nil || len(block.Lines) == 0 {
		s.omit("a text that cannot be set")
		return nil
	}
	d := s.newDraft(property.TextKind, "")
	d.values = property.Values{
		"text":           property.Text(w.Text),
		"font":           property.Text(w.face.Family),
		"font_size":      property.Computed(w.Size),
		"font_weight":    property.Number(float64(w.face.Weight)),
		"italic":         property.Flag(w.face.Italic),
		"letter_spacing": property.Computed(w.Tracking),
		"line_height":    property.Computed(text.LineHeight),
		"text_align":     property.Text([]string{"left", "centre", "right"}[int(2*w.share())]),
		"absolute":       property.Flag(true), // so that it does not wrap at its parent's edge
		"fill":           property.Text(property.None),
	}
	size := block.Size
	if text.MaxSize.X > 0 {
		size.X, d.values["width"] = text.MaxSize.X, property.Computed(text.MaxSize.X)
	}
	// Flow's lines end with the tracking of their last letter, and Lottie's do not.
	d.frame = raster.RectAt(w.origin().Sub(vector.Pt(w.share()*(size.X-w.Tracking), block.Lines[0].Baseline)), size)
	ink := s.inkOf(w)
	d.channels = slices.Concat(ink.fillChannels(), s.strokeChannels(ink))
	return []*draft{d}
}
