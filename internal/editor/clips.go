package editor

import (
	"cmp"
	"fmt"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/mediatime"
	"caskfilm/timeline"
)

// findClip returns a clip and the rate that times given for it are rounded to.
func (v view) findClip(name id.Clip) (timeline.Placed, mediatime.Rate, error) {
	clip, err := v.Cut.FindClip(name)
	return clip, v.Cut.TimelineOf(clip.Track).Format.Rate, err
}

// MoveClip takes a clip to a time, on its own track or another.
func (e *Edit) MoveClip(name id.Clip, at Seconds, to timeline.TrackRef) error {
	clip, rate, err := e.findClip(name)
	if err != nil {
		return err
	}
	track, err := e.Cut.FindTrack(e.Cut.TimelineOf(clip.Track).ID, cmp.Or(to, timeline.TrackRef(clip.Track)))
	if err != nil {
		return err
	}
	e.wayRound = fmt.Sprintf("choose a gap of %s or more (timeline_get lists them), the track's end at %s, or another track",
		clip.Length, e.Cut.TrackEnd(track.ID))
	e.Cut.Move(clip, track.ID, rate.Snap(at.Ticks()))
	return nil
}

// Trim gives a clip new source edges.
type Trim struct {
	ClipID id.Clip  `json:"clip_id"`
	In     *Seconds `json:"in,omitempty" doc:"New first source second."`
	Out    *Seconds `json:"out,omitempty" doc:"New source end, in seconds."`
}

// window moves each edge by whole frames of the timeline, so that the frames that remain are the same ones.
func (e *Edit) window(trim Trim) (timeline.Placed, mediatime.Range, error) {
	clip, rate, err := e.findClip(trim.ClipID)
	if err != nil {
		return clip, mediatime.Range{}, err
	}
	if trim.In == nil && trim.Out == nil {
		return clip, mediatime.Range{}, fault.New(fault.InvalidArgument, "give in, out or both; %s now plays %s", clip.ID, clip.Window())
	}
	edge := func(t mediatime.Ticks) mediatime.Ticks { return clip.In + rate.Snap(t-clip.In) }
	window := mediatime.Range{Start: edge(trim.In.Or(clip.In)), End: edge(trim.Out.Or(clip.Window().End))}
	if window.Start < 0 && trim.In.Or(-1) >= 0 {
		window.Start += rate.Frame() // the nearest edge that exists
	}
	trimmed := clip.Clip
	trimmed.In, trimmed.Length = window.Start, window.Length()
	extent, _ := e.Extent(clip.Asset)
	track, _ := e.Cut.Tracks.Get(clip.Track)
	return clip, window, extent.Admits(trimmed, track, rate)
}

// TrimClip moves a clip's edges and nothing else.
func (e *Edit) TrimClip(trim Trim) error {
	clip, window, err := e.window(trim)
	if err != nil {
		return err
	}
	room := e.Cut.Room(clip)
	allowed := mediatime.Range{Start: clip.SourceTime(room.Start), End: clip.SourceTime(room.End)}
	if extent, _ := e.Extent(clip.Asset); !extent.Still {
		allowed = allowed.Intersect(mediatime.Span(0, extent.Length))
	}
	e.wayRound = fmt.Sprintf("keep in and out within %s, or use clip_ripple_trim to push the later clips", allowed)
	e.Cut.Trim(clip, window)
	return nil
}

const rippleWayRound = "a ripple moves every sync-locked track, so first move or trim the clip in the way, " +
	"or use range_extract, which cuts through all of them"

// RippleTrimClip moves a clip's edges and keeps what follows joined on.
func (e *Edit) RippleTrimClip(trim Trim) error {
	clip, window, err := e.window(trim)
	if err != nil {
		return err
	}
	e.wayRound = rippleWayRound
	e.Cut.RippleTrim(clip, window)
	return nil
}

// SplitClip cuts a clip in two.
func (e *Edit) SplitClip(name id.Clip, at Seconds) error {
	clip, rate, err := e.findClip(name)
	if err != nil {
		return err
	}
	right, err := e.Cut.Split(clip, rate.Snap(at.Ticks()))
	e.report.ID = string(right)
	return err
}

// DeleteClips leaves gaps.
func (e *Edit) DeleteClips(names []id.Clip) error { return e.delete(names, e.Cut.Delete) }

// RippleDeleteClips closes the gaps.
func (e *Edit) RippleDeleteClips(names []id.Clip) error {
	e.wayRound = rippleWayRound
	return e.delete(names, e.Cut.RippleDelete)
}

func (e *Edit) delete(names []id.Clip, remove func([]timeline.Placed)) error {
	if len(names) == 0 {
		return errNoClips
	}
	clips, err := e.findClips(stillThere(e, names, e.Cut.Clip))
	remove(clips)
	return err
}

// SwitchClips enables or disables clips, and mutes or unmutes them.
func (e *Edit) SwitchClips(set ClipSet, enabled, muted *bool) error {
	clips, err := e.findClips(set.all())
	switch {
	case err != nil:
		return err
	case len(clips) == 0:
		return errNoClips
	case enabled == nil && muted == nil:
		return fault.New(fault.InvalidArgument, "give enabled, muted or both")
	}
	for _, clip := range clips {
		if enabled != nil {
			e.Cut.SetEnabled(clip.ID, *enabled)
		}
		if muted != nil {
			e.Cut.SetMuted(clip.ID, *muted)
		}
	}
	return nil
}

// ClipDetail is everything about a clip.
type ClipDetail struct {
	Clip
	TrackID    id.Track    `json:"track_id"`
	TimelineID id.Timeline `json:"timeline_id"`
	AssetName  string      `json:"asset_name"`
	Duration   Seconds     `json:"duration"`
	Frames     int64       `json:"frames"`
	// SpareBefore and SpareAfter are the unused source at each end. A still has no ends.
	SpareBefore *Seconds `json:"spare_before,omitempty"`
	SpareAfter  *Seconds `json:"spare_after,omitempty"`
}

// DescribeClip reads a clip.
func (c Call) DescribeClip(name id.Clip) (ClipDetail, error) {
	v, err := c.view()
	if err != nil {
		return ClipDetail{}, err
	}
	clip, rate, err := v.findClip(name)
	if err != nil {
		return ClipDetail{}, err
	}
	asset, _ := v.Assets.Get(clip.Asset)
	detail := ClipDetail{
		Clip: v.showClip(clip), TrackID: clip.Track, TimelineID: v.Cut.TimelineOf(clip.Track).ID,
		AssetName: asset.Name, Duration: Seconds(clip.Length), Frames: rate.Count(clip.Length),
	}
	detail.Enabled = new(!clip.Disabled)
	if extent, _ := v.Extent(clip.Asset); !extent.Still {
		detail.SpareBefore, detail.SpareAfter = new(Seconds(clip.In)), new(Seconds(max(extent.Length-clip.Window().End, 0)))
	}
	return detail, nil
}
