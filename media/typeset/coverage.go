package typeset

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// withListedCoverage returns a copy of a font whose lookups name their glyphs one by one, and not by ranges.
//
// The shaper (go-text/typesetting 0.3.5, setDigest.addRange) stops noting a lookup's ranges once they fill one of its three masks,
// and then skips the lookup for later glyphs: Inter loses the kerning of To, Ya and most other pairs. It reads lists properly.
func withListedCoverage(parsed *font.Font) *font.Font {
	const maxListed = 16 << 20 // glyphs in all the lists
	mended, lister := *parsed, coverageLister{room: maxListed}
	mended.GSUB.Lookups, mended.GPOS.Lookups = slices.Clone(parsed.GSUB.Lookups), slices.Clone(parsed.GPOS.Lookups)
	for i := range mended.GSUB.Lookups {
		lister.mend(reflect.ValueOf(&mended.GSUB.Lookups[i].Subtables).Elem())
	}
	for i := range mended.GPOS.Lookups {
		lister.mend(reflect.ValueOf(&mended.GPOS.Lookups[i].Subtables).Elem())
	}
	return &mended
}

type coverageLister struct{ room int }

// mend replaces the ranges in a value, and copies whatever holds them. Some are in fields that the library does not export.
func (l *coverageLister) mend(value reflect.Value) {
	switch value.Kind() {
	case reflect.Interface:
		if ranges, found := value.Interface().(tables.Coverage2); found {
			value.Set(reflect.ValueOf(l.list(ranges)))
		} else if !value.IsNil() {
			copied := reflect.New(value.Elem().Type()).Elem()
			copied.Set(value.Elem())
			l.mend(copied)
			value.Set(copied)
		}
	case reflect.Struct:
		for i := range value.NumField() {
			field := value.Field(i)
			l.mend(reflect.NewAt(field.Type(), unsafe.Pointer(field.UnsafeAddr())).Elem())
		}
	case reflect.Slice:
		if value.Type().Elem().Kind() != reflect.Interface { // as subtables and coverages are
			return
		}
		value.Set(reflect.AppendSlice(reflect.Zero(value.Type()), value))
		for i := range value.Len() {
			l.mend(value.Index(i))
		}
	}
}

// list leaves ranges as they are if they are out of order, or there is no room.
func (l *coverageLister) list(coverage tables.Coverage2) tables.Coverage {
	var listed tables.Coverage1
	for _, r := range coverage.Ranges {
		if l.room <= 0 || int(r.StartCoverageIndex) != len(listed.Glyphs) {
			return coverage
		}
		for id := int(r.StartGlyphID); id <= int(r.EndGlyphID); id++ {
			listed.Glyphs = append(listed.Glyphs, tables.GlyphID(id))
			l.room--
		}
	}
	return listed
}
