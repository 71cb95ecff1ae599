package framing

import (
	"slices"

	"caskfilm/film/edit"
	"caskfilm/media/anim"
	"caskfilm/media/effect"
	"caskfilm/media/framing"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// ExtendPaths carries the paths of some clips, which are given as they were before a trim, over the source that they have gained.
// What they had stays as it is, with its corrections.
func (o *Observer) ExtendPaths(e *edit.Edit, before []timeline.Placed) {
	for _, was := range before {
		clip, ok := e.Timelines.Clip(was.ID)
		if !ok || !clip.Follows() || isStill(e.View, clip) {
			continue
		}
		window, crops := WindowOf(e.View, clip)
		old := keysOf(e.View, clip, window)
		if !crops || len(old) == 0 {
			continue
		}
		known, played, path := was.SourceRange(), clip.SourceRange(), old
		if len(old) == 1 {
			path = anim.Keys{{Time: known.Start, Value: old[0].Value}}
		}
		known = known.Hull(mediatime.Range{Start: path[0].Time, End: path[len(path)-1].Time + 1})
		for _, gained := range played.Without([]mediatime.Range{known}) {
			padded := mediatime.Range{Start: gained.Start - mediatime.Second, End: gained.End + mediatime.Second}
			watched := padded.Intersect(mediatime.Range{End: max(e.ExtentOf(clip).Length, gained.End)})
			study, err := o.studyOf(e.View, clip, watched)
			if err != nil || o.waiting() { // media that cannot be read is no reason to refuse a trim
				continue
			}
			more := study.Path(window, []mediatime.Range{gained})
			if gained.Start >= known.End {
				path = framing.Continued(path, more, max(known.End, watched.Start), window)
			} else {
				path = framing.Continued(path.Mirrored(0), more.Mirrored(0), -min(known.Start, watched.End), window).Mirrored(0)
			}
		}
		if len(path) > len(old) {
			setPath(e, clip, window, path)
		}
	}
}

// keysOf returns a clip's path along a window's axis, in source time. One that has been switched off has no keys.
func keysOf(v edit.View, clip timeline.Placed, window framing.Window) (keys anim.Keys) {
	follows, param := v.Timelines.Path(clip.Clip), paramOf(window)
	if slices.ContainsFunc(follows, func(m effect.Modifier) bool { return m.Off }) {
		return nil
	}
	for _, m := range follows {
		own := m.Keys[param]
		if len(own) == 0 {
			return anim.Keys{{Value: m.At(param, 0)}}
		}
		keys = anim.Splice(keys, own[0].Time, effect.Always.End-1, own...)
	}
	return keys
}
