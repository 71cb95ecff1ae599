package clips

import (
	"caskfilm/film/edit"
	"caskfilm/film/framing"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/effect"
	"caskfilm/timeline"
)

// ReplaceArgs is other media for a clip.
type ReplaceArgs struct {
	edit.ClipArg
	AssetID id.Asset     `json:"asset_id" doc:"Or a timeline's id."`
	In      edit.Seconds `json:"in,omitempty" doc:"Source seconds. Default 0."`
	Ripple  bool         `json:"ripple,omitempty" doc:"Take the new media's length; later clips follow."`
}

// Replace swaps a clip's media and keeps all else, but for a correction that was worked out from the old picture.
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
	for _, clip := range clips {
		reviewGrades(e, clip, was.SourceName() != with.SourceName())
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

// reviewGrades takes off what was measured from other media, and names the grades that may have been meant for the old shot.
func reviewGrades(e *edit.Edit, clip timeline.Placed, otherMedia bool) {
	var kept effect.Stack
	for _, m := range clip.Modifiers {
		if m.IsCorrection() && otherMedia {
			e.Note("%s (%s) was worked out for the old shot, and has been taken off %s; apply it again if the new one needs it.", m.ID, m.Preset, clip.ID)
			continue
		}
		if m.Kind == effect.Stabilise && otherMedia {
			e.Note("%s steadied the old shot, and has been taken off %s; add another if the new one needs it.", m.ID, clip.ID)
			continue
		}
		kept = append(kept, m)
		if m.Grades() && !m.Off && m.Preset.Preset().Family != effect.Look {
			e.Warn("%s still has the old shot's %s modifier, %s; look at it, and change or remove it if it does not suit the new one.", clip.ID, m.Kind, m.ID)
		}
	}
	e.Timelines.Change(clip.ID, func(c *timeline.Clip) { c.Modifiers = kept })
}
