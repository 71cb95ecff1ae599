package clips

import (
	"caskfilm/film/edit"
	"caskfilm/film/framing"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/timeline"
)

// ReplaceArgs is other media for a clip.
type ReplaceArgs struct {
	edit.ClipArg
	AssetID id.Asset     `json:"asset_id" doc:"Or a timeline's id."`
	In      edit.Seconds `json:"in,omitempty" doc:"Source seconds. Default 0."`
	Ripple  bool         `json:"ripple,omitempty" doc:"Take the new media's length; later clips follow."`
}

// Replace swaps a clip's media and keeps all else.
func Replace(e *edit.Edit, o *framing.Observer, args ReplaceArgs) error {
	clips, rate, err := e.FindTarget(args.ClipArg)
	if err != nil {
		return err
	}
	media, err := FindPlayable(e.View, args.AssetID)
	if err != nil {
		return err
	}
	with := media.clip(snapSource(args.In.Ticks(), media.Media, rate))
	if media.Media.Linked != nil { // another design for the same words
		with.Values = clips[0].Values
		e.KeepLinked(media.Asset)
	}
	was := clips[0]
	if clips, err = e.FindClips(e.Timelines.Replace(clips, with, media.Still)); err != nil {
		return err
	}
	longest := media.MaxClipLength(clips[0].Clip, rate.Frame())
	if args.Ripple && !media.Still && longest > 0 {
		e.OverlapHint = edit.RippleOverlapHint
		e.Timelines.RippleTrim(timeline.ClipTrim{Clips: clips, By: clips[0].TrimTo(longest)})
	} else if !media.Holds && longest > 0 && longest < clips[0].Length {
		return fault.New(fault.OutOfRange, "%s lasts %s, but %s has only %s from there; choose an earlier in, or set ripple to take its length", args.ClipID, clips[0].Length, args.AssetID, longest)
	}
	now, _ := e.Timelines.Clip(was.ID)
	if !was.IsGraphic() || was.IsSlate() {
		o.Refit(e, was, now)
	}
	return nil
}
