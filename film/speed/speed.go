// Package speed changes how clips go through their sources: faster, slower, along a curve, backwards, or not at all.
package speed

import (
	"cmp"
	"math"

	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
)

// SetSpeedArgs is how a clip is to go through its source. What is left out stays as it is.
type SetSpeedArgs struct {
	edit.ClipArg
	Speed     float64 `json:"speed,omitempty" min:"0.1" max:"16" doc:"2 is twice as fast."`
	Reverse   *bool   `json:"reverse,omitempty"`
	KeepPitch *bool   `json:"keep_pitch,omitempty" doc:"Default true."`
	Ripple    bool    `json:"ripple,omitempty" doc:"Later clips follow its new end, and what lies over it keeps to its frames."`
}

// SetSpeed makes a clip play the same source faster, slower or backwards.
func SetSpeed(e *edit.Edit, args SetSpeedArgs) error {
	clips, rate, err := e.FindTarget(args.ClipArg)
	if err != nil {
		return err
	}
	retime := clips[0].Retime
	if args.Speed == 0 && args.Reverse == nil && args.KeepPitch == nil {
		return fault.Invalid("give speed, reverse or keep_pitch")
	}
	if args.Speed != 0 {
		retime.Speed = mediatime.SpeedNear(args.Speed, rate.Frame())
	}
	// The speed that corrects a drift is played as tape would be, but that says nothing of what is wanted at a real one.
	drifting := math.Abs(clips[0].Speed.Factor()-1) < 0.001 && args.Speed != 0
	retime.Reverse = *cmp.Or(args.Reverse, &retime.Reverse)
	retime.Varispeed = !*cmp.Or(args.KeepPitch, new(!retime.Varispeed || drifting))
	e.OverlapHint = "set ripple to push the later clips"
	if args.Ripple {
		e.OverlapHint = edit.RippleOverlapHint
	}
	return e.Timelines.SetSpeed(clips, retime, args.Ripple, e.Extent)
}
