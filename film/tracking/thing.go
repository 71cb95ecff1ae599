package tracking

import (
	"context"
	"slices"

	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/library/tracking"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/timeline"
)

// thing is something in the footage that a clip is pinned to.
type thing struct {
	// under are the clips that show it, from the top down.
	under []screen
	// boxAt returns where it is in the frame, while one of those plays.
	boxAt  func(s screen, at mediatime.Ticks) raster.Rect
	unseen []tracking.Stretch
}

// footageUnder lists the clips that pass a test and play a video beneath another clip, from the top down. It looks into nested timelines.
func footageUnder(ctx context.Context, a edit.Analysis, over timeline.Placed, test func(timeline.Placed) bool) ([]screen, error) {
	above := a.Timelines.TrackOf(over.Clip)
	tracks := slices.Clone(a.Timelines.TracksOf(above.Timeline))
	tracks = slices.DeleteFunc(tracks, func(t timeline.Track) bool { return t.Level >= above.Level })
	return footageOn(ctx, a, tracks, over.Span(), test)
}

func footageOn(
	ctx context.Context, a edit.Analysis, tracks []timeline.Track, span mediatime.Range, test func(timeline.Placed) bool,
) (found []screen, err error) {
	for _, track := range slices.Backward(tracks) {
		for _, clip := range a.Timelines.ClipsIn(track.ID, span) {
			asset, _ := a.Assets.Get(clip.Asset)
			switch {
			case !clip.Outputs(effect.Picture, track):
			case clip.Nested != "" && clip.FreezeAt == nil:
				inner, err := footageOn(ctx, a, a.Timelines.TracksOf(clip.Nested), clip.SourceOf(span.Intersect(clip.Span())), test)
				if err != nil {
					return nil, err
				}
				for _, s := range inner {
					s.nests = slices.Insert(s.nests, 0, clip)
					found = append(found, s)
				}
			case asset.Media.Kind == library.Video && test(clip):
				s, err := screenOf(ctx, a, clip)
				if err != nil {
					return nil, err
				}
				found = append(found, s)
			}
		}
	}
	return found, nil
}

// showing returns the first of some clips that plays follow_from, and that time.
func (args AddModifierArgs) showing(clips []screen) (s screen, from mediatime.Ticks, err error) {
	for _, s = range clips {
		if from, err = args.followFrom(string(s.ID), played(s.Clip)); err == nil {
			break
		}
	}
	return s, from, err
}

// modifierUnder is the box of a redaction or a mask, on the footage under a clip.
func modifierUnder(ctx context.Context, a edit.Analysis, args AddModifierArgs, pinned timeline.Placed) (thing, error) {
	owner, i, err := a.FindModifier(args.PinTo)
	if err != nil {
		return thing{}, err
	}
	m := owner.Modifiers[i]
	if m.Kind != effect.Redact && m.Kind != effect.Mask || args.Region != nil {
		return thing{}, fault.Invalid("pin_to takes a redact or a mask, and no region; %s is a %s", m.ID, m.Kind)
	}
	under, err := footageUnder(ctx, a, pinned, func(clip timeline.Placed) bool {
		return clip.Asset == id.Asset(owner.Name) || clip.ID == id.Clip(owner.Name)
	})
	if err == nil && len(under) == 0 {
		err = fault.Invalid("%s is on %s, and no video of that plays under %s", m.ID, owner.Name, pinned.ID)
	}
	return thing{under: under, boxAt: func(s screen, at mediatime.Ticks) raster.Rect {
		if owner.IsAsset {
			return carried(m.Box(s.frameAt(at)), s.toFrame(at))
		}
		before := s // a mask lies where the modifiers before it have left the picture
		before.Modifiers = s.Modifiers[:i]
		own, _ := s.inside(at)
		return carried(m.Box(s.KeyTime(own)), before.toCell(at).Inverse().Then(s.toFrame(at)))
	}}, err
}

// followUnder tracks what is in a region of the frame, in the footage under a clip.
func followUnder(ctx context.Context, a edit.Analysis, args AddModifierArgs, pinned timeline.Placed) (thing, error) {
	region, err := args.regionFor(pinned.Clip)
	if err != nil {
		return thing{}, err
	}
	under, err := footageUnder(ctx, a, pinned, func(timeline.Placed) bool { return true })
	if err != nil {
		return thing{}, err
	}
	if len(under) == 0 {
		return thing{}, fault.Invalid("no clip of a video plays under %s, so there is nothing to pin it to", pinned.ID)
	}
	start, from, err := args.showing(under)
	if err != nil {
		return thing{}, err
	}
	// The thing is followed across jump cuts, through all that is played of its file.
	under = slices.DeleteFunc(under, func(s screen) bool { return s.Asset != start.Asset })
	shown, reach := start.sourceOf(pinned.Span().Intersect(start.shown())), withHandles(pinned.Span(), a.Timelines.FrameOf(pinned.Clip))
	span := shown
	for _, s := range under {
		shown, span = shown.Hull(s.sourceOf(pinned.Span().Intersect(s.shown()))), span.Hull(s.sourceOf(reach.Intersect(s.shown())))
	}
	track, err := start.follow(ctx, a, region, start.toFrame, from, span)
	if err != nil {
		return thing{}, err
	}
	boxes := track.Held()
	return thing{under: under, unseen: unseenIn(track, shown), boxAt: func(s screen, at mediatime.Ticks) raster.Rect {
		return carried(boxes.At(s.frameAt(at)).Box, s.toFrame(at))
	}}, nil
}

// regionFor returns the part of the frame to follow. A call-out says that itself.
func (args AddModifierArgs) regionFor(pinned timeline.Clip) (raster.Rect, error) {
	switch {
	case args.FollowFrom == nil:
		return raster.Rect{}, fault.Invalid("region needs follow_from, the source time at which the thing is there")
	case args.Region != nil:
		corner, size := raster.Point{X: args.Region.X, Y: args.Region.Y}, raster.Point{X: args.Region.Width, Y: args.Region.Height}
		return raster.RectAt(corner, size), nil
	case pinned.Shape != nil && pinned.Shape.Kind.Entrance() != "":
		return pinned.Shape.Subject(), nil
	}
	return raster.Rect{}, fault.Invalid("give region, the box in the frame that %s is to follow, or pin_to", pinned.ID)
}
