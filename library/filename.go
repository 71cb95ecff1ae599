package library

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
)

// Stem is a path or a name without its extension.
func Stem(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }

// Ext is a path's extension, in lower case.
func Ext(path string) string { return strings.ToLower(filepath.Ext(path)) }

// A GoPro divides a long recording into chapters, and numbers the chapter before the recording: GX020041 follows GX010041,
// and on older models GP010041 follows GOPR0041. The letters tell of the codec or the mode, and all share one count of recordings.
var goProChapter = regexp.MustCompile(`(?i)^G(?:OPR|[HXPSL](\d\d))(\d{4})(\D.*)?$`)

// chapterSortKey returns a name that sorts a camera's files as they were shot. Any other is left as it is.
func chapterSortKey(stem string) string { return goProChapter.ReplaceAllString(stem, "GOPR$2 0$1$3") }

// NaturalOrder returns a comparison of names as people read them: shot 2 before shot 10, and shot before shot_b. It is for one goroutine.
func NaturalOrder() func(a, b string) int {
	order := collate.New(language.Und, collate.Numeric, collate.IgnoreCase)
	return func(a, b string) int {
		return cmp.Or(order.CompareString(chapterSortKey(Stem(a)), chapterSortKey(Stem(b))), order.CompareString(a, b))
	}
}

// sidecarExtensions belong to what cameras, editors and systems leave beside footage.
var sidecarExtensions = strings.Fields(`.xmp .aae .thm .lrv .lrf .xml .json .txt .md .csv .tsv .pdf .log .ini .db .bin .bim .ctg
	.cpi .mpl .bdm .pek .cfa .srt .vtt .ass .ssa .cask`)

// Ignored reports whether a file or folder of this name is skipped when a folder is searched for media.
func Ignored(name string) bool {
	return strings.HasPrefix(name, ".") || name == "__MACOSX" || name == "@eaDir" ||
		slices.Contains(sidecarExtensions, Ext(name))
}
