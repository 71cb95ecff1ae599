package filters

import (
	"math"
	"slices"

	"caskfilm/media/colourspace"
	"caskfilm/media/display"
)

// Unless a filter asks for sRGB, it mixes light, whereas nodes mix sRGB's own numbers. These say when a viewer could tell.

// visibleGap is the least difference in a level that counts.
const visibleGap = 12.0 / 255

// BlurDiffersInLight reports whether a blur runs colours together that are far enough apart for that.
func BlurDiffersInLight(in Result, deviation float64) bool {
	all := patchesOf(in)
	return deviation > 0 && anyPair(all, all, 2*deviation, func(a, b patch) float64 {
		return gapInLight(a.colour, b.colour, 0.5, keepOver) * float64(min(a.colour.A, b.colour.A))
	})
}

// LayersDifferInLight reports whether the layers of a result show through one another enough for that.
func LayersDifferInLight(in Result) bool {
	var under []patch
	for i := range in {
		over := patchesOf(in[i : i+1])
		if anyPair(over, under, 0, gapOfCover) {
			return true
		}
		under = joined(slices.Concat(under, over))
	}
	return false
}

// BlendDiffersInLight reports whether a blend mode does, on the colours that it meets.
func BlendDiffersInLight(over, under Result, mode string) bool {
	blend, known := blendsOfLevels[mode]
	return anyPair(patchesOf(over), patchesOf(under), 0, func(a, b patch) float64 {
		if !known {
			return 1
		}
		return gapInLight(a.colour, b.colour, float64(a.colour.A), blend) * float64(b.colour.A)
	})
}

func keepOver(over, _ float64) float64 { return over }

// blendsOfLevels has the modes that often come out alike either way.
var blendsOfLevels = map[string]func(over, under float64) float64{
	"multiply": func(a, b float64) float64 { return a * b },
	"screen":   func(a, b float64) float64 { return a + b - a*b },
	"darken":   math.Min,
	"lighten":  math.Max,
}

// gapOfCover is for one patch on another, at its most opaque and, if it fades out, half way.
func gapOfCover(over, under patch) (gap float64) {
	opacities := []float64{float64(over.colour.A)}
	if over.soft {
		opacities = append(opacities, opacities[0]/2)
	}
	for _, opacity := range opacities {
		both := opacity + (1-opacity)*float64(under.colour.A)
		gap = max(gap, both*gapInLight(over.colour, under.colour, opacity/both, keepOver))
	}
	return gap
}

// gapInLight is the most that a level differs by between the two ways of putting a share of one colour on another.
func gapInLight(over, under display.Colour, share float64, blend func(over, under float64) float64) (gap float64) {
	mix := func(a, b float64) float64 { return b + (blend(a, b)-b)*share }
	for _, levels := range [][2]float32{{over.R, under.R}, {over.G, under.G}, {over.B, under.B}} {
		a, b := float64(levels[0]), float64(levels[1])
		gap = max(gap, math.Abs(mix(a, b)-colourspace.ToSRGB(mix(colourspace.FromSRGB(a), colourspace.FromSRGB(b)))))
	}
	return gap
}

// anyPair reports whether two patches of unlike colours lie within reach of one another, and have a visible gap.
func anyPair(first, second []patch, reach float64, gap func(a, b patch) float64) bool {
	for _, a := range first {
		for _, b := range second {
			meet := !a.bounds.Outset(reach).Intersect(b.bounds).Empty()
			if meet && WithOpacity(a.colour, 1) != WithOpacity(b.colour, 1) && gap(a, b) > visibleGap {
				return true
			}
		}
	}
	return false
}
