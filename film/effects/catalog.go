package effects

import (
	"cmp"

	"caskfilm/media/effect"
)

// Catalog is the kinds of modifier and the presets.
type Catalog struct {
	Kinds   []CatalogEntry  `json:"kinds"`
	Presets []effect.Preset `json:"presets,omitempty"`
}

// CatalogEntry is a kind of modifier.
type CatalogEntry struct {
	effect.Definition
	ActsOn   effect.MediaType `json:"acts_on"`
	Defaults effect.Values    `json:"defaults"`
}

// ListModifierKinds describes one kind, or all of them and the presets.
func ListModifierKinds(only effect.Kind) (catalog Catalog) {
	for _, kind := range effect.Kinds {
		if cmp.Or(only, kind.Kind) == kind.Kind {
			defaults := effect.Values{}
			for _, param := range kind.Params {
				defaults[param.Name] = param.Default
			}
			catalog.Kinds = append(catalog.Kinds, CatalogEntry{Definition: kind, ActsOn: kind.MediaType(), Defaults: defaults})
		}
	}
	if only == "" {
		catalog.Presets = effect.Presets
	}
	return catalog
}
