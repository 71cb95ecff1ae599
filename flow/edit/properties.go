package edit

import (
	"fmt"
	"maps"
	"slices"

	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/naming"
	"caskfilm/library"
	"caskfilm/media/typeset"
)

// ParseProperties is [property.Kind.Parse], which also finds the fonts and masks that the properties name.
func (v View) ParseProperties(kind property.Kind, given property.Values) (property.Values, error) {
	values, err := kind.Parse(given, v.Composition().Theme)
	if err != nil {
		return nil, err
	}
	for _, name := range values.Names() {
		if values[name].String() == "" && name != "text" && name != "code" {
			values[name] = property.Value{}
		} else if values[name], err = v.findReferences(name, values[name]); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return values, nil
}

func (v View) findReferences(name property.Name, value property.Value) (property.Value, error) {
	switch name {
	case "font":
		font, err := v.FindFont(property.Font(value.String()))
		return property.Text(font), err
	case "runs":
		runs := property.StoredRuns(value)
		for _, run := range runs {
			if !run.Has("font") {
				continue
			}
			var err error
			if run["font"], err = v.findReferences("font", run["font"]); err != nil {
				return value, err
			}
		}
		return property.RunsValue(runs), nil
	case "mask_id":
		mask, err := v.FindNode(id.Node(value.String()))
		return property.Text(mask.ID), err
	}
	return value, nil
}

// CheckFonts refuses a state whose theme or nodes name a font that cannot be found.
func (v View) CheckFonts() error {
	fonts := v.Composition().Theme.Fonts
	for _, name := range slices.Sorted(maps.Keys(fonts)) {
		if _, err := v.FindFont(fonts[name]); err != nil {
			return fmt.Errorf("the theme's font %s: %w", name, err)
		}
	}
	for node := range v.Nodes.Values() {
		for _, name := range []property.Name{"font", "runs"} {
			if !node.Values.Has(name) {
				continue
			}
			if _, err := v.findReferences(name, node.Values[name]); err != nil {
				return fmt.Errorf("%s: %w", node.Label(), err)
			}
		}
	}
	return nil
}

// FindFont checks a theme's font, a font in the library, or a family of either the library or the machine.
func (v View) FindFont(font property.Font) (property.Font, error) {
	if name := font.Asset(); name != "" {
		asset, err := v.Assets.Find(name)
		if err == nil && asset.Media.Kind != library.Font {
			err = fault.Invalid("%s is %s, not a font; font_list has those", name, asset.Media.Kind)
		}
		return font, err
	}
	if v.Composition().Theme.Font(string(font)) != font {
		return font, nil
	}
	for asset := range v.Assets.Values() {
		if slices.ContainsFunc(asset.Media.Families, func(family string) bool { return naming.Same(family, string(font)) }) {
			return font, nil
		}
	}
	return font, v.Fonts.Check(typeset.Typeface{Family: string(font)})
}
