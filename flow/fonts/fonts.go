// Package fonts has the typefaces that are built into Flow. All are variable in weight.
package fonts

import (
	_ "embed" // the font files

	"caskfilm/media/typeset"
	"caskfilm/media/woff"
)

// The built-in families. Display is Inter as it is cut for large sizes: finer, and closer set.
const (
	Sans    = "Inter"
	Display = "Inter Display"
	Mono    = "Geist Mono"
)

var (
	//go:embed Inter.var.ttf
	sansFile []byte
	//go:embed InterDisplay.var.ttf
	displayFile []byte
	//go:embed GeistMono.var.ttf
	monoFile []byte
	//go:embed GeistMono-Italic.var.ttf
	monoItalicFile []byte

	embedded = []*typeset.Embedded{
		typeset.Embed([]string{Sans, "sans-serif", "sans", "system-ui"}, sansFile),
		typeset.Embed([]string{Display}, displayFile),
		typeset.Embed([]string{Mono, "monospace"}, monoFile, monoItalicFile),
	}
)

// New returns the built-in fonts, and the system's, whose list is kept in a folder.
func New(index string) *typeset.Fonts {
	return &typeset.Fonts{Index: index, Unpack: woff.Unpack, Embedded: embedded}
}
