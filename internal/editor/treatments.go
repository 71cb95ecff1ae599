package editor

import (
	"cmp"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// SwitchClips enables or disables clips, and their sound or picture alone.
func SwitchClips(e *Edit, set ClipSet, enabled, muted, hidden *bool) error {
	clips, err := e.ClipsOf(set)
	if err == nil && cmp.Or(enabled, muted, hidden) == nil {
		return fault.New(fault.InvalidArgument, "give enabled, muted or hidden")
	}
	for _, clip := range clips {
		sound, apart := e.Detached(clip)
		if !apart {
			sound = clip
		}
		e.Cut.Change(clip.ID, func(c *timeline.Clip) {
			c.Disabled, c.Hidden = !*cmp.Or(enabled, new(!c.Disabled)), *cmp.Or(hidden, &c.Hidden)
		})
		e.Cut.Change(sound.ID, func(c *timeline.Clip) {
			c.Disabled, c.Muted = !*cmp.Or(enabled, new(!c.Disabled)), *cmp.Or(muted, &c.Muted)
		})
	}
	return err
}

// Has reports whether a clip has a picture, or sound, whether or not that is switched on.
func (v View) Has(clip timeline.Placed, sense effect.Sense) bool {
	if sense == effect.Picture {
		return v.Cut.TrackOf(clip.Clip).Kind == timeline.Video
	}
	return v.ExtentOf(clip).Sound
}

// Having leaves out, with a note, the clips of a set that lack a picture or sound. It refuses if that is all of them.
// For sound, a clip gives way to the linked one that is heard in its place.
func (e *Edit) Having(set ClipSet, sense effect.Sense) ([]timeline.Placed, error) {
	named, err := e.ClipsOf(set)
	if err != nil {
		return nil, err
	} else if sense == effect.Sound {
		named = e.SoundsOf(named)
	}
	clips := slices.DeleteFunc(slices.Clone(named), func(clip timeline.Placed) bool { return !e.Has(clip, sense) })
	if len(clips) == 0 {
		return nil, fault.New(fault.InvalidArgument, "there is no %s in %s", sense, ListClips(named))
	} else if len(clips) < len(named) {
		e.Note("%d of these have no %s, and were left as they are.", len(named)-len(clips), sense)
	}
	return clips, nil
}

func ListClips(clips []timeline.Placed) string {
	return fault.List(clips, 10, func(clip timeline.Placed) string { return string(clip.ID) })
}

// Fading is the fades at clips' ends. One that is left out stays as it is.
type Fading struct {
	ClipSet
	In   *Seconds     `json:"fade_in,omitempty" min:"0" doc:"Seconds. 0 removes it."`
	Out  *Seconds     `json:"fade_out,omitempty" min:"0"`
	Only effect.Sense `json:"only,omitempty" doc:"Default: both."`
}

// SetFades fades clips in or out.
func SetFades(e *Edit, f Fading) error {
	clips, err := e.ClipsOf(f.ClipSet)
	if clips = withDetached(e.View, clips); f.Only != "" {
		clips, err = e.Having(f.ClipSet, f.Only)
	}
	if err == nil && f.In == nil && f.Out == nil {
		return fault.New(fault.InvalidArgument, "give fade_in, fade_out or both")
	}
	for _, clip := range clips {
		frame, length := e.Cut.FrameOf(clip.Clip), e.Cut.Run(clip).Length()
		_, apart := e.Detached(clip)
		for sense, fades := range map[effect.Sense]*timeline.Fades{effect.Picture: &clip.PictureFade, effect.Sound: &clip.SoundFade} {
			if cmp.Or(f.Only, sense) != sense || !e.Has(clip, sense) || sense == effect.Sound && apart {
				continue
			}
			fades.In, fades.Out = withLength(fades.In, f.In, frame), withLength(fades.Out, f.Out, frame)
			if total := fades.In.Inside() + fades.Out.Inside(); total > length {
				return fault.New(fault.OutOfRange, "the fades of %s would take %s together, but it lasts %s", clip.ID, total, length)
			}
		}
		e.Cut.Change(clip.ID, func(c *timeline.Clip) { c.PictureFade, c.SoundFade = clip.PictureFade, clip.SoundFade })
	}
	return err
}

func withLength(fade timeline.Fade, length *Seconds, frame mediatime.Ticks) timeline.Fade {
	if length == nil {
		return fade
	} else if length.Ticks().Round(frame) == 0 {
		return timeline.Fade{}
	}
	return timeline.Fade{Length: length.Ticks().Round(frame), Motion: fade.Motion}
}
