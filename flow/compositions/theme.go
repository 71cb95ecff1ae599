package compositions

import (
	"fmt"
	"maps"
	"slices"

	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
)

// ThemeArg has changes to the theme.
type ThemeArg struct {
	Preset  property.ThemePreset     `json:"preset,omitempty"`
	Colours map[string]string        `json:"colours,omitempty" doc:"By name: background, surface, border, text, muted, accent, accent_2, or one of your own. \"\" removes your own."`
	Fonts   map[string]property.Font `json:"fonts,omitempty" doc:"Families by name: heading, body, mono, or one of your own."`
}

// SetTheme starts from a preset, if one is given, but keeps the names that the user has added.
func SetTheme(e *edit.Edit, in ThemeArg) (err error) {
	c := e.Composition()
	old := c.Theme
	if in.Preset != "" {
		preset, err := in.Preset.Theme()
		if err != nil {
			return err
		}
		if c.Theme, err = c.Theme.With(preset); err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(in.Fonts)) {
		if font := in.Fonts[name]; font != "" {
			if in.Fonts[name], err = e.FindFont(font); err != nil {
				return fmt.Errorf("the font %.40s: %w", name, err)
			}
		}
	}
	if c.Theme, err = c.Theme.With(property.Theme{Colours: in.Colours, Fonts: in.Fonts}); err != nil {
		return err
	}
	e.SetComposition(c)
	if !hasAllNames(c.Theme.Colours, old.Colours) || !hasAllNames(c.Theme.Fonts, old.Fonts) {
		return checkUnused(e.View, old)
	}
	return nil
}

func hasAllNames[T any](of, names map[string]T) bool {
	for name := range names {
		if _, ok := of[name]; !ok {
			return false
		}
	}
	return true
}

// checkUnused refuses a theme that has lost a name which a node needs.
func checkUnused(v edit.View, old property.Theme) error {
	theme := v.Composition().Theme
	for node := range v.Nodes.Values() {
		for _, values := range valuesIn(node) {
			font := values["font"].String()
			_, err := node.Kind.Parse(values, theme)
			if err != nil || old.Font(font) != property.Font(font) && theme.Font(font) == property.Font(font) {
				return fault.New(fault.InUse, "%s uses a name that would be removed; change it first with node_set or keyframe_set", node.Label())
			}
		}
	}
	return nil
}

// valuesIn lists a node's resting values, its runs, the fills that it comes from, and each of its keys that has a text.
func valuesIn(node model.Node) []property.Values {
	all := append(property.StoredRuns(node.Values["runs"]), node.Values)
	for _, operation := range node.Operations {
		if operation.From.Has("fill") && node.Kind.Property("fill") != nil {
			all = append(all, property.Values{"fill": operation.From["fill"]})
		}
	}
	for name, keys := range node.Tracks {
		for _, key := range keys {
			if !key.Value.IsNumber() {
				all = append(all, property.Values{name: key.Value})
			}
		}
	}
	return all
}
