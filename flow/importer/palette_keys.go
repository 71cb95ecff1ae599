package importer

import (
	"math"
	"slices"

	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/lists"
	"caskfilm/media/anim"
	"caskfilm/media/display"
)

// applyToSampled recolours keys of which some only follow a blend in sRGB between others. Those are not the file's own colours,
// so they are not counted, and they follow the new blend.
func (p *palette) applyToSampled(keys []model.Key) {
	colours := lists.Map(keys, func(key model.Key) []display.Colour { return p.coloursIn(key.Value.String()) })
	from := 0
	for to := range keys {
		isInner := to > 0 && to+1 < len(keys) && keys[to-1].Easing != anim.Hold && keys[to].Easing != anim.Hold
		if isInner && p.isBlend(colours[to-1], colours[to], colours[to+1]) {
			continue
		}
		keys[to].Value = property.Text(p.apply(keys[to].Value.String()))
		for between := from + 1; between < to; between++ {
			stop := -1
			keys[between].Value = property.Text(hexColour.ReplaceAllStringFunc(keys[between].Value.String(), func(string) string {
				stop++
				return property.FormatColour(p.reblend(colours[from][stop], colours[between][stop], colours[to][stop]))
			}))
		}
		from = to
	}
}

// coloursIn returns a paint's colour, or those of its stops.
func (p *palette) coloursIn(paint string) []display.Colour {
	return lists.Map(hexColour.FindAllString(paint, -1), func(text string) display.Colour {
		colour, _ := property.ParseColour(text, p.theme) // a bad one is reported when its key is parsed
		return colour
	})
}

// isBlend reports whether a paint is on the way from one to another. A colour that was asked for by name is not.
func (p *palette) isBlend(before, paint, after []display.Colour) bool {
	const tolerance = 2.0 / 255
	if len(before) != len(paint) || len(after) != len(paint) {
		return false
	}
	changes := make([]bool, len(paint))
	for i, colour := range paint {
		from, at, to := rgbOf(before[i]), rgbOf(colour), rgbOf(after[i])
		changes[i] = at != from && at != to
		stray := at.minus(from.plus(to.minus(from), shareOf(from, at, to)))
		if math.Sqrt(stray.dot(stray)) > tolerance || changes[i] && p.replacementOf(colour) != at {
			return false
		}
	}
	return slices.Contains(changes, true)
}

// reblend moves a colour that is between two others as their replacements move them.
func (p *palette) reblend(from, colour, to display.Colour) display.Colour {
	share := shareOf(rgbOf(from), rgbOf(colour), rgbOf(to))
	moved := rgbOf(colour).plus(p.replacementOf(from).minus(rgbOf(from)), 1-share).plus(p.replacementOf(to).minus(rgbOf(to)), share)
	level := func(part float64) float32 { return float32(min(max(part, 0), 1)) }
	return display.Colour{R: level(moved.r), G: level(moved.g), B: level(moved.b), A: colour.A}
}

func (p *palette) replacementOf(colour display.Colour) rgb {
	colour.A = 1
	if to, isReplaced := p.replacements[property.FormatColour(colour)]; isReplaced {
		colour, _ = property.ParseColour(to, p.theme) // newPalette has checked it
	}
	return rgbOf(colour)
}

// rgb is a point in sRGB's cube.
type rgb struct{ r, g, b float64 }

func rgbOf(c display.Colour) rgb { return rgb{r: float64(c.R), g: float64(c.G), b: float64(c.B)} }

func (c rgb) plus(other rgb, times float64) rgb {
	return rgb{r: c.r + times*other.r, g: c.g + times*other.g, b: c.b + times*other.b}
}

func (c rgb) minus(other rgb) rgb { return c.plus(other, -1) }

func (c rgb) dot(other rgb) float64 { return c.r*other.r + c.g*other.g + c.b*other.b }

// shareOf is how far a colour is along the way between two others, from 0 to 1.
func shareOf(from, at, to rgb) float64 {
	if way := to.minus(from); from != to {
		return min(max(at.minus(from).dot(way)/way.dot(way), 0), 1)
	}
	return 0
}
