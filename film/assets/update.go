package assets

import (
	"context"

	"caskfilm/film/edit"
	"caskfilm/internal/id"
	"caskfilm/library"
)

// updateAssets commits changes to assets that were worked out from an earlier state of the project.
func updateAssets(
	ctx context.Context, c edit.Call, from edit.View, names []id.Asset, change func(*edit.Edit, *library.Asset) error,
) (edit.Report, error) {
	c.Expected = from.Dir
	return c.Edit(ctx, func(e *edit.Edit) error {
		assets, err := e.FindAssets(names)
		for _, asset := range assets {
			if err := change(e, &asset); err != nil {
				return err
			}
			e.Assets.Put(asset.ID, asset)
		}
		return err
	})
}
