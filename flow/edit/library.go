package edit

import (
	"context"

	"caskfilm/common/imports"
	"caskfilm/flow/compile"
	"caskfilm/flow/flowapp"
	"caskfilm/internal/id"
	"caskfilm/library/decode"
)

// Library returns the assets, for the code that every app shares.
func (v View) Library() imports.Library {
	return imports.Library{Assets: v.Assets, IDs: v.IDs, Dir: v.Dir}
}

// Source probes an asset's file as it is now.
func (c Call) Source(ctx context.Context, v View, name id.Asset) (*decode.Source, error) {
	asset, err := v.Assets.Find(name)
	if err != nil {
		return nil, err
	}
	path, found := asset.Locate(v.Dir)
	if !found {
		return nil, compile.ErrOffline(asset)
	}
	source, err := c.Prober.Reopen(ctx, path, asset)
	return source, flowapp.Remedies.Explain(err)
}
