package property

import (
	"slices"
	"strings"

	"caskfilm/flow/gradient"
	"caskfilm/internal/limit"
	"caskfilm/internal/lists"
	"caskfilm/media/display"
	"caskfilm/media/vector"
)

// maxPaintText is the most characters in a gradient.
const maxPaintText = 8000

// Paint is a gradient, or else a colour. The zero value is none.
type Paint struct {
	Colour   display.Colour
	Gradient *gradient.Gradient
}

// ParsePaint reads "none", a colour or a CSS gradient.
func ParsePaint(text string, theme Theme) (Paint, error) {
	if err := limit.CheckText("it", text, maxPaintText); err != nil {
		return Paint{}, err
	}
	if text = strings.ToLower(strings.TrimSpace(text)); strings.Contains(text, "gradient(") || strings.HasPrefix(text, "{") {
		parsed, err := gradient.Parse(text, func(colour string) (display.Colour, error) { return ParseColour(colour, theme) })
		return Paint{Gradient: parsed}, err
	}
	colour, err := ParseColour(text, theme)
	return Paint{Colour: colour}, err
}

// None reports whether it paints nothing.
func (p Paint) None() bool { return p.Gradient == nil && p.Colour.A == 0 }

// Opaque reports whether it hides what is behind it.
func (p Paint) Opaque() bool {
	return !slices.ContainsFunc(p.Colours(), func(c display.Colour) bool { return c.A < 1 })
}

// Colours returns its colour, or those of its gradient's stops.
func (p Paint) Colours() []display.Colour {
	if p.Gradient == nil {
		return []display.Colour{p.Colour}
	}
	return lists.Map(p.Gradient.Stops, func(stop gradient.Stop) display.Colour { return stop.Colour })
}

// In lays the paint over a box.
func (p Paint) In(box vector.Rect) display.Paint {
	if p.Gradient == nil {
		return display.Paint{Colour: p.Colour}
	}
	return display.Paint{Gradient: p.Gradient.In(box)}
}

func (p Paint) String() string {
	switch {
	case p.None():
		return None
	case p.Gradient != nil:
		return p.Gradient.String()
	}
	return FormatColour(p.Colour)
}

// Mix returns the paint at a part of the way to another. A colour meets a gradient as a flat one of the same shape.
func (p Paint) Mix(to Paint, progress float64) Paint { return p.mix(to, progress, mixOklab) }

func (p Paint) mix(to Paint, progress float64, mixColours gradient.Mixer) Paint {
	if p.Gradient == nil && to.Gradient == nil {
		return Paint{Colour: mixColours(p.Colour, to.Colour, progress)}
	}
	return Paint{Gradient: p.gradientLike(to).Mix(to.gradientLike(p), progress, mixColours)}
}

func (p Paint) gradientLike(other Paint) *gradient.Gradient {
	if p.Gradient != nil {
		return p.Gradient
	}
	flat := *other.Gradient
	flat.Stops = slices.Clone(flat.Stops)
	for i := range flat.Stops {
		flat.Stops[i].Colour = p.Colour
	}
	return &flat
}

var paintCodec = typed[Paint]{
	of: PaintType,
	read: func(p *Property, given Value, theme Theme) (Paint, error) {
		paint, err := ParsePaint(given.String(), theme)
		return paint, named(p, err)
	},
	write: func(paint Paint) Value { return Text(paint.String()) },
	store: storePaint,
	blend: func(p *Property, from, to Paint) func(float64) Paint {
		return func(progress float64) Paint { return from.mix(to, progress, p.mixColours) }
	},
}
