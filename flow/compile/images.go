package compile

import (
	"slices"

	"caskfilm/export/picture"
	"caskfilm/media/display"
	"caskfilm/media/typeset"
)

// addEmoji adds to a catalog those of some images that are glyphs.
func addEmoji(catalog picture.Catalog, fonts *typeset.Fonts, images []display.ImageID) {
	for _, name := range images {
		if file, found := fonts.PNG(typeset.PictureID(name)); found {
			catalog.PNGs[name] = file
		}
	}
}

// imagesIn lists the images that a frame shows, each once.
func imagesIn(frame display.Frame) (images []display.ImageID) {
	var visit func(*display.Item)
	visit = func(item *display.Item) {
		if item == nil {
			return
		}
		if item.Image != nil && !slices.Contains(images, item.Image.ID) {
			images = append(images, item.Image.ID)
		}
		if item.Mask != nil {
			visit(item.Mask.Item)
		}
		for _, child := range item.Children {
			visit(child)
		}
	}
	for _, sample := range frame.Samples {
		visit(sample)
	}
	return images
}
