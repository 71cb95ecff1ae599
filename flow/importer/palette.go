package importer

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"caskfilm/flow/edit"
	"caskfilm/flow/property"
)

// palette replaces some of a file's colours, and counts those that result. Opacity is no part of a colour here, and is kept.
type palette struct {
	theme property.Theme
	// replacements are by six digits of hex.
	replacements map[string]string
	replaced     map[string]bool
	uses         map[string]int
}

var hexColour = regexp.MustCompile(`#[0-9a-fA-F]+(/[0-9.]+%?)?`)

func newPalette(given map[string]string, theme property.Theme) (*palette, error) {
	p := &palette{theme: theme, replacements: map[string]string{}, replaced: map[string]bool{}, uses: map[string]int{}}
	for _, from := range slices.Sorted(maps.Keys(given)) {
		old, _, err := p.split(from)
		if err != nil {
			return nil, fmt.Errorf("colours: %w", err)
		}
		to := strings.ToLower(strings.TrimSpace(given[from]))
		colour, err := property.ParseColour(to, theme)
		if err != nil {
			return nil, fmt.Errorf("colours: %w", err)
		}
		if theme.Colours[to] == "" {
			to = property.FormatColour(colour)
		}
		p.replacements[old] = to
	}
	return p, nil
}

func (p *palette) split(text string) (hex string, opacity float32, err error) {
	colour, err := property.ParseColour(text, p.theme)
	opacity, colour.A = colour.A, 1
	return property.FormatColour(colour), opacity, err
}

// apply takes a colour or a gradient.
func (p *palette) apply(paint string) string {
	return hexColour.ReplaceAllStringFunc(paint, func(text string) string {
		hex, opacity, err := p.split(text)
		if err != nil {
			return text
		}
		to, isReplaced := p.replacements[hex]
		if !isReplaced {
			p.uses[hex]++
			return text
		}
		p.replaced[hex] = true
		p.uses[to]++
		if opacity < 1 {
			return fmt.Sprintf("%s/%.3g%%", to, 100*opacity)
		}
		return to
	})
}

// report returns the most used colours, and warns of replacements that found nothing to replace.
func (p *palette) report(e *edit.Edit) []string {
	for _, hex := range slices.Sorted(maps.Keys(p.replacements)) {
		if !p.replaced[hex] {
			e.Warn("colours names %s, which the file does not use.", hex)
		}
	}
	const maxColours = 24
	used := slices.AppendSeq([]string{}, maps.Keys(p.uses))
	slices.SortFunc(used, func(a, b string) int { return cmp.Or(p.uses[b]-p.uses[a], cmp.Compare(a, b)) })
	return used[:min(len(used), maxColours)]
}
