package tracking

import (
	"context"
	"slices"

	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/library/tracking"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

// planRedaction hides every face, or one thing wherever it goes.
func planRedaction(ctx context.Context, a edit.Analysis, args AddModifierArgs) (change, error) {
	asset, err := a.Assets.Find(args.AssetID)
	if err != nil {
		return nil, err
	}
	if asset.Media.Picture == nil {
		return nil, fault.Invalid("there is no picture in %s", asset.ID)
	}
	owner := a.AssetOwner(asset)
	like, err := args.draft(owner)
	if err != nil {
		return nil, err
	}
	find := coverThing
	if args.Faces {
		find = coverFaces
	}
	shape := raster.PointOf(edit.DisplaySize(asset))
	covers, unseen, err := find(ctx, a, args, like)
	if err != nil {
		return nil, err
	}
	redactions, err := tracking.Redactions(covers, like, shape, effect.MaxModifiers-len(asset.Modifiers))
	if err != nil {
		return nil, err
	}
	return func(e *edit.Edit) error {
		if len(redactions) == 0 {
			e.Warn("No face was found in %s, so nothing is hidden. Look it over, and give any that is there a box and follow_from.", asset.ID)
			return nil
		}
		added := redactions.WithNewIDs(e.IDs)
		e.ReportID(string(added[0].ID), false)
		for _, m := range added {
			e.Report.IDs = append(e.Report.IDs, string(m.ID))
		}
		e.Report.Lost = showLost(unseen, "unsure: the box is a guess, and has grown", "nothing is hidden")
		e.Note("Look the whole redaction over before you publish, with asset_render_frame, and each lost stretch most of all.")
		return e.AssetOwner(asset).Save(slices.Concat(asset.Modifiers, added))
	}, nil
}

func coverThing(
	ctx context.Context, a edit.Analysis, args AddModifierArgs, like effect.Modifier,
) ([]tracking.Cover, []tracking.Stretch, error) {
	track, span, err := followInAsset(ctx, a, args, like)
	if err != nil {
		return nil, nil, err
	}
	asset, _ := a.Assets.Get(args.AssetID)
	return track.Covers(like.ActiveSpan(), raster.PointOf(edit.DisplaySize(asset))), track.Unseen(span.End), nil
}

// followInAsset follows the box of an asset's own modifier for as long as that acts, and returns that span too.
func followInAsset(
	ctx context.Context, a edit.Analysis, args AddModifierArgs, m effect.Modifier,
) (track tracking.Track, span mediatime.Range, err error) {
	if err := args.requireBox(); err != nil {
		return nil, span, err
	}
	source, err := videoOf(ctx, a, args.AssetID)
	if err != nil {
		return nil, span, err
	}
	span = m.ActiveSpan().Intersect(mediatime.Range{End: source.Media.Duration})
	at, err := args.followFrom(string(args.AssetID), span)
	if err != nil {
		return nil, span, err
	}
	track, err = tracking.Follow(ctx, a.Run, source, tracking.Target{Box: m.Box(0), At: at, Span: span})
	return track, span, err
}

// requireBox refuses to follow the box that a modifier has by default, which is nobody's choice.
func (args AddModifierArgs) requireBox() error {
	for _, name := range []effect.ParamName{"x", "y", "width", "height"} {
		if _, given := args.Params[name]; !given {
			return fault.Invalid("follow_from needs the thing's box at that time: give x, y, width and height in params; %s is missing", name)
		}
	}
	return nil
}

func coverFaces(
	ctx context.Context, a edit.Analysis, args AddModifierArgs, like effect.Modifier,
) (covers []tracking.Cover, unseen []tracking.Stretch, err error) {
	source, err := a.SourceOf(ctx, args.AssetID)
	if err != nil {
		return nil, nil, err
	}
	covers, err = tracking.CoverFaces(ctx, a.Run, source, like.ActiveSpan())
	for _, cover := range covers {
		unseen = append(unseen, cover.Unsure()...)
	}
	return covers, unseen, err
}
