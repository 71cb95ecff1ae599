package typeset

import (
	"cmp"
	"io"
	"iter"
	"log"
	"math"
	"os"
	"slices"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"

	"caskfilm/internal/fault"
	"caskfilm/internal/lru"
)

// Fonts finds typefaces, and falls back on the system's for characters that they lack. It is safe to share.
type Fonts struct {
	// Index is the folder in which the list of the system's fonts is kept between runs.
	Index string
	// Unpack, if set, opens web fonts. It is passed in because its libraries link the network, which a timeline must not.
	Unpack func(file []byte) ([]byte, error)
	// Embedded are the built-in families, the default first. Without any, Inter is built in, regular and bold.
	Embedded []*Embedded

	once    sync.Once
	cached  caches
	reading sync.Mutex
	// pictures finds a glyphKey by its PictureID.
	pictures sync.Map
}

// The most that each cache holds. A glyph takes about 1 KB.
const maxFiles, maxLookups, maxGlyphs = 128, 4096, 8192

type caches struct {
	files          lru.Cache[fileVersion, []*Font]
	installed      lru.Cache[Typeface, *Font]
	fallbacks      lru.Cache[fallbackQuery, *Font]
	glyphs         lru.Cache[glyphKey, *glyphForm]
	systemFamilies func() []Family
}

func (f *Fonts) caches() *caches {
	f.once.Do(func() {
		f.cached.files = lru.New[fileVersion, []*Font](maxFiles)
		f.cached.installed = lru.New[Typeface, *Font](maxLookups)
		f.cached.fallbacks = lru.New[fallbackQuery, *Font](maxLookups)
		f.cached.glyphs = lru.New[glyphKey, *glyphForm](maxGlyphs)
		f.cached.systemFamilies = sync.OnceValue(f.describeSystem)
	})
	return &f.cached
}

type fileVersion struct {
	path           string
	size, modified int64
}

func (f *Fonts) read(path string) ([]*Font, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	f.reading.Lock()
	defer f.reading.Unlock()
	version := fileVersion{path: path, size: info.Size(), modified: info.ModTime().UnixNano()}
	if fonts, known := f.caches().files.Get(version); known {
		return fonts, nil
	}
	file, err := os.ReadFile(path)
	if err == nil && f.Unpack != nil {
		file, err = f.Unpack(file)
	}
	if err != nil {
		return nil, err
	}
	fonts, err := parseFonts(file, version)
	if err != nil || len(fonts) == 0 {
		return nil, fault.New(fault.BadMedia, "the font %s cannot be read: %v", path, err)
	}
	f.caches().files.Add(version, fonts)
	return fonts, nil
}

// system is asked only when a built-in font will not do, since the first scan of a machine takes seconds.
func (f *Fonts) system() []fontscan.Footprint {
	found, _ := fontscan.SystemFonts(log.New(io.Discard, "", 0), f.Index) // a machine without fonts has the built-in ones
	return found
}

// load returns nil for a font that has gone, or cannot be read.
func (f *Fonts) load(found fontscan.Footprint) *Font {
	if fonts, _ := f.read(found.Location.File); int(found.Location.Index) < len(fonts) {
		return fonts[found.Location.Index]
	}
	return nil
}

// BestMatch returns which of some font files has the style nearest to a typeface's.
func (f *Fonts) BestMatch(files []string, t Typeface) (best int) {
	least := math.Inf(1)
	for i, file := range files {
		if fonts, err := f.read(file); err == nil {
			if distance := t.styleDistance(t.bestMatch(fonts).aspect); distance < least {
				best, least = i, distance
			}
		}
	}
	return best
}

// Check reports why a typeface cannot be used. For a family that does not exist, it names the nearest.
func (f *Fonts) Check(t Typeface) error {
	_, err := f.find(t)
	return err
}

func (f *Fonts) find(t Typeface) (*Font, error) {
	family := font.NormalizeFamily(t.Family)
	if t.File != "" {
		fonts, err := f.read(t.File)
		if err != nil {
			return nil, err
		}
		otherFamily := func(in *Font) bool { return font.NormalizeFamily(in.family) != family }
		if named := slices.DeleteFunc(slices.Clone(fonts), otherFamily); len(named) > 0 {
			fonts = named
		}
		return t.bestMatch(fonts), nil
	}
	for _, embedded := range f.embedded() {
		if family == "" || slices.Contains(embedded.names, family) {
			return t.bestMatch(embedded.fonts()), nil
		}
	}
	if found, known := f.caches().installed.Get(t); known {
		return found, nil
	}
	for found := range f.ranked(t, func(footprint fontscan.Footprint) (float64, bool) { return 0, footprint.Family == family }) {
		f.caches().installed.Add(t, found)
		return found, nil
	}
	return nil, f.unknownFamily(t.Family)
}

func (f *Fonts) unknownFamily(name string) error {
	var names []string
	for _, family := range slices.Concat(f.SystemFamilies(), f.BuiltInFamilies()) {
		names = append(names, family.Name)
	}
	nearest, _ := fault.Nearest(name, slices.Values(names))
	return fault.New(fault.NotFound, "this machine has no font %.80q; the nearest is %q, font_list has them all, and library_import takes a font file", name, nearest)
}

// ranked lists the system's fonts that will do, from the least penalty up.
func (f *Fonts) ranked(t Typeface, score func(fontscan.Footprint) (penalty float64, suits bool)) iter.Seq[*Font] {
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
	return func(yield func(*Font) bool) {
		for _, c := range candidates {
			if loaded := f.load(c.Footprint); loaded != nil && !yield(loaded) {
				return
			}
		}
	}
}
