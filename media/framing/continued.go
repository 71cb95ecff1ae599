package framing

import (
	"math"
	"slices"

	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
)

// Continued returns a path that stands after its last key until some later time, and then joins another.
// It is left as it is if the other stays near enough to where it stands.
func Continued(path, more anim.Keys, from mediatime.Ticks, window Window) anim.Keys {
	const near, joining = 0.12, mediatime.Second // of the window, and the time that the join may take
	rest := path[len(path)-1].Value
	apart := func(key anim.Key) bool { return math.Abs(key.Value-rest) > near*window.Size }
	i, _ := anim.Segment(more, from)
	if !slices.ContainsFunc(more[i:], apart) {
		return path
	}
	leave := anim.Key{Time: from, Value: rest, Easing: anim.EaseInOut}
	join := anim.Key{Time: from + joining, Value: more.At(from + joining), Easing: more[i].Easing}
	later := more[i+1:]
	if len(later) > 0 && later[0].Time <= join.Time {
		// It joins at a key, so a jump at a cut stays one.
		if join, later = later[0], later[1:]; more[i].Easing == anim.Hold {
			leave.Easing = anim.Hold
		}
	}
	return slices.Concat(path.With(leave), anim.Keys{join}, later)
}
