package typeset

import (
	"cmp"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"

	"caskfilm/internal/fault"
)

// Family is what the fonts of one name offer.
type Family struct {
	Name string `json:"family"`
	// Weights are those of its fonts that do not vary in weight.
	Weights []Weight `json:"weights,omitempty"`
	// Italic is set if it has its own, and need not be slanted.
	Italic bool   `json:"italic,omitempty"`
	Axes   []Axis `json:"axes,omitempty"`
}

// BuiltInFamilies has the default first.
func (f *Fonts) BuiltInFamilies() (families []Family) {
	for _, embedded := range f.embedded() {
		families = append(families, familiesOf(descriptionsOf(embedded.fonts()))...)
	}
	return families
}

// FileFamilies are those in a font file.
func (f *Fonts) FileFamilies(path string) ([]Family, error) {
	fonts, err := f.read(path)
	if err != nil {
		return nil, err
	}
	return familiesOf(descriptionsOf(fonts)), nil
}

// SystemFamilies are the machine's own, in order of name.
func (f *Fonts) SystemFamilies() []Family { return slices.Clone(f.caches().systemFamilies()) }

// describeSystem opens each font, since the index has only a squeezed form of its name, and no axes.
func (f *Fonts) describeSystem() []Family {
	files := map[string]bool{}
	for _, found := range f.system() {
		files[found.Location.File] = true
	}
	var all []description
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if described, err := describeFile(path); err == nil { // what cannot be read cannot be used
			all = append(all, described...)
		}
	}
	hidden := func(d description) bool { return d.family == "" || strings.HasPrefix(d.family, ".") }
	return familiesOf(slices.DeleteFunc(all, hidden))
}

func describeFile(path string) (all []description, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	err = fault.Catch(func() error {
		loaders, err := opentype.NewLoaders(file)
		for _, loader := range loaders {
			all = append(all, describe(loader))
		}
		return err
	})
	return all, err
}

func descriptionsOf(fonts []*Font) (all []description) {
	for _, font := range fonts {
		all = append(all, font.description)
	}
	return all
}

func familiesOf(fonts []description) (families []Family) {
	numbers := map[string]int{}
	for _, d := range fonts {
		name := font.NormalizeFamily(d.family)
		if _, known := numbers[name]; !known {
			numbers[name] = len(families)
			families = append(families, Family{Name: d.family})
		}
		families[numbers[name]].add(d)
	}
	slices.SortFunc(families, func(a, b Family) int { return cmp.Compare(a.Name, b.Name) })
	return families
}

func (f *Family) add(d description) {
	_, slants := d.italicVariation()
	f.Italic = f.Italic || slants || d.aspect.Style == font.StyleItalic
	if len(d.axes) > len(f.Axes) {
		f.Axes = d.axes
	}
	weight := Weight(d.aspect.Weight)
	i, listed := slices.BinarySearch(f.Weights, weight)
	if _, varies := d.axis(weightAxis); !varies && !listed {
		f.Weights = slices.Insert(f.Weights, i, weight)
	}
}
