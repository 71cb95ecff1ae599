package tracking

import (
	"context"
	"slices"

	"caskfilm/film/edit"
	"caskfilm/library/tracking"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
)

// What a mask or a pin does where its thing is not seen.
const guessed, held = "unsure: its place is a guess", "it stays where it was"

// planMask keeps a mask on a thing.
func planMask(ctx context.Context, a edit.Analysis, args AddModifierArgs) (change, error) {
	follow := followInClip
	if args.AssetID != "" {
		follow = followMaskInAsset
	}
	keys, unseen, err := follow(ctx, a, args)
	if err != nil {
		return nil, err
	}
	return func(e *edit.Edit) error {
		e.Report.Lost = showLost(unseen, guessed, held)
		return args.addWithKeys(e, keys.Thinned().On)
	}, nil
}

func followMaskInAsset(ctx context.Context, a edit.Analysis, args AddModifierArgs) (tracking.Keys, []tracking.Stretch, error) {
	asset, err := a.Assets.Find(args.AssetID)
	if err != nil {
		return nil, nil, err
	}
	m, err := args.draft(a.AssetOwner(asset))
	if err != nil {
		return nil, nil, err
	}
	track, span, err := followInAsset(ctx, a, args, m)
	if err != nil {
		return nil, nil, err
	}
	keys := tracking.Keys{}
	for _, sample := range track.Held() {
		keys.AddBox(sample.Time, sample.Box)
	}
	return keys, track.Unseen(span.End), nil
}

// followInClip follows a box that is given in the frame, through the clip's fit, its steadying and its moves.
func followInClip(ctx context.Context, a edit.Analysis, args AddModifierArgs) (tracking.Keys, []tracking.Stretch, error) {
	clip, err := args.clip(a.View)
	if err != nil {
		return nil, nil, err
	}
	m, err := args.draft(a.ClipOwner(clip))
	if err != nil {
		return nil, nil, err
	}
	if err := args.requireBox(); err != nil {
		return nil, nil, err
	}
	s, err := screenOf(ctx, a, clip)
	if err != nil {
		return nil, nil, err
	}
	from, err := args.followFrom(string(clip.ID), played(clip.Clip))
	if err != nil {
		return nil, nil, err
	}
	frame := a.Timelines.FrameOf(clip.Clip)
	acting := effect.MapSpan(m.ActiveSpan(), clip.TimeOfKey).Intersect(clip.Span())
	reach := withHandles(mediatime.Range{Start: acting.Start.Floor(frame), End: acting.End}, frame)
	track, err := s.follow(ctx, a, m.Box(0), s.toCell, from, s.sourceOf(reach))
	if err != nil {
		return nil, nil, err
	}
	keys, boxes := tracking.Keys{}, track.Held()
	for at := reach.Start; at < reach.End; at += frame {
		keys.AddBox(clip.KeyTime(at), carried(boxes.At(s.frameAt(at)).Box, s.toCell(at)))
	}
	return keys, unseenIn(track, s.sourceOf(acting)), nil
}

func unseenIn(track tracking.Track, span mediatime.Range) []tracking.Stretch {
	unseen := track.Unseen(span.End)
	for i := range unseen {
		unseen[i].Span = unseen[i].Span.Intersect(span)
	}
	return slices.DeleteFunc(unseen, func(s tracking.Stretch) bool { return s.Span.Empty() })
}
