// Package clips places, trims, groups and mixes clips, titles and shapes.
package clips

import (
	"cmp"

	"caskfilm/film/edit"
	"caskfilm/timeline"
)

// trackOrOwn returns a track in a clip's timeline, which by default is the clip's own.
func trackOrOwn(v edit.View, ref timeline.TrackRef, clip timeline.Placed) (timeline.Track, error) {
	return v.Timelines.FindTrack(v.Timelines.TimelineOf(clip.Track).ID, cmp.Or(ref, timeline.TrackRef(clip.Track)))
}
