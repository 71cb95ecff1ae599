package tools

import (
	"caskfilm/internal/editor"
	"caskfilm/timeline"
)

type closeLook struct {
	Region *editor.Region `json:"region,omitempty" doc:"Look closely at this part, in fractions of the frame from its top left."`
	editor.Framing
}

var timelineTools = []tool{
	read(spec{
		Name: "timeline_get", Title: "Read the timeline", Profile: core,
		Does: "The format, `duration` and `tracks` (video from the bottom up, then sound), each with its `clips` and `gaps`. " +
			"Narrow it to a range or a track; a long timeline comes in pages.",
	}, func(c editor.Call, in struct {
		editor.Part
		Track timeline.TrackRef `json:"track,omitempty"`
		editor.Page
	}) (editor.TimelinePage, error) {
		return c.ReadTimeline(in.Part, in.Track, in.Page)
	}),

	read(spec{
		Name: "timeline_render_frame", Title: "Look at a frame", Profile: core,
		Does: "A picture of the film at one time, exactly as an export makes it, and the clips in it.",
	}, func(c editor.Call, in struct {
		At editor.Seconds `json:"at" doc:"Timeline seconds."`
		closeLook
		editor.OnTimeline
	}) (editor.Picture, error) {
		return c.RenderFrame(in.OnTimeline, in.At, in.Region, in.Framing)
	}),

	read(spec{
		Name: "timeline_render_sheet", Title: "Look across the timeline", Profile: core,
		Does: "A contact sheet of up to twelve evenly spaced frames of the film, each captioned with its time and clip.",
	}, func(c editor.Call, in struct {
		editor.Part
		editor.Sampling
		editor.Framing
	}) (editor.Picture, error) {
		return c.RenderSheet(in.Part, in.Sampling, in.Framing)
	}),

	edit(spec{
		Name: "track_add", Title: "Add a track", Profile: core,
		Does: "Adds a track, named V2, A2, M1 and so on by default. A new video track goes on top. A music track does not follow " +
			"ripples or lengthen the film, and fades out at its end.",
	}, func(e *editor.Edit, in struct {
		Kind timeline.TrackKind `json:"kind"`
		Name string             `json:"name,omitempty" max:"60"`
		editor.OnTimeline
	}) error {
		return e.AddTrack(in.OnTimeline, in.Kind, in.Name)
	}),

	edit(spec{
		Name: "range_lift", Title: "Clear a time range", Profile: cut, Flags: destructive | idempotent,
		Does: "Clears a range and leaves a gap, on every track but music or on one `track`. Nothing moves.",
	}, func(e *editor.Edit, in struct {
		editor.Range
		Track timeline.TrackRef `json:"track,omitempty"`
	}) error {
		return e.LiftRange(in.Range, in.Track)
	}),

	edit(spec{
		Name: "range_extract", Title: "Cut out a time range", Profile: core, Flags: destructive,
		Does: "Cuts a range out of every track but music and closes the gap, so everything later comes earlier.",
	}, (*editor.Edit).ExtractRange),
}
