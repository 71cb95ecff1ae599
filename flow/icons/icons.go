// Package icons has the Lucide icons, by name and by tag. scripts/lucide makes its file.
package icons

import (
	"bytes"
	"compress/gzip"
	_ "embed" // the icons
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"caskfilm/internal/fault"
	"caskfilm/media/vector"
)

const (
	// Size is the side of the box that each icon is drawn in.
	Size = 24
	// StrokeWidth is what they are designed for, with round caps and joins.
	StrokeWidth = 2
)

// Icon is shared, and never changes.
type Icon struct {
	Name string
	// Stroke is all its lines. Fill is the few dots that are also filled, and is mostly empty.
	Stroke, Fill *vector.Path
}

//go:embed lucide.tsv.gz
var packed []byte

type entry struct {
	name              string
	formerNames, tags []string
	icon              func() *Icon
}

type catalogue struct {
	entries []*entry
	byName  map[string]*entry
	// byKey has former names too. A few names share a key, as letter-s and letters do.
	byKey map[string]*entry
}

func (c catalogue) find(name string) *entry {
	if found := c.byName[name]; found != nil {
		return found
	}
	return c.byKey[keyOf(name)]
}

var load = sync.OnceValue(func() catalogue {
	reader, _ := gzip.NewReader(bytes.NewReader(packed)) // the tests read all of it
	table, _ := io.ReadAll(reader)
	c := catalogue{byName: map[string]*entry{}, byKey: map[string]*entry{}}
	for line := range strings.Lines(string(table)) {
		e := parseEntry(strings.TrimSuffix(line, "\n"))
		c.entries = append(c.entries, e)
		c.byName[e.name], c.byKey[keyOf(e.name)] = e, e
		for _, name := range e.formerNames {
			if c.byKey[keyOf(name)] == nil {
				c.byKey[keyOf(name)] = e
			}
		}
	}
	return c
})

func parseEntry(line string) *entry {
	fields := strings.Split(line, "\t")
	list := func(field string) []string { return strings.FieldsFunc(field, func(r rune) bool { return r == ';' }) }
	return &entry{name: fields[0], formerNames: list(fields[1]), tags: list(fields[2]), icon: sync.OnceValue(func() *Icon {
		stroke, _ := vector.Parse(fields[3])
		fill, _ := vector.Parse(fields[4])
		return &Icon{Name: fields[0], Stroke: stroke, Fill: fill}
	})}
}

// keyOf is the same for arrow-right, arrow_right, ArrowRight and lucide:arrow-right.
func keyOf(name string) string {
	return strings.TrimPrefix(strings.Join(words(name), ""), "lucide")
}

// Lookup takes an icon's name or a former one, in any case. For an unknown name it suggests others.
func Lookup(name string) (*Icon, error) {
	if found := load().find(name); found != nil {
		return found.icon(), nil
	}
	return nil, fault.New(fault.NotFound, "there is no icon %.80q; the nearest are %s, and icon_search finds more. For a brand's logo, node_import its SVG",
		name, strings.Join(nearest(name), ", "))
}

// nearest has the best few by meaning, and the one that is spelled most like a name.
func nearest(name string) (names []string) {
	const byMeaning = 4
	matches := Search(name)
	for _, match := range matches[:min(len(matches), byMeaning)] {
		names = append(names, match.Name)
	}
	spelled, _ := fault.Nearest(name, slices.Values(slices.Sorted(maps.Keys(load().byName))))
	if !slices.Contains(names, spelled) {
		names = append(names, spelled)
	}
	return names
}
