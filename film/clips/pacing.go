package clips

import (
	"cmp"
	"math"

	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// SetSpeedArgs is how a clip is to go through its source. What is left out stays as it is.
type SetSpeedArgs struct {
	ClipArg
	Speed     float64 `json:"speed,omitempty" min:"0.1" max:"16" doc:"2 is twice as fast."`
	Reverse   *bool   `json:"reverse,omitempty"`
	KeepPitch *bool   `json:"keep_pitch,omitempty" doc:"Default true."`
	Ripple    bool    `json:"ripple,omitempty" doc:"Later clips follow its new end, and what lies over it keeps to its frames."`
}

// SetSpeed makes a clip play the same source faster, slower or backwards.
func SetSpeed(e *edit.Edit, p SetSpeedArgs) error {
	clips, rate, err := findTarget(e.View, p.ClipArg)
	if err != nil {
		return err
	}
	pace := clips[0].Retime
	if p.Speed == 0 && p.Reverse == nil && p.KeepPitch == nil {
		return fault.Invalid("give speed, reverse or keep_pitch")
	} else if p.Speed != 0 {
		pace.Speed = mediatime.SpeedNear(p.Speed, rate.Frame())
	}
	// The speed that corrects a drift is played as tape would be, but that says nothing of what is wanted at a real one.
	drifting := math.Abs(clips[0].Speed.Factor()-1) < 0.001 && p.Speed != 0
	pace.Reverse, pace.Varispeed = *cmp.Or(p.Reverse, &pace.Reverse), !*cmp.Or(p.KeepPitch, new(!pace.Varispeed || drifting))
	if e.OverlapHint = "set ripple to push the later clips"; p.Ripple {
		e.OverlapHint = edit.RippleOverlapHint
	}
	return e.Timelines.SetSpeed(clips, pace, p.Ripple, e.Extent)
}

// FreezeArgs is a frame to hold.
type FreezeArgs struct {
	ClipID    id.Clip       `json:"clip_id"`
	At        edit.Seconds  `json:"at" doc:"Timeline seconds. The clip's end holds its last frame."`
	Duration  *edit.Seconds `json:"duration,omitempty" doc:"Default 2."`
	Overwrite bool          `json:"overwrite,omitempty" doc:"Cover what follows instead of pushing it later."`
}

// Freeze holds one of a clip's frames for a while.
func Freeze(e *edit.Edit, f FreezeArgs) error {
	clip, rate, err := e.FindClip(f.ClipID)
	if err != nil {
		return err
	}
	at, length := rate.Snap(f.At.Ticks()), rate.Snap(f.Duration.Or(2*mediatime.Second))
	switch {
	case clip.IsGraphic() || e.Timelines.TrackOf(clip.Clip).Kind != timeline.Video:
		return fault.Invalid("%s has no moving picture to freeze", clip.ID)
	case at < clip.Start || at > clip.End():
		return fault.New(fault.OutOfRange, "at must lie within %s, which is %s", clip.ID, clip.Span())
	case length <= 0 || length > timeline.MaxLength:
		return fault.New(fault.OutOfRange, "duration must be from one frame (%s) to %s", rate.Frame(), timeline.MaxLength)
	}
	put := e.Timelines.Insert
	if f.Overwrite {
		put = e.Timelines.Overwrite
	}
	if clip.Hidden || clip.Disabled {
		e.Warn("%s is not shown, so neither is its freeze; timeline_get_at names the clip that is seen there.", clip.ID)
	}
	e.Report.ID = string(e.Timelines.Freeze(clip, mediatime.Span(at, length), put))
	return nil
}
