package typeset

import (
	_ "embed" // the default family
	"sync"

	"github.com/go-text/typesetting/font"
)

// BuiltIn is the family that every machine has.
const BuiltIn = "Inter"

var (
	//go:embed fonts/Inter-Regular.otf
	regularFile []byte
	//go:embed fonts/Inter-Bold.otf
	boldFile []byte

	inter = []*Embedded{Embed([]string{BuiltIn}, regularFile, boldFile)}
)

// Embedded is a family that is part of the program. It is parsed when it is first used.
type Embedded struct {
	names []string
	fonts func() []*Font
}

// Embed makes a family of some font files, to be found by any of some names.
func Embed(names []string, files ...[]byte) *Embedded {
	e := &Embedded{}
	for _, name := range names {
		e.names = append(e.names, font.NormalizeFamily(name))
	}
	e.fonts = sync.OnceValue(func() (fonts []*Font) {
		for _, file := range files {
			parsed, _ := parseFonts(file, fileVersion{}) // the tests set text in each
			fonts = append(fonts, parsed...)
		}
		return fonts
	})
	return e
}

func (f *Fonts) embedded() []*Embedded {
	if len(f.Embedded) == 0 {
		return inter
	}
	return f.Embedded
}
