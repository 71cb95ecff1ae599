package colour

import (
	"context"
	"image"
	"slices"

	"caskfilm/film/compile"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// target is a clip or an asset whose colours are read. Its modifiers fall into those before its correction and those after:
//
//	asset's modifiers ─▶ clip's own grades, LUTs and keys ─▶ correction ─▶ look presets ─▶ track's grades and LUTs
type target struct {
	edit.Owner
	// clip is empty for an asset, and asset for a clip.
	clip  timeline.Placed
	asset library.Asset
	track effect.Stack
	// span is when the correction acts, on the modifiers' clock.
	span mediatime.Range
}

func clipTarget(v edit.View, clip timeline.Placed) target {
	return target{Owner: v.ClipOwner(clip), clip: clip, track: v.Timelines.TrackOf(clip.Clip).Modifiers, span: effect.Always}
}

func isFootage(v edit.View, clip timeline.Placed) bool {
	return v.Has(clip, effect.Picture) && !clip.IsGraphic()
}

// findTargets lists what is named and has footage. A track stands for its clips, since each shot needs its own correction.
func findTargets(v edit.View, named edit.OwnersArg) (targets []target, err error) {
	if err := named.CheckOne(); err != nil {
		return nil, err
	}
	var clips []timeline.Placed
	switch {
	case named.AssetID != "":
		asset, err := v.FindPicture(named.AssetID)
		return []target{{Owner: v.AssetOwner(asset), asset: asset}}, err
	case named.Track != "":
		track, err := v.FindTrack(edit.TrackArg{Track: named.Track, TimelineArg: named.TimelineArg})
		if err != nil {
			return nil, err
		}
		clips = v.Timelines.ClipsIn(track.ID, mediatime.Span(0, timeline.MaxLength))
	default:
		if clips, err = v.ClipsOf(named.ClipsArg); err != nil {
			return nil, err
		}
	}
	for _, clip := range clips {
		if isFootage(v, clip) {
			targets = append(targets, clipTarget(v, clip))
		}
	}
	if len(targets) == 0 {
		return nil, fault.Invalid("there is no footage there to correct; titles, shapes and sound have none")
	}
	return targets, nil
}

// within limits the correction to a time range, and drops the earlier corrections that it replaces.
func (t target) within(when edit.ModifierRange) (_ target, err error) {
	if t.span, err = t.Span(when, effect.Always, t.Step); err != nil {
		return t, err
	}
	t.Modifiers = t.Modifiers.Keep(func(m effect.Modifier) bool {
		return !m.IsCorrection() || m.ActiveSpan().Intersect(t.span) != m.ActiveSpan()
	})
	return t, nil
}

// place is where in the stack the correction goes.
func (t target) place() int {
	for i, m := range slices.Backward(t.Modifiers) {
		if m.Grades() && m.Preset.Preset().Family != effect.Look || m.Kind == effect.ChromaKey {
			return i + 1
		}
	}
	return 0
}

// times are some from across the part that is corrected, on the owner's own clock.
func (t target) times() (times []mediatime.Ticks) {
	span := t.Lifetime.Intersect(effect.MapSpan(t.span, t.FromKey))
	if t.asset.Media.Kind == library.Image {
		return []mediatime.Ticks{0}
	}
	// Frames near the ends are the likeliest to share something with the shots on either side.
	for _, sixteenths := range []mediatime.Ticks{1, 6, 10, 15} {
		times = append(times, span.Start+span.Length()/t.Step*sixteenths/16*t.Step)
	}
	return slices.Compact(times)
}

// before is the target's grades that act before its correction.
func (t target) before() effect.Stack { return t.Modifiers[:t.place()].Keep(effect.Modifier.Grades) }

// look is the grades that act after the correction, as they are in the middle of it.
func (t target) look() effect.Stack {
	times := t.times()
	middle := times[len(times)/2]
	frozen := func(stack effect.Stack, at mediatime.Ticks) effect.Stack {
		return stack.Keep(effect.Modifier.Grades).Map(func(m effect.Modifier) effect.Modifier { return m.FrozenAt(at) })
	}
	return slices.Concat(frozen(t.Modifiers[t.place():], t.ToKey(middle)), frozen(t.track, middle)).Canonical()
}

// frames are the target's picture as it reaches its correction.
func (t target) frames(ctx context.Context, a edit.Analysis) (frames []*image.RGBA, err error) {
	subject := compile.Subject{State: a.State, Dir: a.Dir}
	if t.IsAsset {
		frames, err = a.Call.Renderer.AssetColours(ctx, subject, t.asset, t.before(), t.times())
	} else {
		frames, err = a.Call.Renderer.ClipColours(ctx, subject, t.clip, t.before(), t.times())
	}
	return slices.Compact(frames), err // a still or a freeze gives one picture again and again
}
