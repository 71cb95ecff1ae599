package typeset

import (
	"bytes"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"

	"caskfilm/internal/fault"
	"caskfilm/media/typeset/glyphs"
)

// Font is one font of a file. It is safe to share.
type Font struct {
	description
	parsed *font.Font
	// mended is parsed, as the shaper needs it to apply every lookup.
	mended func() *font.Font
	emoji  bool
	// file is empty for a built-in one.
	file fileVersion
	// drawable remembers canDraw by character, for those that the font claims.
	drawable sync.Map
	// shapers has a *sync.Pool of *shaper for each featureSet.
	shapers sync.Map
}

// description is what can be learnt of a font without parsing its glyphs.
type description struct {
	family string
	aspect font.Aspect
	axes   []Axis
}

// Axis is a way in which a variable font varies.
type Axis struct {
	Tag     string  `json:"tag"`
	Min     float64 `json:"min"`
	Default float64 `json:"default"`
	Max     float64 `json:"max"`
}

// OpenType's tags for axes.
const weightAxis, opticalSizeAxis, slantAxis, italicAxis = "wght", "opsz", "slnt", "ital"

func describe(loader *opentype.Loader) description {
	described, _ := font.Describe(loader, nil)
	d := description{family: described.Family, aspect: described.Aspect}
	table, _ := loader.RawTable(opentype.MustNewTag("fvar"))
	variations, _, err := tables.ParseFvar(table)
	if err != nil { // it is not variable
		return d
	}
	for _, axis := range variations.Axis {
		d.axes = append(d.axes, Axis{
			Tag: axis.Tag.String(), Min: float64(axis.Minimum), Default: float64(axis.Default), Max: float64(axis.Maximum),
		})
	}
	return d
}

func (d description) axis(tag string) (axis Axis, found bool) {
	for _, axis := range d.axes {
		if axis.Tag == tag {
			return axis, true
		}
	}
	return Axis{}, false
}

// italicVariation is the setting that makes an upright variable font italic, if it has one.
func (d description) italicVariation() (_ font.Variation, found bool) {
	if axis, found := d.axis(italicAxis); found {
		return variation(italicAxis, axis.Max), true
	}
	axis, found := d.axis(slantAxis)
	return variation(slantAxis, axis.Min), found && axis.Min < 0 // degrees anticlockwise
}

func variation(tag string, value float64) font.Variation {
	return font.Variation{Tag: opentype.MustNewTag(tag), Value: float32(value)}
}

func parseFonts(file []byte, version fileVersion) (fonts []*Font, err error) {
	defer func() {
		if recover() != nil {
			err = fault.New(fault.BadMedia, "its tables contradict one another")
		}
	}()
	loaders, err := opentype.NewLoaders(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	for _, loader := range loaders {
		colours, _ := loader.RawTable(opentype.MustNewTag("COLR")) // most fonts have none
		if err := glyphs.CheckCOLR(colours); err != nil {
			return nil, err
		}
		parsed, err := font.NewFont(loader)
		if err != nil {
			return nil, err
		}
		fonts = append(fonts, newFont(parsed, describe(loader), version))
	}
	return fonts, nil
}

func newFont(parsed *font.Font, described description, file fileVersion) *Font {
	mended := sync.OnceValue(func() *font.Font { return withListedCoverage(parsed) })
	return &Font{description: described, parsed: parsed, mended: mended, emoji: glyphs.IsEmojiFamily(described.family), file: file}
}

func (f *Font) has(r rune) bool {
	_, found := f.parsed.NominalGlyph(r)
	return found
}

// canDraw reports whether it has a character in a form that can be painted.
func (f *Font) canDraw(r rune) bool {
	if drawn, known := f.drawable.Load(r); known {
		return drawn.(bool)
	}
	id, found := f.parsed.NominalGlyph(r)
	if !found {
		return false
	}
	_, drawn := f.face(Style{}).Read(id, Point{}, 1)
	f.drawable.Store(r, drawn)
	return drawn
}
