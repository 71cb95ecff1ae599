package tracking

import (
	"context"
	"slices"

	"caskfilm/film/edit"
	"caskfilm/film/effects"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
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

// SetModifier changes a modifier. A stabilise is also fitted anew to its footage, unless it is only being switched off or on.
func SetModifier(ctx context.Context, c edit.Call, args effects.SetModifierArgs) (edit.Report, error) {
	set := func(e *edit.Edit) error { return effects.SetModifier(e, args) }
	v, err := c.WritableView(ctx)
	if err != nil {
		return edit.Report{}, err
	}
	owner, i, err := v.FindModifier(args.ID)
	if err != nil || owner.Modifiers[i].Kind != effect.Stabilise || args.Enabled != nil && len(args.Params) == 0 {
		return c.Edit(ctx, set)
	}
	return c.EditWhenAnalysed(ctx, args, func(ctx context.Context, a edit.Analysis) (change, error) {
		owner, i, err := a.FindModifier(args.ID)
		if err != nil {
			return nil, err
		}
		var footage steadied
		if clip, ok := a.Timelines.ClipWithModifier(args.ID); ok {
			footage, err = clipToSteady(ctx, a, clip.Clip)
		} else {
			footage, err = assetToSteady(ctx, a, id.Asset(owner.Name))
		}
		if err != nil {
			return nil, err
		}
		return planSteadying(ctx, a, []steadied{footage}, owner.Modifiers[i], args.Params, set)
	})
}

// CopyModifiers gives other clips copies of a clip's modifiers. A stabilise is fitted to each one's own footage.
func CopyModifiers(ctx context.Context, c edit.Call, args effects.CopyModifiersArgs) (edit.Report, error) {
	put := func(e *edit.Edit) error { return effects.CopyModifiers(e, args) }
	v, err := c.WritableView(ctx)
	if err != nil {
		return edit.Report{}, err
	}
	from, _ := v.Timelines.Clip(args.From)
	steadying := from.Modifiers.Keep(func(m effect.Modifier) bool {
		return m.Kind == effect.Stabilise && (len(args.Only) == 0 || slices.Contains(args.Only, m.ID))
	})
	if len(steadying) == 0 {
		return c.Edit(ctx, put)
	}
	return c.EditWhenAnalysed(ctx, args, func(ctx context.Context, a edit.Analysis) (change, error) {
		owners, err := clipsToSteady(ctx, a, edit.ClipsArg{ClipIDs: args.To})
		if err != nil {
			return nil, err
		}
		owners = slices.DeleteFunc(owners, func(o steadied) bool { return o.owner == string(args.From) })
		return planSteadying(ctx, a, owners, steadying[len(steadying)-1], nil, put)
	})
}
