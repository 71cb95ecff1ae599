// Package clips places, trims, retimes, groups and mixes clips, titles and shapes.
package clips

import (
	"cmp"

	"caskfilm/film/edit"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// LinkArg says whether an edit leaves linked clips out.
type LinkArg struct {
	Alone bool `json:"alone,omitempty" doc:"Leave linked clips as they are."`
}

// withLinked returns some clips and then those that an edit of them takes along.
func withLinked(v edit.View, link LinkArg, clips ...timeline.Placed) []timeline.Placed {
	if link.Alone {
		return clips
	}
	return v.Timelines.WithLinked(clips)
}

// ClipArg is the clip that an edit is about.
type ClipArg struct {
	ClipID id.Clip `json:"clip_id"`
	LinkArg
}

// findTarget returns the clip, and then those that are linked to it.
func findTarget(v edit.View, target ClipArg) ([]timeline.Placed, mediatime.Rate, error) {
	clip, rate, err := v.FindClip(target.ClipID)
	if err != nil {
		return nil, rate, err
	}
	return withLinked(v, target.LinkArg, clip), rate, nil
}

// trackOrOwn returns a track in a clip's timeline, which by default is the clip's own.
func trackOrOwn(v edit.View, ref timeline.TrackRef, clip timeline.Placed) (timeline.Track, error) {
	return v.Timelines.FindTrack(v.Timelines.TimelineOf(clip.Track).ID, cmp.Or(ref, timeline.TrackRef(clip.Track)))
}
