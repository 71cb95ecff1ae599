package property

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/internal/limit"
)

// maxThemeNames is the most colours in a theme, and the most fonts.
const maxThemeNames = 200

// Theme gives names to colours and fonts. Its maps are never changed in place.
type Theme struct {
	Colours map[string]string `json:"colours"`
	Fonts   map[string]Font   `json:"fonts"`
}

// Equal reports whether two themes resolve every name alike.
func (t Theme) Equal(other Theme) bool {
	return maps.Equal(t.Colours, other.Colours) && maps.Equal(t.Fonts, other.Fonts)
}

// Font returns the theme's font of that name, or else the name.
func (t Theme) Font(name string) Font {
	if font, ok := t.Fonts[respell(name)]; ok {
		return font
	}
	return Font(name)
}

var themeName = regexp.MustCompile(`^[a-z][a-z0-9_]{0,39}$`)

// With returns the theme with some names added or changed. An empty value removes its name, unless every theme needs that.
func (t Theme) With(changes Theme) (Theme, error) {
	colours, err := merge("colour", t.Colours, changes.Colours, DefaultTheme().Colours, func(given string) (string, error) {
		colour, err := ParseColour(given, t)
		return FormatColour(colour), err
	})
	if err != nil {
		return t, err
	}
	fonts, err := merge("font", t.Fonts, changes.Fonts, DefaultTheme().Fonts, func(given Font) (Font, error) {
		return fontCodec.read(TextKind.Property("font"), Text(given), t)
	})
	return Theme{Colours: colours, Fonts: fonts}, err
}

func merge[T ~string](what string, old, changes, needed map[string]T, parse func(T) (T, error)) (map[string]T, error) {
	merged := maps.Clone(old)
	for _, given := range slices.Sorted(maps.Keys(changes)) {
		name, value := respell(given), changes[given]
		switch {
		case !themeName.MatchString(name) || name == None:
			return nil, fault.Invalid("%.80q cannot name a %s; use up to 40 letters, digits and underscores, as in brand_2", given, what)
		case strings.TrimSpace(string(value)) != "":
			parsed, err := parse(value)
			if err != nil {
				return nil, fault.Invalid("the %s %s: %v", what, name, err)
			}
			merged[name] = parsed
		case needed[name] != "":
			return nil, fault.Invalid("every theme has the %s %s; it can be changed, but not removed", what, name)
		default:
			delete(merged, name)
		}
	}
	return merged, limit.CheckList("the theme's list of "+what+"s", len(merged), maxThemeNames)
}
