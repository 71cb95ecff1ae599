package tracking

import (
	"context"

	"caskfilm/film/edit"
	"caskfilm/film/effects"
	"caskfilm/internal/fault"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
)

func planStabilise(ctx context.Context, a edit.Analysis, args AddModifierArgs) (change, error) {
	if args.Track != "" || (args.AssetID == "") == (len(args.All()) == 0) {
		return nil, fault.Invalid("stabilise goes on clips or on an asset; give one of clip_id, clip_ids and asset_id")
	}
	if args.ModifierRange != (edit.ModifierRange{}) {
		return nil, effect.Modifier{Kind: effect.Stabilise, Span: &mediatime.Range{}}.Check()
	}
	var owners []steadied
	var err error
	if args.AssetID != "" {
		owners = make([]steadied, 1)
		owners[0], err = assetToSteady(ctx, a, args.AssetID)
	} else {
		owners, err = clipsToSteady(ctx, a, args.ClipsArg)
	}
	if err != nil {
		return nil, err
	}
	put := func(e *edit.Edit) error { return effects.AddModifier(e, args.AddModifierArgs) }
	return planSteadying(ctx, a, owners, effect.Modifier{Kind: effect.Stabilise}, args.Params, put)
}

// clipsToSteady passes over clips with no picture, as adding a modifier does.
func clipsToSteady(ctx context.Context, a edit.Analysis, named edit.ClipsArg) (owners []steadied, err error) {
	clips, err := a.ClipsOf(named)
	if err != nil {
		return nil, err
	}
	for _, clip := range clips {
		if !a.Has(clip, effect.Picture) {
			continue
		}
		owner, err := clipToSteady(ctx, a, clip.Clip)
		if err != nil {
			return nil, err
		}
		owners = append(owners, owner)
	}
	return owners, nil
}
