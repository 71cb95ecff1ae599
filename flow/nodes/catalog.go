package nodes

import (
	"strings"

	"caskfilm/flow"
	"caskfilm/flow/code"
	"caskfilm/flow/property"
)

// CatalogArg narrows the catalogue.
type CatalogArg struct {
	Kind property.Kind `json:"kind,omitempty"`
}

// Catalog lists the kinds of node and their properties.
type Catalog struct {
	Kinds []KindEntry `json:"kinds"`
	// Common are the properties of all kinds but the camera, the effects among them.
	Common     []PropertyEntry        `json:"common,omitempty"`
	Shorthands []string               `json:"shorthands,omitempty"`
	Themes     []property.ThemePreset `json:"themes,omitempty"`
	// Languages are those of code, between commas. The whole catalogue names only the commonest.
	Languages string `json:"languages,omitempty"`
	Limits    Limits `json:"limits"`
}

// KindEntry is a kind and its own properties.
type KindEntry struct {
	Kind       property.Kind   `json:"kind"`
	Doc        string          `json:"doc"`
	Properties []PropertyEntry `json:"properties"`
	// Shared names the properties that it has just as a kind listed before it does.
	Shared []property.Name `json:"as_above,omitempty"`
}

// PropertyEntry is a property in the catalogue.
type PropertyEntry struct {
	Name       property.Name `json:"name"`
	Type       property.Type `json:"type"`
	Unit       string        `json:"unit,omitempty"`
	Min        *float64      `json:"min,omitempty"`
	Max        *float64      `json:"max,omitempty"`
	Choices    []string      `json:"choices,omitempty"`
	Default    string        `json:"default,omitempty"`
	Animatable bool          `json:"animatable"`
	Doc        string        `json:"doc"`
}

// Limits are those of a project.
type Limits struct {
	Nodes     int `json:"nodes"`
	Depth     int `json:"depth"`
	Keyframes int `json:"keyframes_of_a_property"`
}

// Shorthands says what else node_set and the node_add tools take.
var Shorthands = []string{
	"name; start and end (or duration): when it shows",
	`shadow: small, soft, large, none, or as in CSS, "0 16 48 #0006"`,
	"glow: true, a blur or a colour",
	"anchor: a place such as top_left, or two fractions",
	"size: width and height of a container, an image or a path",
}

// ListCatalog describes one kind, or all. A property that several kinds have alike is described once.
func ListCatalog(in CatalogArg) Catalog {
	catalog := Catalog{
		Shorthands: Shorthands,
		Themes:     property.ThemePresets(),
		Limits:     Limits{Nodes: flow.MaxNodes, Depth: flow.MaxDepth, Keyframes: flow.MaxKeys},
	}
	switch in.Kind {
	case "":
		catalog.Languages = strings.Join(code.Popular, ", ") + ", and the others that kind: code lists"
	case property.CodeKind:
		catalog.Languages = strings.Join(code.Languages(), ", ")
	}
	type declaration struct {
		group    string
		name     property.Name
		standard property.Value
	}
	described := map[declaration]bool{}
	for _, kind := range property.Kinds() {
		if in.Kind != "" && kind != in.Kind {
			continue
		}
		entry := KindEntry{Kind: kind, Doc: kind.Doc()}
		for _, p := range kind.Properties() {
			key := declaration{group: p.Group, name: p.Name, standard: p.Default}
			common := p.Common() && kind != property.CameraKind
			switch {
			case described[key] && !common:
				entry.Shared = append(entry.Shared, p.Name)
			case described[key]:
			case common:
				catalog.Common = append(catalog.Common, describe(p))
			default:
				entry.Properties = append(entry.Properties, describe(p))
			}
			described[key] = true
		}
		catalog.Kinds = append(catalog.Kinds, entry)
	}
	return catalog
}

func describe(p *property.Property) PropertyEntry {
	return PropertyEntry{
		Name: p.Name, Type: p.Type, Unit: p.Unit, Min: p.Range.Min, Max: p.Range.Max, Choices: p.Choices,
		Default: p.Default.String(), Animatable: p.Animatable, Doc: p.Doc,
	}
}
