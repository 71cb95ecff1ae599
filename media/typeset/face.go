package typeset

import (
	"cmp"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/shaping"

	"caskfilm/media/typeset/glyphs"
)

// Face is a font with its axes set. Faces that draw alike are equal.
type Face struct {
	font *Font
	// weight and opticalSize are 0 where they are left as the font has them.
	weight, opticalSize float64
	// slanted is set if it is to be italic, and the font is upright.
	slanted bool
}

func (f *Font) face(style Style) Face {
	face := Face{font: f, slanted: style.Italic && f.aspect.Style != font.StyleItalic}
	if axis, varies := f.axis(weightAxis); varies {
		face.weight = min(max(style.weight(), axis.Min), axis.Max)
	}
	if axis, varies := f.axis(opticalSizeAxis); varies && style.Size > 0 {
		face.opticalSize = min(max(style.Size, axis.Min), axis.Max)
	}
	return face
}

func (f Face) variations() (variations []font.Variation) {
	if f.weight != 0 {
		variations = append(variations, variation(weightAxis, f.weight))
	}
	if f.opticalSize != 0 {
		variations = append(variations, variation(opticalSizeAxis, f.opticalSize))
	}
	if italic, found := f.font.italicVariation(); found && f.slanted {
		variations = append(variations, italic)
	}
	return variations
}

// skew is how far the top of an em leans to the right, in a font that cannot slant itself. It is what browsers use.
func (f Face) skew() float64 {
	if _, varies := f.font.italicVariation(); f.slanted && !varies {
		return 0.25
	}
	return 0
}

// shaper is the library's state for one font. It is dear to make and is for one goroutine at a time, so it is pooled.
type shaper struct {
	shaping.HarfbuzzShaper
	face *font.Face
	// setFor is the face whose axes it has.
	setFor Face
}

// featureSet tells apart the places on a font's axes that have different substitutions or positioning, as a heavy $ may.
// The library keeps a shaper's first plan wherever its axes then move, so each set needs shapers of its own.
type featureSet struct {
	substitution, positioning int
}

func (f Face) featureSet() featureSet {
	parsed := f.font.parsed
	if len(parsed.GSUB.FeatureVariations)+len(parsed.GPOS.FeatureVariations) == 0 {
		return featureSet{}
	}
	probe := font.Face{Font: parsed}
	probe.SetVariations(f.variations())
	return featureSet{
		substitution: parsed.GSUB.FindVariationIndex(probe.Coords()),
		positioning:  parsed.GPOS.FindVariationIndex(probe.Coords()),
	}
}

// use lends a shaper that is set to the face.
func (f Face) use(work func(*shaper)) {
	set := f.featureSet()
	stored, known := f.font.shapers.Load(set)
	if !known {
		stored, _ = f.font.shapers.LoadOrStore(set, new(sync.Pool))
	}
	pool := stored.(*sync.Pool)
	s, found := pool.Get().(*shaper)
	if !found {
		s = &shaper{face: font.NewFace(f.font.mended())}
	}
	if s.setFor != f {
		s.face.SetVariations(f.variations())
		s.setFor = f
	}
	work(s)
	pool.Put(s)
}

// Read returns a glyph at a size, with its origin at a point. It is not drawn if it is of a kind that cannot be painted.
func (f Face) Read(id font.GID, origin Point, size float64) (glyph glyphs.Glyph, drawn bool) {
	f.use(func(s *shaper) { glyph, drawn = glyphs.Read(s.face, id, origin, size) })
	return glyph, drawn
}

// metrics are in ems. Ascent and descent are both positive; the rest count upwards from the baseline.
type metrics struct {
	ascent, descent, lineGap, capHeight float64
	underline, strike                   stripe
}

type stripe struct{ top, thickness float64 }

func (f Face) metrics() (m metrics) {
	f.use(func(s *shaper) {
		em := float64(s.face.Upem())
		metric := func(name font.LineMetric, usual float64) float64 {
			return cmp.Or(float64(s.face.LineMetric(name))/em, usual)
		}
		extents, _ := s.face.FontHExtents()
		m = metrics{
			ascent: float64(extents.Ascender) / em, descent: -float64(extents.Descender) / em, lineGap: float64(extents.LineGap) / em,
			capHeight: metric(font.CapHeight, 0.7),
			underline: stripe{top: metric(font.UnderlinePosition, -0.1), thickness: metric(font.UnderlineThickness, 0.06)},
			strike:    stripe{top: metric(font.StrikethroughPosition, 0.3), thickness: metric(font.StrikethroughThickness, 0.06)},
		}
	})
	return m
}
