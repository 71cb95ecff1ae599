package editor

import (
	"slices"
	"strings"

	"caskfilm/engine/session"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/internal/naming"
	"caskfilm/library"
	"caskfilm/media/draw"
	"caskfilm/media/graphic"
)

// Font is a family that titles can use.
type Font struct {
	Family string     `json:"family"`
	From   FontOrigin `json:"from"`
	Asset  id.Asset   `json:"asset_id,omitempty"`
}

// FontOrigin says where a font is, and so whether another machine will have it.
type FontOrigin string

// FontList is a page of them.
type FontList struct {
	Fonts []Font `json:"fonts"`
	session.Paging
}

// ListFonts reads the built-in font, the open project's and then the machine's, with some letters in their names.
func ListFonts(c Call, query string, page session.Page) (list FontList, err error) {
	fonts := []Font{{Family: draw.BuiltIn, From: "built_in"}}
	if v, err := c.View(); err == nil {
		for asset := range v.Assets.Values() {
			for _, family := range asset.Media.Families {
				fonts = append(fonts, Font{family, "library", asset.ID})
			}
		}
	}
	for _, family := range c.Renderer.Fonts.SystemFamilies() {
		fonts = append(fonts, Font{Family: family, From: "system"})
	}
	fonts = slices.DeleteFunc(fonts, func(font Font) bool { return !strings.Contains(plainLetters(font.Family), plainLetters(query)) })
	list.Fonts, list.Paging = session.PageOf(fonts, page, lists.Identity)
	return list, nil
}

// FindFont prefers the library's fonts to the machine's, since those travel with the project. Of a family's files, it takes the one of the right weight.
func (e *Edit) FindFont(font graphic.Font, bold bool) (graphic.Font, error) {
	if name := font.Asset(); name != "" {
		asset, err := e.Assets.Find(name)
		if err == nil && asset.Media.Kind != library.Font {
			err = fault.New(fault.InvalidArgument, "%s is %s, not a font; font_list has those", name, asset.Media.Kind)
		}
		return font, err
	}
	var names []id.Asset
	var files []string
	for asset := range e.Assets.Values() {
		if slices.ContainsFunc(asset.Media.Families, func(own string) bool { return naming.Same(own, string(font)) }) {
			file, _ := asset.Locate(e.Dir)
			names, files = append(names, asset.ID), append(files, file)
		}
	}
	if names == nil {
		return font, nil
	}
	return graphic.Font(names[e.Fonts.Likest(files, bold)]), nil
}
