package film

import (
	"context"

	"caskfilm/film/assets"
	"caskfilm/film/edit"
)

var detailTools = []tool{
	read(spec{
		Name: "asset_get", Title: "Inspect a media file", Profile: cut,
		Description: "A file's path, true `duration`, displayed `width` and `height`, rate, colour, streams, start timecode, capture time and where it came from.",
	}, func(ctx context.Context, c edit.Call, in assetArg) (assets.Detail, error) {
		return assets.Describe(c, in.ID)
	}),
}
