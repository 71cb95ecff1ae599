package film

import (
	"context"

	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/film/timelines"
	"caskfilm/timeline"
)

var readTools = []tool{
	read(spec{
		Name: "timeline_get", Title: "Read the timeline", Profile: core,
		Description: "The format, `duration` and `tracks` (video from the bottom up, then sound), each with its `clips` and `gaps`. " +
			"Narrow it to a range or a track; a long timeline comes in pages.",
	}, func(ctx context.Context, c edit.Call, in struct {
		edit.RangeArg
		Track timeline.TrackRef `json:"track,omitempty"`
		session.Page
	}) (timelines.Page, error) {
		return timelines.Read(c, in.RangeArg, in.Track, in.Page)
	}),

	read(spec{
		Name: "timeline_get_at", Title: "Show what plays at a time", Profile: all,
		Description: "Every layer from the top down, every sound and every caption at one time, with source times, inside nested timelines too.",
	}, func(ctx context.Context, c edit.Call, in timelineTimeArg) (timelines.Instant, error) {
		return timelines.ReadInstant(c, in.TimelineArg, in.At)
	}),
}
