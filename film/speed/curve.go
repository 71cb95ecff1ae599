package speed

import (
	"cmp"
	"slices"

	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// withKeys returns the retime that plays a clip's source along some keys, which may be in any order.
func withKeys(retime timeline.Retime, keys []edit.SpeedKey, clip timeline.Clip, frame mediatime.Ticks) (timeline.Retime, error) {
	bySource := slices.ContainsFunc(keys, func(key edit.SpeedKey) bool { return key.Time == nil })
	var curve mediatime.SpeedCurve
	for _, key := range keys {
		at := key.Time.Or(0)
		switch {
		case !bySource:
		case key.Source == nil:
			return retime, fault.Invalid("give every key a time, or every key a source")
		case retime.Reverse:
			at = clip.SourceRange().End - key.Source.Ticks()
		default:
			at = key.Source.Ticks() - clip.In
		}
		if at.Abs() > timeline.MaxLength {
			return retime, fault.New(fault.OutOfRange, "a key is %s from the start of %s; the limit is 24 hours", at, clip.ID)
		}
		curve = append(curve, mediatime.SpeedKey{Time: at, Speed: key.Speed, Easing: key.Easing})
	}
	slices.SortFunc(curve, func(a, b mediatime.SpeedKey) int { return cmp.Compare(a.Time, b.Time) })
	if err := timeline.CheckCurve(curve); err != nil {
		return retime, err
	}
	if !slices.ContainsFunc(curve, func(key mediatime.SpeedKey) bool { return key.Speed != curve[0].Speed }) {
		retime.Speed, retime.Curve = mediatime.SpeedNear(curve[0].Speed, frame), nil
		return retime, nil
	}
	if bySource {
		curve = mediatime.CurveThrough(curve)
	}
	return retime.WithPlayedCurve(curve, clip, frame), timeline.CheckCurve(curve)
}

// warnOfUnreachedKeys catches times that were counted on the timeline, or at the old speed.
func warnOfUnreachedKeys(e *edit.Edit, clip timeline.Placed) {
	curve := clip.PlayedCurve()
	if len(curve) == 0 {
		return
	}
	if last := curve[len(curve)-1].Time; last > clip.Length+e.Timelines.FrameOf(clip.Clip) {
		e.Warn("%s plays all its source in %s, before the key at %s. A key's time counts from the clip's start at the new speeds; "+
			"its source puts it on a moment of the footage.", clip.ID, clip.Length, last)
	}
}
