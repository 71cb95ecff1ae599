package edit

import (
	"caskfilm/flow/compile"
	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
)

// Subject is the view as the renderer takes it.
func (v View) Subject() compile.Subject { return compile.Subject{State: v.State, Dir: v.Dir} }

// AllFrames is the composition's time, in whole frames.
func (v View) AllFrames() mediatime.Range {
	rate := v.Composition().Format.Rate
	return mediatime.Range{End: max(rate.Snap(v.Composition().Duration), rate.Frame())}
}

// LastFrame is when the last frame starts.
func (v View) LastFrame() mediatime.Ticks {
	return v.AllFrames().End - v.Composition().Format.Rate.Frame()
}

// FrameAt returns the start of the frame that is nearest a time. The composition's end stands for its last frame.
func (v View) FrameAt(at Time) (mediatime.Ticks, error) {
	time, err := v.Time("at", at)
	if err != nil {
		return 0, err
	}
	rate, whole := v.Composition().Format.Rate, v.AllFrames()
	if rate.Snap(time) > whole.End {
		return 0, fault.New(fault.OutOfRange, "there is no frame at %s; the composition lasts %s, and composition_set changes its duration",
			time, whole.End)
	}
	return min(rate.Snap(time), v.LastFrame()), nil
}

// Frames returns the frames of a range, which must all be in the composition. By default it is all of them.
func (v View) Frames(given RangeArg) (mediatime.Range, error) {
	rate, whole := v.Composition().Format.Rate, v.AllFrames()
	asked, err := v.Range(given, whole)
	if err != nil {
		return asked, err
	}
	span := mediatime.Range{Start: rate.Snap(asked.Start), End: rate.Snap(asked.End)}
	switch {
	case span.End > whole.End:
		return span, fault.New(fault.OutOfRange, "end is %s, and the composition lasts %s; composition_set changes its duration",
			asked.End, whole.End)
	case span.Empty():
		return span, fault.New(fault.OutOfRange, "%s holds no frames; end must be at least one frame (%s) after start", asked, rate.Frame())
	}
	return span, nil
}
