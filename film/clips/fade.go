package clips

import (
	"cmp"

	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// SetFadesArgs is the fades at clips' ends. One that is left out stays as it is.
type SetFadesArgs struct {
	edit.ClipsArg
	In   *edit.Seconds    `json:"fade_in,omitempty" min:"0" doc:"Seconds. 0 removes it."`
	Out  *edit.Seconds    `json:"fade_out,omitempty" min:"0"`
	Only effect.MediaType `json:"only,omitempty" doc:"Default: both."`
}

// SetFades fades clips in or out.
func SetFades(e *edit.Edit, args SetFadesArgs) error {
	clips, err := e.ClipsOf(args.ClipsArg)
	if err != nil {
		return err
	}
	clips = withDetached(e.View, clips)
	if args.Only != "" {
		if clips, err = e.ClipsWith(args.ClipsArg, args.Only); err != nil {
			return err
		}
	}
	if args.In == nil && args.Out == nil {
		return fault.Invalid("give fade_in, fade_out or both")
	}
	for _, clip := range clips {
		frame, length := e.Timelines.FrameOf(clip.Clip), e.Timelines.PlayedSpan(clip).Length()
		_, detached := e.DetachedSound(clip)
		for kind, fades := range map[effect.MediaType]*timeline.Fades{effect.Picture: &clip.PictureFade, effect.Sound: &clip.SoundFade} {
			if cmp.Or(args.Only, kind) != kind || !e.Has(clip, kind) || kind == effect.Sound && detached {
				continue
			}
			fades.In, fades.Out = withLength(fades.In, args.In, frame), withLength(fades.Out, args.Out, frame)
			if total := fades.In.Inside() + fades.Out.Inside(); total > length {
				return fault.New(fault.OutOfRange, "the fades of %s would take %s together, but it lasts %s", clip.ID, total, length)
			}
		}
		e.Timelines.Change(clip.ID, func(c *timeline.Clip) { c.PictureFade, c.SoundFade = clip.PictureFade, clip.SoundFade })
	}
	return nil
}

func withLength(fade timeline.Fade, length *edit.Seconds, frame mediatime.Ticks) timeline.Fade {
	if length == nil {
		return fade
	}
	if length.Ticks().Round(frame) == 0 {
		return timeline.Fade{}
	}
	return timeline.Fade{Length: length.Ticks().Round(frame), Motion: fade.Motion}
}

// withDetached returns some clips and their detached sound, each once.
func withDetached(v edit.View, clips []timeline.Placed) []timeline.Placed {
	for _, clip := range clips {
		if sound, ok := v.DetachedSound(clip); ok {
			clips = append(clips, sound)
		}
	}
	return edit.DistinctClips(clips)
}
