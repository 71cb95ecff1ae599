package assets

import (
	"slices"
	"strings"

	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/media/typeset"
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
func ListFonts(c edit.Call, query string, page session.Page) (list FontList, err error) {
	fonts := []Font{{Family: typeset.BuiltIn, From: "built_in"}}
	if v, err := c.View(); err == nil {
		for asset := range v.Assets.Values() {
			for _, family := range asset.Media.Families {
				fonts = append(fonts, Font{family, "library", asset.ID})
			}
		}
	}
	for _, family := range c.Renderer.Fonts.SystemFamilies() {
		fonts = append(fonts, Font{Family: family.Name, From: "system"})
	}
	fonts = slices.DeleteFunc(fonts, func(font Font) bool { return !strings.Contains(foldText(font.Family), foldText(query)) })
	list.Fonts, list.Paging = session.PageOf(fonts, page, lists.Identity)
	return list, nil
}
