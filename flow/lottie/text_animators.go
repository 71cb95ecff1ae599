package lottie

import (
	"slices"

	"caskfilm/media/display"
	"caskfilm/media/lottie"
	"caskfilm/media/vector"
)

// animator is a text's, read once for all its letters. What it leaves alone is nil.
type animator struct {
	selector              selector
	place                 transform
	tracking, strokeWidth number
	opacity               *number
	fill, stroke          *signal[display.Colour]
}

func isGiven(p lottie.Property) bool { return p.Value != nil || len(p.Keyframes) > 0 }

func (s scope) animator(given lottie.TextAnimator, lines [][]letter) animator {
	style := given.Style
	lacking := []lottie.Property{style.Hue, style.Saturation, style.Brightness, style.Blur, style.SkewAxis}
	if slices.ContainsFunc(lacking, func(p lottie.Property) bool { return !is(s.number(p, 0), 0) }) {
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
			shift := pair{x: times(pivot.x, width/200), y: times(pivot.y, capHeight*w.Size/100)}
			middle := fixed(vector.Pt(left+width/2, l.origin.Y)).plus(shift)
			d.place.anchor, d.place.position = middle, middle.plus(pair{x: spacing[i], y: constant(0.0)})
			for _, a := range animators {
				a.apply(d, &ink, a.selector.weight(row, i))
			}
			if d.children = s.drawLetters(w, l.path.Transformed(translation(l.origin.X, l.origin.Y)), ink); len(d.children) > 0 {
				drafts = append(drafts, d)
			}
		}
	}
	return drafts
}

// spacing returns how far the animators' tracking moves each letter of a line.
func (s scope) spacing(animators []animator, row, count int, share float64) []number {
	var gaps []signal[func(i int) float64]
	var cues []cue
	for _, a := range animators {
		if !is(a.tracking, 0) {
			gap := derive(func(t float64) func(int) float64 {
				tracking, weigh := a.tracking.at(t), a.selector.at(t)
				return func(i int) float64 { return tracking * weigh(row, i) }
			}, a.tracking.cues, a.selector.cues)
			gaps, cues = append(gaps, gap), append(cues, gap.cues...)
		}
	}
	offsets := make([]number, count)
	for i := range offsets {
		offsets[i] = derive(func(t float64) (offset float64) {
			for _, gap := range gaps {
				before := gap.at(t)
				for j := 1; j < count && s.spend(20); j++ {
					if j <= i {
						offset += before(j)
					}
					offset -= share * before(j)
				}
			}
			return offset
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
func (a animator) apply(d *draft, k *ink, weight number) {
	weighed := func(n number) number {
		if is(n, 0) {
			return n
		}
		return product(n, weight)
	}
	weighedPair := func(p pair) pair { return pair{x: weighed(p.x), y: weighed(p.y)} }
	growth := weighedPair(a.place.scale.minus(both(1))).plus(both(1))
	d.place = transform{
		anchor:   d.place.anchor.plus(weighedPair(a.place.anchor)),
		position: d.place.position.plus(weighedPair(a.place.position)),
		scale:    pair{x: product(d.place.scale.x, growth.x), y: product(d.place.scale.y, growth.y)},
		rotation: sum(d.place.rotation, weighed(a.place.rotation)),
		skew:     sum(d.place.skew, weighed(a.place.skew)),
	}
	if a.opacity != nil {
		before := d.opacity
		d.opacity = derive(func(t float64) float64 {
			return lerp(before.at(t), a.opacity.at(t), weight.at(t))
		}, before.cues, a.opacity.cues, weight.cues)
	}
	k.width = sum(k.width, weighed(a.strokeWidth))
	k.fill, k.stroke = towards(k.fill, a.fill, weight), towards(k.stroke, a.stroke, weight)
}

func towards(from, to *signal[display.Colour], weight number) *signal[display.Colour] {
	if from == nil || to == nil {
		return from
	}
	mix := func(t float64) display.Colour { return mixRGB(from.at(t), to.at(t), weight.at(t)) }
	return new(derive(mix, from.cues, to.cues, weight.cues))
}
