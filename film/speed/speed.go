// Package speed changes how clips go through their sources: faster, slower, along a curve, backwards, or not at all.
package speed

import (
	"cmp"
	"math"
	"slices"

	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// SetSpeedArgs is how a clip is to go through its source. What is left out stays as it is.
type SetSpeedArgs struct {
	edit.ClipArg
	Speed     float64            `json:"speed,omitempty" min:"0.1" max:"16" doc:"2 is twice as fast."`
	Keys      []edit.SpeedKey    `json:"keys,omitempty" max:"100" doc:"A speed ramp, in place of speed."`
	Frames    mediatime.Sampling `json:"frames,omitempty" doc:"Between source frames. Default repeat; flow gives smooth slow motion."`
	Reverse   *bool              `json:"reverse,omitempty"`
	KeepPitch *bool              `json:"keep_pitch,omitempty" doc:"Default true."`
	Ripple    bool               `json:"ripple,omitempty" doc:"Later clips follow its new end, and what lies over it keeps to its frames."`
}

// SetSpeed makes a clip play the same source faster, slower, along a curve or backwards.
func SetSpeed(e *edit.Edit, args SetSpeedArgs) error {
	clips, rate, err := e.FindTarget(args.ClipArg)
	if err != nil {
		return err
	}
	retime, err := args.retime(clips[0], rate.Frame())
	if err != nil {
		return err
	}
	e.OverlapHint = "set ripple to push the later clips"
	if args.Ripple {
		e.OverlapHint = edit.RippleOverlapHint
	}
	if err := e.Timelines.SetSpeed(clips, retime, args.Ripple, e.Extent); err != nil {
		return err
	}
	if len(args.Keys) > 0 {
		retimed, _ := e.Timelines.Clip(clips[0].ID)
		warnOfUnreachedKeys(e, retimed)
	}
	if args.Frames != "" {
		return setSampling(e, clips, args.Frames)
	}
	return nil
}

func (args SetSpeedArgs) retime(clip timeline.Placed, frame mediatime.Ticks) (timeline.Retime, error) {
	retime, respeeded := clip.Retime, args.Speed != 0 || len(args.Keys) > 0
	if !respeeded && args.Frames == "" && args.Reverse == nil && args.KeepPitch == nil {
		return retime, fault.Invalid("give speed, keys, frames, reverse or keep_pitch")
	}
	// The speed that corrects a drift is played as tape would be, but that says nothing of what is wanted at a real one.
	drifting := math.Abs(clip.Speed.Factor()-1) < 0.001 && !clip.TimeMap().Curved() && respeeded
	retime.Reverse = *cmp.Or(args.Reverse, &retime.Reverse)
	retime.Varispeed = !*cmp.Or(args.KeepPitch, new(!retime.Varispeed || drifting))
	switch {
	case len(args.Keys) > 0 && args.Speed != 0:
		return retime, fault.Invalid("give speed for one speed throughout, or keys for a ramp, and not both")
	case len(args.Keys) > 0:
		return withKeys(retime, args.Keys, clip.Clip, frame)
	case args.Speed != 0:
		retime.Speed, retime.Curve = mediatime.SpeedNear(args.Speed, frame), nil
	}
	return retime, nil
}

// setSampling sets it on those of some clips that have a moving picture.
func setSampling(e *edit.Edit, clips []timeline.Placed, sampling mediatime.Sampling) error {
	motionless := func(c timeline.Placed) bool { return !e.Has(c, effect.Picture) || e.ExtentOf(c).Still }
	moving := slices.DeleteFunc(slices.Clone(clips), motionless)
	if len(moving) == 0 && sampling.Interpolates() {
		return fault.Invalid("%s has no moving picture, so leave out frames", clips[0].ID)
	}
	for _, clip := range moving {
		e.Timelines.Change(clip.ID, func(c *timeline.Clip) { c.Sampling = sampling.Stored() })
	}
	return nil
}
