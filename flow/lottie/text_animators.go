package lottie

import (
	"slices"

	"caskfilm/flow/lottie/fit"
	"caskfilm/flow/lottie/geometry"
	"caskfilm/flow/lottie/paints"
	"caskfilm/flow/lottie/signal"
	"caskfilm/media/lottie"
	"caskfilm/media/vector"
)

// animator is a text's, read once for all its letters. What it leaves alone is nil.
type animator struct {
	selector              selector
	place                 geometry.Transform
	tracking, strokeWidth signal.Number
	opacity               *signal.Number
	fill, stroke          *fit.Colour
}

func isGiven(p lottie.Property) bool { return p.Value != nil || len(p.Keyframes) > 0 }

func (s scope) animator(given lottie.TextAnimator, lines [][]letter) animator {
	style := given.Style
	lacking := []lottie.Property{style.Hue, style.Saturation, style.Brightness, style.Blur, style.SkewAxis}
	if slices.ContainsFunc(lacking, func(p lottie.Property) bool { return !signal.Is(s.number(p, 0), 0) }) {
		s.omit("the hue, saturation, brightness, blur or skew axis of animated letters")
	}
	style.SkewAxis = lottie.Property{}
	a := animator{
		selector:    s.selector(given.Selector, lines),
		place:       s.transforms(style.Transform, false)[0],
		tracking:    s.number(style.Tracking, 0),
		strokeWidth: s.number(style.StrokeWidth, 0),
	}
	if isGiven(style.Opacity) {
		a.opacity = new(s.fraction(style.Opacity, 1))
	}
	if isGiven(style.Fill) {
		a.fill = new(s.filtered(s.colour(style.Fill, 1)))
	}
	if isGiven(style.Stroke) {
		a.stroke = new(s.filtered(s.colour(style.Stroke, 1)))
	}
	return a
}

// animatedLetters returns a draft for each letter of a text that has animators.
func (s scope) animatedLetters(w words, text *lottie.Text) (drafts []*draft) {
	const capHeight = 1.2 * 0.714 // what lottie-web measures a pivot's height in
	if len(text.Animators) > MaxNesting {
		s.refuse("the layer %.60q has %d text animators; the limit is %d", s.layer, len(text.Animators), MaxNesting)
	}
	if !s.count(len(w.Text) * len(text.Animators)) {
		return nil
	}
	lines, pivot := s.lines(w), s.pair(text.Pivot.Offset, 0)
	var animators []animator
	for _, given := range text.Animators {
		animators = append(animators, s.animator(given, lines))
	}
	for row, line := range lines {
		spacing := s.spacing(animators, row, len(line), w.share())
		for i, l := range line {
			left, width := pivotGroup(line, i, text.Pivot.Grouping)
			d, ink := s.group(string(l.character)), s.inkOf(w)
			shift := signal.Pair{X: signal.Times(pivot.X, width/200), Y: signal.Times(pivot.Y, capHeight*w.Size/100)}
			middle := signal.Fixed(vector.Pt(left+width/2, l.origin.Y)).Plus(shift)
			d.place.Anchor, d.place.Position = middle, middle.Plus(signal.Pair{X: spacing[i], Y: signal.Constant(0.0)})
			for _, a := range animators {
				a.apply(d, &ink, a.selector.weight(row, i))
			}
			if d.children = s.drawLetters(w, l.path.Transformed(geometry.Translation(l.origin.X, l.origin.Y)), ink); len(d.children) > 0 {
				drafts = append(drafts, d)
			}
		}
	}
	return drafts
}

// spacing returns how far the animators' tracking moves each letter of a line.
func (s scope) spacing(animators []animator, row, count int, share float64) []signal.Number {
	type tracking struct {
		whole  float64
		before func(letter int) float64
	}
	var gaps []signal.Signal[tracking]
	var cues []signal.Cue
	for _, a := range animators {
		if !signal.Is(a.tracking, 0) {
			gap := signal.Derive(func(t float64) tracking {
				whole, weigh := a.tracking.At(t), a.selector.At(t)
				return tracking{whole: whole, before: func(i int) float64 { return whole * weigh(row, i) }}
			}, a.tracking.Cues, a.selector.Cues)
			gaps, cues = append(gaps, gap), append(cues, gap.Cues...)
		}
	}
	first := 0
	if share == 0 { // a line that is set from the left has no gap before it
		first = 1
	}
	offsets := make([]signal.Number, count)
	for i := range offsets {
		offsets[i] = signal.Derive(func(t float64) float64 {
			var upTo, inLine, whole float64
			for _, gap := range gaps {
				tracking := gap.At(t)
				whole += tracking.whole
				for j := first; j < count && s.spend(20); j++ {
					inLine += tracking.before(j)
					if j <= i {
						upTo += tracking.before(j)
					}
				}
			}
			if share == 0.5 && inLine != 0 { // lottie-web takes back half a gap for each line so far, whatever the selector says
				inLine += whole * float64(row+1)
			}
			return upTo - share*inLine
		}, cues)
	}
	return offsets
}

// pivotGroup returns the extent of the letters that one scales and turns with.
func pivotGroup(line []letter, i int, grouping lottie.Grouping) (left, width float64) {
	joins := func(j int) bool {
		return j >= 0 && j < len(line) && (grouping == lottie.EachLine || grouping == lottie.EachWord && line[j].character != ' ')
	}
	first, last := i, i
	for joins(first - 1) {
		first--
	}
	for joins(last + 1) {
		last++
	}
	return line[first].origin.X, line[last].origin.X + line[last].advance - line[first].origin.X
}

// apply changes a letter by some weight.
func (a animator) apply(d *draft, k *ink, weight signal.Number) {
	weighed := func(n signal.Number) signal.Number {
		if signal.Is(n, 0) {
			return n
		}
		return signal.Product(n, weight)
	}
	weighedPair := func(p signal.Pair) signal.Pair { return signal.Pair{X: weighed(p.X), Y: weighed(p.Y)} }
	growth := weighedPair(a.place.Scale.Minus(signal.Both(1))).Plus(signal.Both(1))
	d.place = geometry.Transform{
		Anchor:   d.place.Anchor.Plus(weighedPair(a.place.Anchor)),
		Position: d.place.Position.Plus(weighedPair(a.place.Position)),
		Scale:    signal.Pair{X: signal.Product(d.place.Scale.X, growth.X), Y: signal.Product(d.place.Scale.Y, growth.Y)},
		Rotation: signal.Sum(d.place.Rotation, weighed(a.place.Rotation)),
		Skew:     signal.Sum(d.place.Skew, weighed(a.place.Skew)),
	}
	if a.opacity != nil {
		before := d.opacity
		d.opacity = signal.Derive(func(t float64) float64 {
			return signal.Lerp(before.At(t), a.opacity.At(t), weight.At(t))
		}, before.Cues, a.opacity.Cues, weight.Cues)
	}
	k.width = signal.Sum(k.width, weighed(a.strokeWidth))
	k.fill, k.stroke = towards(k.fill, a.fill, weight), towards(k.stroke, a.stroke, weight)
}

func towards(from, to *fit.Colour, weight signal.Number) *fit.Colour {
	if from == nil || to == nil {
		return from
	}
	return new(paints.Towards(*from, *to, weight))
}
