package editor

import (
	"cmp"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/mediatime"
	"caskfilm/internal/raster"
	"caskfilm/timeline"
	"caskfilm/timeline/effect"
	"caskfilm/timeline/graphic"
)

// SwitchClips enables or disables clips, and their sound or picture alone.
func (e *Edit) SwitchClips(set ClipSet, enabled, muted, hidden *bool) error {
	clips, err := e.clipsOf(set)
	if err == nil && cmp.Or(enabled, muted, hidden) == nil {
		return fault.New(fault.InvalidArgument, "give enabled, muted or hidden")
	}
	for _, clip := range clips {
		sound, apart := e.detached(clip)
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

// has reports whether a clip has a picture, or sound, whether or not that is switched on.
func (v view) has(clip timeline.Placed, sense effect.Sense) bool {
	if sense == effect.Picture {
		return v.Cut.TrackOf(clip.Clip).Kind == timeline.Video
	}
	return v.extentOf(clip).Sound
}

// having leaves out, with a note, the clips of a set that lack a picture or sound. It refuses if that is all of them.
// For sound, a clip gives way to the linked one that is heard in its place.
func (e *Edit) having(set ClipSet, sense effect.Sense) ([]timeline.Placed, error) {
	named, err := e.clipsOf(set)
	if err != nil {
		return nil, err
	} else if sense == effect.Sound {
		named = e.soundsOf(named)
	}
	clips := slices.DeleteFunc(slices.Clone(named), func(clip timeline.Placed) bool { return !e.has(clip, sense) })
	if len(clips) == 0 {
		return nil, fault.New(fault.InvalidArgument, "there is no %s in %s", sense, listClips(named))
	} else if len(clips) < len(named) {
		e.note("%d of these have no %s, and were left as they are.", len(named)-len(clips), sense)
	}
	return clips, nil
}

func listClips(clips []timeline.Placed) string {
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
func (e *Edit) SetFades(f Fading) error {
	clips, err := e.clipsOf(f.ClipSet)
	if clips = e.withDetached(clips); f.Only != "" {
		clips, err = e.having(f.ClipSet, f.Only)
	}
	if err == nil && f.In == nil && f.Out == nil {
		return fault.New(fault.InvalidArgument, "give fade_in, fade_out or both")
	}
	for _, clip := range clips {
		frame, length := e.Cut.FrameOf(clip.Clip), e.Cut.Run(clip).Length()
		_, apart := e.detached(clip)
		for sense, fades := range map[effect.Sense]*timeline.Fades{effect.Picture: &clip.PictureFade, effect.Sound: &clip.SoundFade} {
			if cmp.Or(f.Only, sense) != sense || !e.has(clip, sense) || sense == effect.Sound && apart {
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

// Fitting says how pictures fill their frame. What is left out stays as it is.
type Fitting struct {
	ClipSet
	Mode   timeline.FitMode `json:"fit,omitempty" doc:"Blur is contain over a blurred fill. Any of these takes a picture off its corner."`
	FocusX *float64         `json:"focus_x,omitempty" min:"0" max:"1" doc:"The point of the picture that cover and timeline_reframe keep in the middle."`
	FocusY *float64         `json:"focus_y,omitempty" min:"0" max:"1"`
	Corner graphic.Position `json:"corner,omitempty" doc:"Pins it there, small."`
	Size   float64          `json:"size,omitempty" min:"0.01" max:"2" doc:"A pinned picture's longer side, as a fraction of the frame's shorter. Default 0.18."`
	Margin *float64         `json:"margin,omitempty" min:"0" max:"0.4" doc:"Likewise. Default 0.04."`
}

// SetFit fits clips to the frame.
func (e *Edit) SetFit(f Fitting) error {
	clips, err := e.having(f.ClipSet, effect.Picture)
	switch {
	case err != nil:
		return err
	case f.Mode != "" && f.Corner != "":
		return fault.New(fault.InvalidArgument, "give either fit or corner; a pinned picture is shown whole")
	case f.Mode == "" && f.Corner == "" && f.Size == 0 && cmp.Or(f.FocusX, f.FocusY, f.Margin) == nil:
		return fault.New(fault.InvalidArgument, "give fit, a focus or corner")
	}
	for _, clip := range clips {
		if clip.Graphic() {
			return fault.New(fault.InvalidArgument, "%s is %s, which is laid out for the frame; title_set or a transform moves it", clip.ID, clip.Plays())
		}
		fit, err := f.over(clip.Fit)
		if err != nil {
			return err
		}
		e.Cut.Change(clip.ID, func(c *timeline.Clip) { c.Fit = fit })
	}
	return nil
}

func (f Fitting) over(fit timeline.Fit) (timeline.Fit, error) {
	if f.Mode != "" {
		if fit.Mode, fit.Pin = f.Mode, nil; f.Mode == timeline.Contain {
			fit.Mode = ""
		}
	}
	if f.FocusX != nil || f.FocusY != nil {
		was := cmp.Or(fit.Focus, &raster.Point{X: 0.5, Y: 0.5})
		fit.Focus = &raster.Point{X: *cmp.Or(f.FocusX, &was.X), Y: *cmp.Or(f.FocusY, &was.Y)}
	}
	if f.Corner == "" && f.Size == 0 && f.Margin == nil {
		return fit, nil
	}
	was := cmp.Or(fit.Pin, &timeline.Pin{Size: 0.18, Margin: timeline.UsualMargin})
	if fit.Pin = (&timeline.Pin{Corner: cmp.Or(f.Corner, was.Corner), Size: cmp.Or(f.Size, was.Size), Margin: *cmp.Or(f.Margin, &was.Margin)}); fit.Pin.Corner == "" {
		return fit, fault.New(fault.InvalidArgument, "size and margin are for a pinned picture; give corner too, or add a transform to scale it")
	}
	return fit, nil
}

// ApplyLayout shares the frame among clips, in the order given.
func (e *Edit) ApplyLayout(names []id.Clip, a timeline.Arrangement) error {
	const mostCells = 36
	clips, err := e.having(ClipSet{ClipIDs: names}, effect.Picture)
	switch {
	case err != nil:
		return err
	case a.Layout == timeline.PictureInPicture && len(clips) > 1+timeline.MaxInsets:
		return fault.New(fault.OutOfRange, "a picture in picture has one main clip and at most %d insets", timeline.MaxInsets)
	case a.Layout != timeline.Full && len(clips) > mostCells:
		return fault.New(fault.OutOfRange, "a layout has at most %d clips", mostCells)
	}
	together := timeline.Always
	for i, clip := range clips {
		if together = together.Intersect(clip.Span()); a.Layout != timeline.Full && (together.Empty() || e.Cut.TimelineOf(clip.Track).ID != e.Cut.TimelineOf(clips[0].Track).ID) {
			return fault.New(fault.InvalidArgument, "%s is never on screen with all those before it; clip_move them to the same time on tracks of their own", clip.ID)
		}
		if a.Layout == timeline.PictureInPicture && e.Cut.TrackOf(clip.Clip).Level < e.Cut.TrackOf(clips[0].Clip).Level {
			return fault.New(fault.InvalidArgument, "%s is under %s, the main picture, which would hide it; name the lowest clip first", clip.ID, clips[0].ID)
		}
		e.Cut.Change(clip.ID, func(c *timeline.Clip) { c.Fit = a.Fit(c.Fit, i, len(clips), e.Cut.TimelineOf(c.Track).Format.Size()) })
	}
	return nil
}
