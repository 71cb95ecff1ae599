package picture

import (
	"maps"
	"slices"

	"caskfilm/library/decode"
	"caskfilm/media/colourspace"
	"caskfilm/media/display"
	"caskfilm/media/draw"
	"caskfilm/media/effect"
	"caskfilm/media/graphic"
	"caskfilm/media/stabilise"
)

// Catalog finds what recipes name. It is plain data.
type Catalog struct {
	Sources      map[decode.SourceID]*decode.Source   `json:"sources"`
	LUTs         map[decode.SourceID]*colourspace.LUT `json:"luts,omitempty"`
	Paths        map[stabilise.PathID]*stabilise.Path `json:"paths,omitempty"`
	DisplayLists map[DisplayListID]draw.DisplayList   `json:"art,omitempty"`
	Trees        map[display.Digest]Tree              `json:"trees,omitempty"`
	// PNGs are the images in trees that no file holds, such as emoji.
	PNGs map[display.ImageID][]byte `json:"pngs,omitempty"`
	// FontFiles are the paths of the library's fonts that captions are set in.
	FontFiles map[graphic.Font]string `json:"font_files,omitempty"`
}

// NewCatalog returns an empty one.
func NewCatalog() Catalog {
	return Catalog{
		Sources:      map[decode.SourceID]*decode.Source{},
		LUTs:         map[decode.SourceID]*colourspace.LUT{},
		Paths:        map[stabilise.PathID]*stabilise.Path{},
		DisplayLists: map[DisplayListID]draw.DisplayList{},
		Trees:        map[display.Digest]Tree{},
		PNGs:         map[display.ImageID][]byte{},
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
	case picture.Painted != nil:
		for _, digest := range picture.Painted.Frames {
			c.Trees[digest] = from.Trees[digest]
			for _, name := range c.Trees[digest].Images {
				c.copyImage(from, name)
			}
		}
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
	if m, ok := modifiers.Stabiliser(); ok {
		c.Paths[m.Path()] = from.Paths[m.Path()]
	}
	for _, name := range modifiers.LUTs() {
		c.LUTs[decode.SourceID(name)] = from.LUTs[decode.SourceID(name)]
	}
}

func (c Catalog) copyImage(from Catalog, name display.ImageID) {
	if source, ok := from.Sources[decode.SourceID(name)]; ok {
		c.Sources[source.ID] = source
	} else {
		c.PNGs[name] = from.PNGs[name]
	}
}

// sourcesOf lists the files whose pictures some recipes show, each once.
func (c Catalog) sourcesOf(recipes []Recipe) []decode.SourceID {
	return slices.Sorted(maps.Keys(c.For(recipes).Sources))
}

func (c Catalog) fontFile(font graphic.Font) string { return c.FontFiles[font] }
