package clips

import (
	"fmt"
	"slices"

	"caskfilm/film/edit"
	"caskfilm/film/framing"
	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// TrimArgs gives a clip new source edges.
type TrimArgs struct {
	edit.ClipArg
	In  *edit.Seconds `json:"in,omitempty" doc:"New first source second."`
	Out *edit.Seconds `json:"out,omitempty" doc:"New source end, in seconds."`
}

// resolveTrim moves each edge by whole frames of the timeline, so that the frames that remain are the same ones.
func resolveTrim(e *edit.Edit, args TrimArgs) (timeline.ClipTrim, error) {
	clips, rate, err := e.FindTarget(args.ClipArg)
	if err != nil {
		return timeline.ClipTrim{}, err
	}
	clip, window := clips[0], clips[0].SourceRange()
	if args.In == nil && args.Out == nil {
		return timeline.ClipTrim{}, fault.Invalid("give in, out or both; %s now plays %s", clip.ID, window)
	}
	by := timeline.TrimDelta{
		Start: rate.Snap(clip.TimeMap().ToTimeline(args.In.Or(window.Start) - window.Start)),
		End:   rate.Snap(clip.TimeMap().ToTimeline(args.Out.Or(window.End)-window.Start)) - clip.Length,
	}
	if window.Start+clip.TimeMap().ToSource(by.Start) < 0 && args.In.Or(-1) >= 0 {
		by.Start += rate.Frame() // the nearest edge that exists
	}
	if clip.Reverse {
		by = timeline.TrimDelta{Start: -by.End, End: -by.Start}
	}
	extent := e.ExtentOf(clip)
	if clip.Nested != "" { // one that overhangs can still be shortened
		extent.Length = max(extent.Length, window.End)
	}
	return timeline.ClipTrim{Clips: clips, By: by}, extent.CheckClip(clip.TrimmedBy(by).Clip, e.Timelines.TrackOf(clip.Clip), rate)
}

// Trim moves a clip's edges and nothing else.
func Trim(e *edit.Edit, o *framing.Observer, args TrimArgs) error {
	wanted, err := resolveTrim(e, args)
	if err != nil {
		return err
	}
	clip := wanted.Clips[0]
	allowed := clip.SourceOf(e.Timelines.Room(clip))
	if extent := e.ExtentOf(clip); !extent.Still {
		allowed = allowed.Intersect(mediatime.Span(0, extent.Length))
	}
	e.OverlapHint = fmt.Sprintf("keep in and out within %s, or use clip_ripple_trim to push the later clips", allowed)
	e.Timelines.Trim(wanted.Clips, wanted.By)
	o.ExtendPaths(e, wanted.Clips)
	return nil
}

// RippleTrim moves a clip's edges and keeps what follows joined on.
func RippleTrim(e *edit.Edit, o *framing.Observer, args TrimArgs) error {
	wanted, err := resolveTrim(e, args)
	if err != nil {
		return err
	}
	e.OverlapHint = edit.RippleOverlapHint
	e.Timelines.RippleTrim(wanted)
	o.ExtendPaths(e, wanted.Clips)
	return nil
}

// trimLimits returns the least and the most that the edges of some clips can move by, as far as their sources and lengths go.
func trimLimits(v edit.View, ending, starting []timeline.Placed) mediatime.Range {
	by := mediatime.Range{Start: -timeline.MaxLength, End: timeline.MaxLength}
	for i, clip := range slices.Concat(ending, starting) {
		frame := v.Timelines.FrameOf(clip.Clip)
		if before, after := v.ExtentOf(clip).Spare(clip.Clip, frame); i < len(ending) {
			by = by.Intersect(mediatime.Range{Start: frame - clip.Length, End: after})
		} else {
			by = by.Intersect(mediatime.Range{Start: -before, End: clip.Length - frame})
		}
	}
	return by
}

// Roll moves the cut at a clip's end.
func Roll(e *edit.Edit, o *framing.Observer, target edit.ClipArg, at edit.Seconds) error {
	outgoing, rate, err := e.FindTarget(target)
	if err != nil {
		return err
	}
	clip := outgoing[0]
	next, adjoins := e.Timelines.Next(clip)
	if !adjoins {
		return fault.Invalid("no clip starts where %s ends, at %s, so there is no cut to roll; use clip_trim", clip.ID, clip.End())
	}
	incoming := e.WithLinked(target.LinkArg, next)
	by := rate.Snap(at.Ticks()) - clip.End()
	if allowed := trimLimits(e.View, outgoing, incoming); by < allowed.Start || by > allowed.End {
		return fault.New(fault.OutOfRange, "the cut between %s and %s can go from %s; beyond that one runs out of frames or of source", clip.ID, next.ID, allowed.Shifted(clip.End()))
	}
	e.OverlapHint = "set alone to roll only this track"
	e.Timelines.Roll(outgoing, incoming, by)
	o.ExtendPaths(e, slices.Concat(outgoing, incoming))
	return nil
}

// Slide moves a clip between its neighbours.
func Slide(e *edit.Edit, o *framing.Observer, target edit.ClipArg, at edit.Seconds) error {
	clips, rate, err := e.FindTarget(target)
	if err != nil {
		return err
	}
	var before, after []timeline.Placed
	if previous, ok := e.Timelines.Previous(clips[0]); ok {
		before = e.WithLinked(target.LinkArg, previous)
	}
	if next, ok := e.Timelines.Next(clips[0]); ok {
		after = e.WithLinked(target.LinkArg, next)
	}
	by := rate.Snap(at.Ticks()) - clips[0].Start
	allowed := trimLimits(e.View, before, after).Shifted(clips[0].Start)
	allowed.Start = max(allowed.Start, 0)
	if clips[0].Start+by < allowed.Start || clips[0].Start+by > allowed.End {
		return fault.New(fault.OutOfRange, "%s can start from %s; beyond that a neighbour runs out of frames or of source", clips[0].ID, allowed)
	}
	e.OverlapHint = "only a neighbour that touches the clip gives way; clip_move goes further"
	e.Timelines.Slide(before, clips, after, by)
	o.ExtendPaths(e, slices.Concat(before, after))
	return nil
}

// Slip makes a clip play from another source time.
func Slip(e *edit.Edit, o *framing.Observer, target edit.ClipArg, in edit.Seconds) error {
	clips, rate, err := e.FindTarget(target)
	if err != nil {
		return err
	}
	clip, extent := clips[0], e.ExtentOf(clips[0])
	if extent.Still {
		return fault.Invalid("%s is a still, which has no other part to show", clip.ID)
	}
	asset, _ := e.Assets.Get(clip.Asset)
	slipped := clip.Clip
	slipped.In = snapSource(in.Ticks(), asset.Media, rate)
	if (in.Ticks() - clip.In).Abs() <= edit.WirePrecision {
		return nil
	}
	if extent.CheckClip(slipped, e.Timelines.TrackOf(slipped), rate) != nil {
		return fault.New(fault.OutOfRange, "in must be from %s, since %s plays %s of the %s that there are",
			mediatime.Span(0, max(extent.Length-clip.SourceRange().Length(), 0)), clip.ID, clip.SourceRange().Length(), extent.Length)
	}
	e.Timelines.Slip(clips, slipped.In-clip.In)
	o.ExtendPaths(e, clips)
	return nil
}
