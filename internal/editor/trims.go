package editor

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/mediatime"
	"caskfilm/timeline"
)

// Trim gives a clip new source edges.
type Trim struct {
	Target
	In  *Seconds `json:"in,omitempty" doc:"New first source second."`
	Out *Seconds `json:"out,omitempty" doc:"New source end, in seconds."`
}

// retrim moves each edge by whole frames of the timeline, so that the frames that remain are the same ones.
func (e *Edit) retrim(trim Trim) (timeline.Retrim, error) {
	clips, rate, err := e.target(trim.Target)
	if err != nil {
		return timeline.Retrim{}, err
	}
	clip, window := clips[0], clips[0].Window()
	if trim.In == nil && trim.Out == nil {
		return timeline.Retrim{}, fault.New(fault.InvalidArgument, "give in, out or both; %s now plays %s", clip.ID, window)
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
	extent := e.extentOf(clip)
	if clip.Nested != "" { // one that overhangs can still be shortened
		extent.Length = max(extent.Length, window.End)
	}
	return timeline.Retrim{Clips: clips, By: by}, extent.Admits(clip.Nudged(by).Clip, e.Cut.TrackOf(clip.Clip), rate)
}

// TrimClip moves a clip's edges and nothing else.
func (e *Edit) TrimClip(trim Trim) error {
	wanted, err := e.retrim(trim)
	if err != nil {
		return err
	}
	clip := wanted.Clips[0]
	allowed := clip.SourceOf(e.Cut.Room(clip))
	if extent := e.extentOf(clip); !extent.Still {
		allowed = allowed.Intersect(mediatime.Span(0, extent.Length))
	}
	e.wayRound = fmt.Sprintf("keep in and out within %s, or use clip_ripple_trim to push the later clips", allowed)
	e.Cut.Trim(wanted.Clips, wanted.By)
	return nil
}

const rippleWayRound = "a ripple moves every sync-locked track, so first move or trim the clip in the way, " +
	"or use range_extract, which cuts through all of them"

// RippleTrimClip moves a clip's edges and keeps what follows joined on.
func (e *Edit) RippleTrimClip(trim Trim) error {
	wanted, err := e.retrim(trim)
	if err == nil {
		e.wayRound = rippleWayRound
		e.Cut.RippleTrim(wanted)
	}
	return err
}

// leeway returns the least and the most that the edges of some clips can move by, as far as their sources and lengths go.
func (v view) leeway(ending, starting []timeline.Placed) mediatime.Range {
	by := mediatime.Range{Start: -timeline.MaxLength, End: timeline.MaxLength}
	for i, clip := range slices.Concat(ending, starting) {
		frame := v.Cut.FrameOf(clip.Clip)
		if before, after := v.extentOf(clip).Spare(clip.Clip, frame); i < len(ending) {
			by = by.Intersect(mediatime.Range{Start: frame - clip.Length, End: after})
		} else {
			by = by.Intersect(mediatime.Range{Start: -before, End: clip.Length - frame})
		}
	}
	return by
}

// RollCut moves the cut at a clip's end.
func (e *Edit) RollCut(t Target, at Seconds) error {
	outgoing, rate, err := e.target(t)
	if err != nil {
		return err
	}
	clip := outgoing[0]
	next, adjoins := e.Cut.Next(clip)
	if !adjoins {
		return fault.New(fault.InvalidArgument, "no clip starts where %s ends, at %s, so there is no cut to roll; use clip_trim", clip.ID, clip.End())
	}
	incoming, by := e.with(t.Linking, next), rate.Snap(at.Ticks())-clip.End()
	if allowed := e.leeway(outgoing, incoming); by < allowed.Start || by > allowed.End {
		return fault.New(fault.OutOfRange, "the cut between %s and %s can go from %s; beyond that one runs out of frames or of source", clip.ID, next.ID, allowed.Shifted(clip.End()))
	}
	e.wayRound = "set alone to roll only this track"
	e.Cut.Roll(outgoing, incoming, by)
	return nil
}

// SlideClip moves a clip between its neighbours.
func (e *Edit) SlideClip(t Target, at Seconds) error {
	clips, rate, err := e.target(t)
	if err != nil {
		return err
	}
	var before, after []timeline.Placed
	if previous, ok := e.Cut.Previous(clips[0]); ok {
		before = e.with(t.Linking, previous)
	}
	if next, ok := e.Cut.Next(clips[0]); ok {
		after = e.with(t.Linking, next)
	}
	by, allowed := rate.Snap(at.Ticks())-clips[0].Start, e.leeway(before, after).Shifted(clips[0].Start)
	if allowed.Start = max(allowed.Start, 0); clips[0].Start+by < allowed.Start || clips[0].Start+by > allowed.End {
		return fault.New(fault.OutOfRange, "%s can start from %s; beyond that a neighbour runs out of frames or of source", clips[0].ID, allowed)
	}
	e.wayRound = "only a neighbour that touches the clip gives way; clip_move goes further"
	e.Cut.Slide(before, clips, after, by)
	return nil
}

// SlipClip makes a clip play from another source time.
func (e *Edit) SlipClip(t Target, in Seconds) error {
	clips, rate, err := e.target(t)
	if err != nil {
		return err
	}
	clip, extent := clips[0], e.extentOf(clips[0])
	if extent.Still {
		return fault.New(fault.InvalidArgument, "%s is a still, which has no other part to show", clip.ID)
	}
	asset, _ := e.Assets.Get(clip.Asset)
	slipped := clip.Clip
	if slipped.In = snapSource(in.Ticks(), asset.Media, rate); (in.Ticks() - clip.In).Abs() <= wirePrecision {
		return nil
	} else if extent.Admits(slipped, e.Cut.TrackOf(slipped), rate) != nil {
		return fault.New(fault.OutOfRange, "in must be from %s, since %s plays %s of the %s that there are",
			mediatime.Span(0, max(extent.Length-clip.Window().Length(), 0)), clip.ID, clip.Window().Length(), extent.Length)
	}
	e.Cut.Slip(clips, slipped.In-clip.In)
	return nil
}

// Pacing is how a clip is to go through its source. What is left out stays as it is.
type Pacing struct {
	Target
	Speed     float64 `json:"speed,omitempty" min:"0.1" max:"16" doc:"2 is twice as fast."`
	Reverse   *bool   `json:"reverse,omitempty"`
	KeepPitch *bool   `json:"keep_pitch,omitempty" doc:"Default true."`
	Ripple    bool    `json:"ripple,omitempty" doc:"Later clips follow its new end, and what lies over it keeps to its frames."`
}

// SetSpeed makes a clip play the same source faster, slower or backwards.
func (e *Edit) SetSpeed(p Pacing) error {
	clips, rate, err := e.target(p.Target)
	if err != nil {
		return err
	}
	pace := clips[0].Pace
	if p.Speed == 0 && p.Reverse == nil && p.KeepPitch == nil {
		return fault.New(fault.InvalidArgument, "give speed, reverse or keep_pitch")
	} else if p.Speed != 0 {
		pace.Speed = mediatime.SpeedNear(p.Speed, rate.Frame())
	}
	// The speed that corrects a drift is played as tape would be, but that says nothing of what is wanted at a real one.
	drifting := math.Abs(clips[0].Speed.Factor()-1) < 0.001 && p.Speed != 0
	pace.Reverse, pace.Varispeed = *cmp.Or(p.Reverse, &pace.Reverse), !*cmp.Or(p.KeepPitch, new(!pace.Varispeed || drifting))
	if e.wayRound = "set ripple to push the later clips"; p.Ripple {
		e.wayRound = rippleWayRound
	}
	return e.Cut.SetPace(clips, pace, p.Ripple, e.Extent)
}

// Freeze is a frame to hold.
type Freeze struct {
	ClipID    id.Clip  `json:"clip_id"`
	At        Seconds  `json:"at" doc:"Timeline seconds. The clip's end holds its last frame."`
	Duration  *Seconds `json:"duration,omitempty" doc:"Default 2."`
	Overwrite bool     `json:"overwrite,omitempty" doc:"Cover what follows instead of pushing it later."`
}

// FreezeFrame holds one of a clip's frames for a while.
func (e *Edit) FreezeFrame(f Freeze) error {
	clip, rate, err := e.findClip(f.ClipID)
	if err != nil {
		return err
	}
	at, length := rate.Snap(f.At.Ticks()), rate.Snap(f.Duration.Or(2*mediatime.Second))
	switch {
	case clip.Graphic() || e.Cut.TrackOf(clip.Clip).Kind != timeline.Video:
		return fault.New(fault.InvalidArgument, "%s has no moving picture to freeze", clip.ID)
	case at < clip.Start || at > clip.End():
		return fault.New(fault.OutOfRange, "at must lie within %s, which is %s", clip.ID, clip.Span())
	case length <= 0 || length > timeline.MaxLength:
		return fault.New(fault.OutOfRange, "duration must be from one frame (%s) to %s", rate.Frame(), timeline.MaxLength)
	}
	put := e.Cut.Insert
	if f.Overwrite {
		put = e.Cut.Overwrite
	}
	if clip.Hidden || clip.Disabled {
		e.warn("%s is not shown, so neither is its freeze; timeline_get_at names the clip that is seen there.", clip.ID)
	}
	e.report.ID = string(e.Cut.Freeze(clip, mediatime.Span(at, length), put))
	return nil
}

// Replacement is other media for a clip.
type Replacement struct {
	Target
	AssetID id.Asset `json:"asset_id" doc:"Or a timeline's id."`
	In      Seconds  `json:"in,omitempty" doc:"Source seconds. Default 0."`
	Ripple  bool     `json:"ripple,omitempty" doc:"Take the new media's length; later clips follow."`
}

// ReplaceClip swaps a clip's media and keeps all else.
func (e *Edit) ReplaceClip(r Replacement) error {
	clips, rate, err := e.target(r.Target)
	if err != nil {
		return err
	}
	media, err := e.findPlayable(r.AssetID)
	if err != nil {
		return err
	}
	with := media.clip(snapSource(r.In.Ticks(), media.Media, rate))
	if clips, err = e.findClips(e.Cut.Replace(clips, with, media.Still)); err != nil {
		return err
	}
	longest := media.Longest(clips[0].Clip, rate.Frame())
	if r.Ripple && !media.Still && longest > 0 {
		by := timeline.Nudge{End: longest - clips[0].Length}
		if e.wayRound = rippleWayRound; clips[0].Reverse {
			by = timeline.Nudge{Start: -by.End}
		}
		e.Cut.RippleTrim(timeline.Retrim{Clips: clips, By: by})
	} else if longest > 0 && longest < clips[0].Length {
		return fault.New(fault.OutOfRange, "%s lasts %s, but %s has only %s from there; choose an earlier in, or set ripple to take its length", r.ClipID, clips[0].Length, r.AssetID, longest)
	}
	return nil
}
