package picture

import (
	"maps"

	"caskfilm/library/decode"
	"caskfilm/media/draw"
	"caskfilm/media/effect"
	"caskfilm/media/graphic"
	"caskfilm/media/raster"
)

// Catalog finds what recipes name. It is plain data.
type Catalog struct {
	Sources      map[decode.SourceID]*decode.Source `json:"sources"`
	LUTs         map[decode.SourceID]*raster.LUT    `json:"luts,omitempty"`
	DisplayLists map[DisplayListID]draw.DisplayList `json:"art,omitempty"`
	// FontFiles are the paths of the library's fonts that captions are set in.
	FontFiles map[graphic.Font]string `json:"font_files,omitempty"`
}

// NewCatalog returns an empty one.
func NewCatalog() Catalog {
	return Catalog{
		Sources:      map[decode.SourceID]*decode.Source{},
		LUTs:         map[decode.SourceID]*raster.LUT{},
		DisplayLists: map[DisplayListID]draw.DisplayList{},
		FontFiles:    map[graphic.Font]string{},
	}
}

// For returns only what some recipes name.
func (c Catalog) For(recipes []Recipe) Catalog {
	needed := NewCatalog()
	for _, recipe := range recipes {
		needed.copyFrom(c, recipe.Picture)
	}
	maps.Copy(needed.FontFiles, c.FontFiles)
	return needed
}

func (c Catalog) copyFrom(from Catalog, picture Picture) {
	var layers []Layer
	var modifiers effect.Stack
	switch {
	case picture.Footage != nil:
		c.Sources[picture.Footage.Source], modifiers = from.Sources[picture.Footage.Source], picture.Footage.Modifiers
	case picture.Drawing != nil:
		c.DisplayLists[picture.Drawing.DisplayList] = from.DisplayLists[picture.Drawing.DisplayList]
	case picture.Transition != nil:
		c.copyFrom(from, picture.Transition.From)
		c.copyFrom(from, picture.Transition.To)
	case picture.Backdrop != nil:
		layers = []Layer{picture.Backdrop.Layer}
	default:
		layers = picture.Stack.Layers
	}
	for _, layer := range layers {
		c.copyFrom(from, layer.Picture)
		for _, step := range layer.Steps {
			modifiers = append(modifiers, step.Modifiers...)
		}
	}
	for _, name := range modifiers.LUTs() {
		c.LUTs[decode.SourceID(name)] = from.LUTs[decode.SourceID(name)]
	}
}

func (c Catalog) fontFile(font graphic.Font) string { return c.FontFiles[font] }
