package typeset

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-text/typesetting/font"

	"caskfilm/media/speech"
)

// Weight is as in CSS, from 1 to 1000. The zero value is regular.
type Weight float64

const (
	Regular Weight = 400
	Bold    Weight = 700
)

// BoldIf is for those who know only two weights.
func BoldIf(bold bool) Weight {
	if bold {
		return Bold
	}
	return Regular
}

// Typeface chooses a font. With neither a family nor a file it is the default built-in one.
type Typeface struct {
	Family string
	// File takes the place of the system's fonts as where the family is sought.
	File string
	// Weight is exact in a variable font. Among others it chooses the nearest.
	Weight Weight
	// Italic slants a family that has no italic.
	Italic bool
	// Language chooses among the forms of a letter, and among the fonts that stand in.
	Language speech.Language
}

func (t Typeface) weight() float64 { return float64(cmp.Or(t.Weight, Regular)) }

// styleDistance is how far a font's style is from the typeface's.
func (t Typeface) styleDistance(aspect font.Aspect) float64 {
	distance := math.Abs(float64(aspect.Weight)-t.weight()) + 1000*math.Abs(float64(aspect.Stretch-font.StretchNormal))
	if italic := aspect.Style == font.StyleItalic; italic != t.Italic {
		distance += 1000
	}
	return distance
}

func (t Typeface) bestMatch(fonts []*Font) *Font {
	return slices.MinFunc(fonts, func(a, b *Font) int { return cmp.Compare(t.styleDistance(a.aspect), t.styleDistance(b.aspect)) })
}
