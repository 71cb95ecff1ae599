package lottie

import (
	"bytes"
	"cmp"
	"errors"
	"image"
	_ "image/gif"
	_ "image/jpeg"
	_ "image/png"

	_ "golang.org/x/image/webp"

	"caskfilm/flow/imported"
	"caskfilm/flow/property"
	"caskfilm/internal/id"
	"caskfilm/media/lottie"
)

func (s scope) image(layer *lottie.Layer) []*draft {
	asset := s.assets[layer.Asset]
	if asset == nil {
		s.omit("the image %.60q, which the file lacks", layer.Asset)
		return nil
	}
	name, given := id.Asset("image "+asset.ID), slotted(s, asset.Slot, *asset)
	if _, read := s.tree.Media[name]; !read && s.spend(len(given.Path)) {
		media, err := s.readImage(given)
		if err != nil {
			s.omit("the image %.60q: %v", asset.ID, err)
			return nil
		}
		s.tree.Media[name] = media
	}
	if len(s.filters) > 0 {
		s.omit("a fill or a tint of an image")
	}
	picture := s.newDraft(property.ImageKind, "")
	picture.values["asset_id"] = property.Text(name)
	if picture.frame = frameOf(cmp.Or(asset.Width, given.Width), cmp.Or(asset.Height, given.Height)); picture.frame.Empty() {
		own, _, _ := image.DecodeConfig(bytes.NewReader(s.tree.Media[name].Data))
		picture.frame = frameOf(float64(max(own.Width, 1)), float64(max(own.Height, 1)))
	}
	return []*draft{picture}
}

// readImage goes by the content, so that a file cannot pass off a playlist or a document as a picture.
func (s scope) readImage(asset lottie.Asset) (imported.Media, error) {
	data, err := s.file.Image(asset)
	if err != nil {
		return imported.Media{}, err
	}
	_, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return imported.Media{}, errors.New("it is not a PNG, JPEG, WebP or GIF picture")
	}
	return imported.Media{Name: "image." + format, Data: data}, nil
}
