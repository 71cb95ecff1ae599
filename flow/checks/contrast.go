package checks

import (
	"cmp"
	"image"
	"math"
	"slices"

	"caskfilm/flow/checks/shapes"
	"caskfilm/media/display"
	"caskfilm/media/draw"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// swatches is a picture of a region of the screen: its upper half is without the texts, and its lower half has them as bars.
type swatches struct {
	pixels *image.NRGBA
	region vector.Rect
}

// at returns the colours at a point of the screen. They are not known where a film with alpha leaves most of that to the footage.
func (p swatches) at(point vector.Point) (ink, behind draw.Colour, known bool) {
	footage := draw.Colour{R: 128, G: 128, B: 128, A: 255}
	size := image.Pt(p.pixels.Rect.Dx(), p.pixels.Rect.Dy()/2)
	pixel := point.Sub(p.region.Min).Div(p.region.Size()).Mul(raster.PointOf(size))
	x, y := min(int(pixel.X), size.X-1), min(int(pixel.Y), size.Y-1)
	ink, behind = draw.Colour(p.pixels.NRGBAAt(x, y+size.Y)), draw.Colour(p.pixels.NRGBAAt(x, y))
	return ink.Over(footage), behind.Over(footage), shapes.Contains(p.region, point) && behind.Opacity() >= 0.5
}

func measureContrast(seen *sighting, picture swatches) contrast {
	// fewLetters is the share of them that may be fainter, as where a text crosses a line of a photograph.
	const fewLetters = 0.15
	heights := []float64{0.6}
	if seen.crossed {
		heights = []float64{0.1, 0.9}
	}
	var measures []contrast
	for _, letter := range seen.letters.letters {
		var best contrast
		for _, height := range heights {
			point := seen.toScreen.Apply(letter.body.At(vector.Pt(0.5, height)))
			if ink, behind, known := picture.at(point); known && !letter.emoji && shapes.CutterOf(seen.node, point) == nil {
				if measure := letterContrast(seen, ink, behind); measure.ratio > best.ratio {
					best = measure
				}
			}
		}
		if best.ratio > 0 {
			measures = append(measures, best)
		}
	}
	if len(measures) == 0 {
		return contrast{}
	}
	slices.SortFunc(measures, func(a, b contrast) int { return cmp.Compare(a.ratio, b.ratio) })
	return measures[int(fewLetters*float64(len(measures)))]
}

// letterContrast credits a letter with its outline, and with the shadow or the glow that sets it off.
func letterContrast(seen *sighting, ink, behind draw.Colour) contrast {
	const haloStrength = 0.6
	p := seen.node.Properties
	best := contrast{ratio: ink.Contrast(behind), ink: ink, behind: behind}
	if seen.node.Text == nil { // whose stroke and shadow are its card's
		best.ratio = roundRatio(best.ratio)
		return best
	}
	edge := func(colour display.Colour, strength float64) draw.Colour {
		level := func(v float32) uint8 { return uint8(math.Round(float64(v) * 255)) }
		solid := draw.Colour{R: level(colour.R), G: level(colour.G), B: level(colour.B), A: level(colour.A)}
		return solid.Faded(strength * seen.node.Opacity).Over(behind)
	}
	if shapes.HasStroke(p) {
		if p.Stroke.Gradient != nil {
			return contrast{}
		}
		outline := edge(p.Stroke.Colour, 1)
		best.ratio = max(best.ratio, outline.Contrast(behind), outline.Contrast(ink))
	}
	if p.HasShadow() {
		best.ratio = max(best.ratio, edge(p.ShadowColour, haloStrength).Contrast(ink))
	}
	if p.HasGlow() {
		best.ratio = max(best.ratio, edge(p.GlowColour, haloStrength).Contrast(ink))
	}
	best.ratio = roundRatio(best.ratio)
	return best
}

// roundRatio rounds as a finding does.
func roundRatio(ratio float64) float64 { return math.Round(ratio*10) / 10 }
