package looks

import (
	"bytes"
	"image"
	"image/png"
	"os"

	"caskfilm/export/picture"
	"caskfilm/internal/cache"
	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/media/draw"
)

// OfflineSlate returns what a look shows in place of a missing picture. It has that picture's shape,
// so that the frame is laid out as it will be once the file is back.
func OfflineSlate(kept *cache.Cache, fonts *draw.Fonts, asset library.Asset) (*decode.Source, error) {
	size := draw.Fit(image.Pt(asset.Media.Picture.DisplaySize()), image.Pt(1280, 1280))
	key := cache.KeyOf("slate", picture.Version, asset.ID, asset.Name, size)
	path, err := kept.File(key, "slate.png", func(path string) error {
		var file bytes.Buffer
		if err := png.Encode(&file, draw.Slate(fonts, size, draw.ErrorColour, "Media offline", asset.Name, string(asset.ID))); err != nil {
			return err
		}
		return os.WriteFile(path, file.Bytes(), 0o600)
	})
	if err != nil {
		return nil, err
	}
	return decode.GeneratedSource(path, key, size.X, size.Y), nil
}
