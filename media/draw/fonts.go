package draw

import (
	"bytes"
	"cmp"
	_ "embed" // the built-in typeface
	"io"
	"iter"
	"log"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"

	"caskfilm/internal/fault"
	"caskfilm/media/speech"
)

// BuiltIn is the family that every machine has.
const BuiltIn = "Inter"

var (
	//go:embed fonts/Inter-Regular.otf
	regularFile []byte
	//go:embed fonts/Inter-Bold.otf
	boldFile []byte

	builtIn = sync.OnceValue(func() []*font.Font {
		regular, _ := parseFonts(regularFile) // the tests set text in both
		bold, _ := parseFonts(boldFile)
		return append(regular, bold...)
	})
)

func parseFonts(file []byte) (fonts []*font.Font, err error) {
	defer func() {
		if recover() != nil {
			err = fault.New(fault.BadMedia, "its tables contradict one another")
		}
	}()
	faces, err := font.ParseTTC(bytes.NewReader(file))
	for _, face := range faces {
		fonts = append(fonts, face.Font)
	}
	return fonts, err
}

// Typeface chooses a font. With neither a family nor a file it is the built-in one.
type Typeface struct {
	Family string
	// File takes the place of the system's fonts as where the family is sought.
	File string
	Bold bool
	// Language chooses among the forms of a letter, and among the fonts that stand in.
	Language speech.Language
}

// Fonts finds typefaces, and falls back on the system's for characters that they lack. It is safe to share.
type Fonts struct {
	// Index is the folder in which the list of the system's fonts is kept between runs.
	Index string
	// Unpack, if set, opens web fonts. It is passed in because its libraries link the network, which a timeline must not.
	Unpack func(file []byte) ([]byte, error)

	mu    sync.Mutex
	files map[fileVersion][]*font.Font
}

type fileVersion struct {
	path           string
	size, modified int64
}

func (f *Fonts) read(path string) ([]*font.Font, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	version := fileVersion{path: path, size: info.Size(), modified: info.ModTime().UnixNano()}
	if f.files[version] == nil {
		file, err := os.ReadFile(path)
		if err == nil && f.Unpack != nil {
			file, err = f.Unpack(file)
		}
		if err != nil {
			return nil, err
		}
		fonts, err := parseFonts(file)
		if err != nil || len(fonts) == 0 {
			return nil, fault.New(fault.BadMedia, "the font %s cannot be read: %v", path, err)
		}
		if f.files == nil {
			f.files = map[fileVersion][]*font.Font{}
		}
		f.files[version] = fonts
	}
	return f.files[version], nil
}

// system is asked only when the built-in font will not do, since the first scan of a machine takes seconds.
func (f *Fonts) system() []fontscan.Footprint {
	found, _ := fontscan.SystemFonts(log.New(io.Discard, "", 0), f.Index) // a machine without fonts has the built-in one
	return found
}

// load returns nil for a font that has gone, or cannot be read.
func (f *Fonts) load(found fontscan.Footprint) *font.Font {
	if fonts, _ := f.read(found.Location.File); int(found.Location.Index) < len(fonts) {
		return fonts[found.Location.Index]
	}
	return nil
}

// SystemFamilies names the machine's own fonts, in order.
func (f *Fonts) SystemFamilies() []string {
	names := map[string]string{}
	for _, found := range f.system() {
		if names[found.Family] != "" || strings.HasPrefix(found.Family, ".") {
			continue
		}
		// The index has only a squeezed form of the name.
		if file, err := os.Open(found.Location.File); err == nil {
			if loaders, _ := opentype.NewLoaders(file); int(found.Location.Index) < len(loaders) {
				described, _ := font.Describe(loaders[found.Location.Index], nil)
				names[found.Family] = described.Family
			}
			file.Close()
		}
	}
	return slices.Sorted(maps.Values(names))
}

func (t Typeface) weight() font.Weight {
	if t.Bold {
		return font.WeightBold
	}
	return font.WeightNormal
}

// styleDistance is how far a font's style is from the typeface's.
func (t Typeface) styleDistance(aspect font.Aspect) float64 {
	distance := math.Abs(float64(aspect.Weight-t.weight())) + 1000*math.Abs(float64(aspect.Stretch-font.StretchNormal))
	if aspect.Style == font.StyleItalic {
		distance += 1000
	}
	return distance
}

func (t Typeface) bestMatch(fonts []*font.Font) *font.Font {
	return slices.MinFunc(fonts, func(a, b *font.Font) int {
		return cmp.Compare(t.styleDistance(a.Describe().Aspect), t.styleDistance(b.Describe().Aspect))
	})
}

// BestMatch returns which of some font files has the weight nearest to bold, or to regular.
func (f *Fonts) BestMatch(files []string, bold bool) (best int) {
	t, least := Typeface{Bold: bold}, math.Inf(1)
	for i, file := range files {
		if fonts, err := f.read(file); err == nil {
			if distance := t.styleDistance(t.bestMatch(fonts).Describe().Aspect); distance < least {
				best, least = i, distance
			}
		}
	}
	return best
}

func (f *Fonts) find(t Typeface) (*font.Font, error) {
	family := font.NormalizeFamily(t.Family)
	if t.File != "" {
		fonts, err := f.read(t.File)
		if err != nil {
			return nil, err
		}
		otherFamily := func(in *font.Font) bool { return font.NormalizeFamily(in.Describe().Family) != family }
		if named := slices.DeleteFunc(slices.Clone(fonts), otherFamily); len(named) > 0 {
			fonts = named
		}
		return t.bestMatch(fonts), nil
	}
	if family == "" || family == font.NormalizeFamily(BuiltIn) {
		return t.bestMatch(builtIn()), nil
	}
	for found := range f.ranked(t, func(footprint fontscan.Footprint) (float64, bool) { return 0, footprint.Family == family }) {
		return found, nil
	}
	nearest, _ := fault.Nearest(t.Family, slices.Values(append(f.SystemFamilies(), BuiltIn)))
	return nil, fault.New(fault.NotFound, "this machine has no font %.80q; the nearest is %q, font_list has them all, and library_import takes a font file", t.Family, nearest)
}

// ranked lists the system's fonts that will do, from the least penalty up.
func (f *Fonts) ranked(t Typeface, score func(fontscan.Footprint) (penalty float64, suits bool)) iter.Seq[*font.Font] {
	type candidate struct {
		fontscan.Footprint
		penalty float64
	}
	var candidates []candidate
	for _, footprint := range f.system() {
		if penalty, suits := score(footprint); suits {
			candidates = append(candidates, candidate{footprint, penalty + t.styleDistance(footprint.Aspect)})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(a.penalty, b.penalty), cmp.Compare(a.Family, b.Family))
	})
	return func(yield func(*font.Font) bool) {
		for _, c := range candidates {
			if loaded := f.load(c.Footprint); loaded != nil && !yield(loaded) {
				return
			}
		}
	}
}
