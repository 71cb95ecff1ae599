package film

import (
	"caskfilm/film/edit"
	"caskfilm/film/timelines"
	"caskfilm/timeline"
)

var rangeTools = []tool{
	commit(spec{
		Name: "timeline_close_gaps", Title: "Close the gaps", Profile: all, Flags: idempotent,
		Description: "Takes out the time in which every track but music is empty, or with `track` in which that one is. Everything later comes earlier.",
	}, func(e *edit.Edit, in struct {
		Track timeline.TrackRef `json:"track,omitempty"`
		edit.TimelineArg
	}) error {
		return timelines.CloseGaps(e, in.TimelineArg, in.Track)
	}),

	commit(spec{
		Name: "range_lift", Title: "Clear a time range", Profile: cut, Flags: destructive | idempotent,
		Description: "Clears a range and leaves a gap, on every track but music or on one `track`. Nothing moves.",
	}, func(e *edit.Edit, in struct {
		timelines.RequiredRangeArg
		Track timeline.TrackRef `json:"track,omitempty"`
	}) error {
		return timelines.LiftRange(e, in.RequiredRangeArg, in.Track)
	}),

	commit(spec{
		Name: "range_extract", Title: "Cut out a time range", Profile: core, Flags: destructive,
		Description: "Cuts a range out of every track but music and closes the gap, so everything later comes earlier.",
	}, timelines.ExtractRange),

	commit(spec{
		Name: "range_insert_gap", Title: "Open a gap", Profile: all,
		Description: "Splits whatever lies across `at`, and moves everything after it later, on every track but music.",
	}, func(e *edit.Edit, in struct {
		timelineTimeArg
		Duration edit.Seconds `json:"duration"`
	}) error {
		return timelines.InsertGap(e, in.TimelineArg, in.At, in.Duration)
	}),
}
