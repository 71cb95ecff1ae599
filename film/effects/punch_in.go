package effects

import (
	"cmp"
	"slices"

	"caskfilm/film/edit"
	"caskfilm/film/framing"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/effect"
	"caskfilm/media/raster"
	"caskfilm/timeline"
)

// aimer points punch-ins that have no region at the main face.
type aimer struct {
	*framing.Observer
	// glances is how many frames each is aimed by.
	glances int
	// latest is the last aim for each file, which stands in where no face is found.
	latest map[id.Asset]raster.Point
}

func newAimer(o *framing.Observer, owners int) aimer {
	const inAll, each = 24, 5
	return aimer{Observer: o, glances: min(max(inAll/owners, 1), each), latest: map[id.Asset]raster.Point{}}
}

func (a aimer) aim(v edit.View, punchIn effect.Modifier, owner edit.Owner) effect.Modifier {
	span := effect.MapSpan(punchIn.ActiveSpan(), owner.FromKey)
	var clips []timeline.Placed
	if clip, ok := v.Timelines.Clip(id.Clip(owner.Name)); ok {
		clip.Modifiers = owner.Modifiers
		clips = []timeline.Placed{clip}
	} else if owner.Track != "" {
		clips = v.Timelines.ClipsIn(owner.Track, span.Intersect(owner.Lifetime))
	}
	if centre, ok := a.AimPunchIn(v, clips, span, effect.Stack{punchIn}.MaxScale(), a.glances); ok {
		a.latest[owner.Asset] = centre
	}
	if centre, ok := a.latest[owner.Asset]; ok {
		return punchIn.AimedAt(centre)
	}
	return punchIn
}

// alternate returns the clips that are to be close, so that the shot changes size at each jump cut. All lose the punch-ins that they had.
//
//	clips  [ A1 ][ A2 ][ A3 ][ A4 ][ B1 ][ B2 ]
//	close        [ A2 ]      [ A4 ]      [ B2 ]
func alternate(e *edit.Edit, args ApplyPresetArgs) (owners []edit.Owner, err error) {
	if args.Preset != effect.PunchIn || args.AssetID != "" || args.ModifierRange != (edit.ModifierRange{}) {
		return nil, fault.Invalid("alternate is for punch_in on clip_ids or a track, without a time range")
	}
	named, err := e.OwnersOf(args.OwnersArg, effect.Picture)
	if err != nil {
		return nil, err
	}
	var clips []timeline.Placed
	if named[0].Track != "" {
		clips = e.Timelines.ClipsIn(named[0].Track, timeline.Always)
	} else {
		clips, _ = e.ClipsOf(args.ClipsArg)
		slices.SortStableFunc(clips, func(a, b timeline.Placed) int { return cmp.Compare(a.Start, b.Start) })
	}
	isClose := map[id.Clip]bool{}
	for _, clip := range clips {
		if clip.IsGraphic() || !e.Has(clip, effect.Picture) {
			continue
		}
		clip.Modifiers = clip.Modifiers.Keep(func(m effect.Modifier) bool { return m.Preset != effect.PunchIn || m.Span != nil })
		owner := e.ClipOwner(clip)
		if err := owner.Save(clip.Modifiers); err != nil {
			return nil, err
		}
		if previous, adjoins := e.Timelines.Previous(clip); adjoins && previous.SourceName() == clip.SourceName() {
			jumps := previous.SourceTime(clip.Start) != clip.SourceTime(clip.Start) && clip.FreezeAt == nil
			isClose[clip.ID] = isClose[previous.ID] != jumps
		}
		if isClose[clip.ID] {
			owners = append(owners, owner)
		}
	}
	if owners == nil {
		return nil, fault.New(fault.NothingToDo, "there is no jump cut among these: no clip takes up its neighbour's file at another time")
	}
	return owners, nil
}
