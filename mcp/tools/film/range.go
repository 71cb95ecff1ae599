package film

import (
	"caskfilm/internal/editor"
	"caskfilm/timeline"
)

var rangeTools = []tool{
	commit(spec{
		Name: "timeline_close_gaps", Title: "Close the gaps", Profile: all, Flags: idempotent,
		Does: "Takes out the time in which every track but music is empty, or with `track` in which that one is. Everything later comes earlier.",
	}, func(e *editor.Edit, in struct {
		Track timeline.TrackRef `json:"track,omitempty"`
		editor.OnTimeline
	}) error {
		return editor.CloseGaps(e, in.OnTimeline, in.Track)
	}),

	commit(spec{
		Name: "range_lift", Title: "Clear a time range", Profile: cut, Flags: destructive | idempotent,
		Does: "Clears a range and leaves a gap, on every track but music or on one `track`. Nothing moves.",
	}, func(e *editor.Edit, in struct {
		editor.Range
		Track timeline.TrackRef `json:"track,omitempty"`
	}) error {
		return editor.LiftRange(e, in.Range, in.Track)
	}),

	commit(spec{
		Name: "range_extract", Title: "Cut out a time range", Profile: core, Flags: destructive,
		Does: "Cuts a range out of every track but music and closes the gap, so everything later comes earlier.",
	}, editor.ExtractRange),

	commit(spec{
		Name: "range_insert_gap", Title: "Open a gap", Profile: all,
		Does: "Splits whatever lies across `at`, and moves everything after it later, on every track but music.",
	}, func(e *editor.Edit, in struct {
		timelineTime
		Duration editor.Seconds `json:"duration"`
	}) error {
		return editor.InsertGap(e, in.OnTimeline, in.At, in.Duration)
	}),
}
