package property

import (
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/internal/lists"
)

// ThemePreset is a built-in theme's name.
type ThemePreset string

// palette is a built-in theme. Its text, muted and accents each have WCAG's contrast of 4.5 on its background and on its surface.
type palette struct {
	name                                                      ThemePreset
	background, surface, border, text, muted, accent, accent2 string
	heading                                                   Font
}

// The built-in fonts.
const sans, headline, mono Font = "Inter", "Inter Display", "Geist Mono"

// palettes has the default first.
var palettes = []palette{
	{name: "midnight", background: "#0b0d17", surface: "#171a2b", border: "#2b3049",
		text: "#f4f5fb", muted: "#9ba2bf", accent: "#8b87ff", accent2: "#3fd8e8", heading: headline},
	{name: "daylight", background: "#f5f6fa", surface: "#ffffff", border: "#dde1ec",
		text: "#10142a", muted: "#5a627c", accent: "#3d4ff0", accent2: "#c2257a", heading: headline},
	{name: "graphite", background: "#0a0a0a", surface: "#181818", border: "#2f2f2f",
		text: "#fafafa", muted: "#a1a1a1", accent: "#d4ff3f", accent2: "#ff7a59", heading: headline},
	{name: "paper", background: "#f4efe6", surface: "#fffcf6", border: "#e0d6c5",
		text: "#221c15", muted: "#6b6052", accent: "#b53f1a", accent2: "#6f2f77", heading: headline},
	{name: "ocean", background: "#04182b", surface: "#0b2842", border: "#1b4365",
		text: "#eef8ff", muted: "#8fb2cd", accent: "#45bdff", accent2: "#5df0c0", heading: headline},
	{name: "sunset", background: "#1a0b1e", surface: "#2b1531", border: "#48284f",
		text: "#fff3ee", muted: "#c7a2bd", accent: "#ff7d66", accent2: "#ffc65c", heading: headline},
	{name: "forest", background: "#0a1a14", surface: "#132a21", border: "#264537",
		text: "#f1f7ee", muted: "#9bb7a6", accent: "#7fdc8f", accent2: "#f0d27a", heading: headline},
	{name: "terminal", background: "#080b0a", surface: "#111715", border: "#24302b",
		text: "#e2f3e9", muted: "#86a093", accent: "#3df08c", accent2: "#ffb84d", heading: mono},
}

func (p palette) theme() Theme {
	return Theme{
		Colours: map[string]string{
			"background": p.background, "surface": p.surface, "border": p.border,
			"text": p.text, "muted": p.muted, "accent": p.accent, "accent_2": p.accent2,
		},
		Fonts: map[string]Font{"heading": p.heading, "body": sans, "mono": mono},
	}
}

// DefaultTheme is a new composition's.
func DefaultTheme() Theme { return palettes[0].theme() }

// ThemePresets lists the built-in themes.
func ThemePresets() []ThemePreset {
	return lists.Map(palettes, func(p palette) ThemePreset { return p.name })
}

// Theme returns a built-in theme. The names dark and light stand for the first two.
func (name ThemePreset) Theme() (Theme, error) {
	word := ThemePreset(respell(string(name)))
	i := max(slices.Index(ThemePresets(), word), slices.Index([]ThemePreset{"dark", "light"}, word))
	if i < 0 {
		return Theme{}, fault.New(fault.NotFound, "there is no theme %.80q; use one of: %s", name, joinNames(ThemePresets()))
	}
	return palettes[i].theme(), nil
}
