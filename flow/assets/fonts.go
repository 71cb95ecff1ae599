package assets

import (
	"slices"
	"strings"

	"caskfilm/engine/session"
	"caskfilm/flow/edit"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/library"
	"caskfilm/media/typeset"
)

// Font is a family that text can use.
type Font struct {
	typeset.Family
	From  FontOrigin `json:"from"`
	Asset id.Asset   `json:"asset_id,omitempty"`
	// Offline is set if its file is missing, or cannot be read.
	Offline bool `json:"offline,omitempty"`
}

// FontOrigin says where a font is, and so whether another machine will have it.
type FontOrigin string

// FontList is a page of them.
type FontList struct {
	Fonts []Font `json:"fonts"`
	session.Paging
}

// ListFonts reads the built-in fonts, the open project's and then the machine's, with some letters in their names.
func ListFonts(c edit.Call, query string, page session.Page) (list FontList) {
	var fonts []Font
	for _, family := range c.Fonts.BuiltInFamilies() {
		fonts = append(fonts, Font{Family: family, From: "built_in"})
	}
	if v, err := c.View(); err == nil {
		for asset := range v.Assets.Values() {
			fonts = append(fonts, fontsIn(v, asset)...)
		}
	}
	for _, family := range c.Fonts.SystemFamilies() {
		fonts = append(fonts, Font{Family: family, From: "system"})
	}
	query = strings.ToLower(strings.TrimSpace(query))
	fonts = slices.DeleteFunc(fonts, func(font Font) bool { return !strings.Contains(strings.ToLower(font.Name), query) })
	list.Fonts, list.Paging = session.PageOf(fonts, page, lists.Identity)
	return list
}

// fontsIn keeps the library's names, which may have a weight in them that the typesetter's lack.
func fontsIn(v edit.View, asset library.Asset) (fonts []Font) {
	if asset.Media.Kind != library.Font {
		return nil
	}
	var families []typeset.Family
	if path, found := asset.Locate(v.Dir); found {
		families, _ = v.Fonts.FileFamilies(path) // without them it is offline
	}
	for _, name := range asset.Media.Families {
		font := Font{From: "library", Asset: asset.ID, Offline: len(families) == 0}
		if !font.Offline {
			named := slices.IndexFunc(families, func(family typeset.Family) bool { return family.Name == name })
			font.Family = families[max(named, 0)]
		}
		font.Name = name
		fonts = append(fonts, font)
	}
	return fonts
}
