package assets

import (
	"context"

	"caskfilm/film/edit"
	"caskfilm/film/filmapp"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/library/decode"
)

// Interpret corrects how files are read, on top of earlier corrections unless those are reset.
func Interpret(ctx context.Context, c edit.Call, set edit.AssetsArg, corrections library.Interpretation, reset bool) (edit.Report, error) {
	v, err := c.WritableView(ctx)
	if err != nil {
		return edit.Report{}, err
	}
	names, err := set.All()
	if err != nil {
		return edit.Report{}, err
	}
	if corrections == (library.Interpretation{}) && !reset {
		return edit.Report{}, fault.Invalid("give something to correct, or reset; asset_get shows how the file is read now")
	}
	assets, err := v.FindAssets(names)
	if err != nil {
		return edit.Report{}, err
	}
	interps, sources := map[id.Asset]library.Interpretation{}, map[id.Asset]*decode.Source{}
	for _, asset := range assets {
		if reset {
			asset = asset.Reset()
		}
		asset.Interpretation = asset.Interpretation.With(corrections)
		if sources[asset.ID], err = c.Source(ctx, v, asset); err != nil {
			return edit.Report{}, err
		}
		interps[asset.ID] = asset.Interpretation
	}
	return updateAssets(ctx, c, v, names, func(e *edit.Edit, asset *library.Asset) (err error) {
		source := sources[asset.ID]
		*asset, err = asset.Reinterpreted(interps[asset.ID], source.Media, source.Path, source.Fingerprint, e.Assets)
		return filmapp.Remedies.Explain(err)
	})
}
