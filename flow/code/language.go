// Package code divides source code into coloured tokens, and works out which of them stay when it is edited.
package code

import (
	"archive/zip"
	_ "embed"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"

	"caskfilm/internal/fault"
	"caskfilm/internal/lists"
)

// packed has chroma's lexers and styles, with their licence. scripts/lexers makes it.
//
//go:embed chroma.zip
var packed string

var archive = sync.OnceValue(func() fs.FS { return must(zip.NewReader(strings.NewReader(packed), int64(len(packed)))) })

// registry reads only the names of each lexer. Its rules wait until it is used.
var registry = sync.OnceValue(func() *chroma.LexerRegistry {
	registry := chroma.NewLexerRegistry()
	for _, path := range must(fs.Glob(archive(), "lexers/*.xml")) {
		lexer := must(chroma.NewXMLLexer(archive(), path))
		registry.Register(chroma.MustNewLexer(lexer.Config(), func() chroma.Rules { return metered(lexer.MustRules()) }))
	}
	return registry
})

func must[T any](value T, err error) T {
	if err != nil {
		panic("code: chroma.zip: " + err.Error())
	}
	return value
}

// Language is the name of a lexer, in lower case. The empty one is plain text.
type Language string

// otherNames are those that chroma lacks, or gives to something rarer.
var otherNames = map[string]string{
	"none": "plaintext", "node": "javascript", "nodejs": "javascript", "svelte": "html", "astro": "html", "mdx": "markdown",
	"terminal": "console", "shellscript": "bash", "env": "bash", "objectivec": "objective-c", "jsonl": "json", "latex": "tex",
}

// FindLanguage takes a name, an alias, an extension or a file's name.
func FindLanguage(name string) (Language, error) {
	name = strings.TrimSpace(name)
	word := strings.TrimPrefix(strings.ToLower(name), ".")
	if other, ok := otherNames[word]; ok {
		word = other
	}
	for _, spelling := range []string{word, name} {
		if lexer := registry().Get(spelling); lexer != nil {
			return Language(strings.ToLower(lexer.Config().Name)), nil
		}
	}
	nearest, _ := fault.Nearest(word, slices.Values(slices.Concat(Popular, registry().Aliases(false))))
	return "", fault.New(fault.NotFound, `there is no language %.80q; the nearest is %s, and node_catalog lists them all`, name, nearest)
}

// Popular languages come first where there is no room for all.
var Popular = strings.Fields("javascript typescript python go rust java kotlin swift c c++ c# ruby php bash json yaml html css sql diff")

// Languages lists the names of them all, in order.
func Languages() []string {
	return slices.Compact(slices.Sorted(slices.Values(lists.Map(registry().Names(false), strings.ToLower))))
}
