package clips

import (
	"fmt"
	"slices"

	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// Trim gives a clip new source edges.
type Trim struct {
	Target
	In  *edit.Seconds `json:"in,omitempty" doc:"New first source second."`
	Out *edit.Seconds `json:"out,omitempty" doc:"New source end, in seconds."`
}

// retrim moves each edge by whole frames of the timeline, so that the frames that remain are the same ones.
func retrim(e *edit.Edit, trim Trim) (timeline.Retrim, error) {
	clips, rate, err := target(e.View, trim.Target)
	if err != nil {
		return timeline.Retrim{}, err
	}
	clip, window := clips[0], clips[0].Window()
	if trim.In == nil && trim.Out == nil {
		return timeline.Retrim{}, fault.Invalid("give in, out or both; %s now plays %s", clip.ID, window)
	}
	by := timeline.Nudge{
		Start: rate.Snap(clip.Speed.Takes(trim.In.Or(window.Start) - window.Start)),
		End:   rate.Snap(clip.Speed.Takes(trim.Out.Or(window.End)-window.Start)) - clip.Length,
	}
	if window.Start+clip.Speed.Covers(by.Start) < 0 && trim.In.Or(-1) >= 0 {
		by.Start += rate.Frame() // the nearest edge that exists
	}
	if clip.Reverse {
		by = timeline.Nudge{Start: -by.End, End: -by.Start}
	}
	extent := e.ExtentOf(clip)
	if clip.Nested != "" { // one that overhangs can still be shortened
		extent.Length = max(extent.Length, window.End)
	}
	return timeline.Retrim{Clips: clips, By: by}, extent.Admits(clip.Nudged(by).Clip, e.Cut.TrackOf(clip.Clip), rate)
}

// TrimClip moves a clip's edges and nothing else.
func TrimClip(e *edit.Edit, trim Trim) error {
	wanted, err := retrim(e, trim)
	if err != nil {
		return err
	}
	clip := wanted.Clips[0]
	allowed := clip.SourceOf(e.Cut.Room(clip))
	if extent := e.ExtentOf(clip); !extent.Still {
		allowed = allowed.Intersect(mediatime.Span(0, extent.Length))
	}
	e.OverlapHint = fmt.Sprintf("keep in and out within %s, or use clip_ripple_trim to push the later clips", allowed)
	e.Cut.Trim(wanted.Clips, wanted.By)
	return nil
}

// RippleTrimClip moves a clip's edges and keeps what follows joined on.
func RippleTrimClip(e *edit.Edit, trim Trim) error {
	wanted, err := retrim(e, trim)
	if err == nil {
		e.OverlapHint = edit.RippleOverlapHint
		e.Cut.RippleTrim(wanted)
	}
	return err
}

// leeway returns the least and the most that the edges of some clips can move by, as far as their sources and lengths go.
func leeway(v edit.View, ending, starting []timeline.Placed) mediatime.Range {
	by := mediatime.Range{Start: -timeline.MaxLength, End: timeline.MaxLength}
	for i, clip := range slices.Concat(ending, starting) {
		frame := v.Cut.FrameOf(clip.Clip)
		if before, after := v.ExtentOf(clip).Spare(clip.Clip, frame); i < len(ending) {
			by = by.Intersect(mediatime.Range{Start: frame - clip.Length, End: after})
		} else {
			by = by.Intersect(mediatime.Range{Start: -before, End: clip.Length - frame})
		}
	}
	return by
}

// RollCut moves the cut at a clip's end.
func RollCut(e *edit.Edit, t Target, at edit.Seconds) error {
	outgoing, rate, err := target(e.View, t)
	if err != nil {
		return err
	}
	clip := outgoing[0]
	next, adjoins := e.Cut.Next(clip)
	if !adjoins {
		return fault.Invalid("no clip starts where %s ends, at %s, so there is no cut to roll; use clip_trim", clip.ID, clip.End())
	}
	incoming, by := with(e.View, t.Linking, next), rate.Snap(at.Ticks())-clip.End()
	if allowed := leeway(e.View, outgoing, incoming); by < allowed.Start || by > allowed.End {
		return fault.New(fault.OutOfRange, "the cut between %s and %s can go from %s; beyond that one runs out of frames or of source", clip.ID, next.ID, allowed.Shifted(clip.End()))
	}
	e.OverlapHint = "set alone to roll only this track"
	e.Cut.Roll(outgoing, incoming, by)
	return nil
}

// SlideClip moves a clip between its neighbours.
func SlideClip(e *edit.Edit, t Target, at edit.Seconds) error {
	clips, rate, err := target(e.View, t)
	if err != nil {
		return err
	}
	var before, after []timeline.Placed
	if previous, ok := e.Cut.Previous(clips[0]); ok {
		before = with(e.View, t.Linking, previous)
	}
	if next, ok := e.Cut.Next(clips[0]); ok {
		after = with(e.View, t.Linking, next)
	}
	by, allowed := rate.Snap(at.Ticks())-clips[0].Start, leeway(e.View, before, after).Shifted(clips[0].Start)
	if allowed.Start = max(allowed.Start, 0); clips[0].Start+by < allowed.Start || clips[0].Start+by > allowed.End {
		return fault.New(fault.OutOfRange, "%s can start from %s; beyond that a neighbour runs out of frames or of source", clips[0].ID, allowed)
	}
	e.OverlapHint = "only a neighbour that touches the clip gives way; clip_move goes further"
	e.Cut.Slide(before, clips, after, by)
	return nil
}

// SlipClip makes a clip play from another source time.
func SlipClip(e *edit.Edit, t Target, in edit.Seconds) error {
	clips, rate, err := target(e.View, t)
	if err != nil {
		return err
	}
	clip, extent := clips[0], e.ExtentOf(clips[0])
	if extent.Still {
		return fault.Invalid("%s is a still, which has no other part to show", clip.ID)
	}
	asset, _ := e.Assets.Get(clip.Asset)
	slipped := clip.Clip
	if slipped.In = snapSource(in.Ticks(), asset.Media, rate); (in.Ticks() - clip.In).Abs() <= edit.WirePrecision {
		return nil
	} else if extent.Admits(slipped, e.Cut.TrackOf(slipped), rate) != nil {
		return fault.New(fault.OutOfRange, "in must be from %s, since %s plays %s of the %s that there are",
			mediatime.Span(0, max(extent.Length-clip.Window().Length(), 0)), clip.ID, clip.Window().Length(), extent.Length)
	}
	e.Cut.Slip(clips, slipped.In-clip.In)
	return nil
}
