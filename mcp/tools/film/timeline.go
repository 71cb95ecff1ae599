package film

import (
	"context"

	"caskfilm/film/edit"
	"caskfilm/film/timelines"
	"caskfilm/internal/id"
)

type timelineArg struct {
	ID id.Timeline `json:"timeline_id"`
}

var timelineTools = []tool{
	read(spec{
		Name: "timeline_list", Title: "List the timelines", Profile: cut,
		Description: "Each timeline's name, format and length, and which is `active`.",
	}, timelines.List),

	commit(spec{
		Name: "timeline_create", Title: "Create a timeline", Profile: all,
		Description: "Adds an empty timeline with tracks V1 and A1. Leave the format out and the first video placed sets it. It does not become the active one.",
	}, func(e *edit.Edit, in struct {
		Name string `json:"name" max:"100"`
		timelines.SettingsArg
	}) error {
		return timelines.Create(e, in.Name, in.SettingsArg)
	}),

	act(spec{
		Name: "timeline_activate", Title: "Switch to a timeline", Profile: cut, Flags: idempotent,
		Description: "Chooses the timeline that calls without `timeline_id` address. This is outside the undo history.",
	}, func(ctx context.Context, c edit.Call, in timelineArg) (edit.TimelineSummary, error) {
		return timelines.Activate(c, in.ID)
	}),

	commit(spec{
		Name: "timeline_set", Title: "Change a timeline's name or format", Profile: cut, Flags: idempotent,
		Description: "Changes what is given. A new rate moves each cut to its nearest frame. For a version in another shape, use timeline_reframe.",
	}, func(e *edit.Edit, in struct {
		Name string `json:"name,omitempty" max:"100"`
		timelines.SettingsArg
		Detach bool `json:"detach,omitempty" doc:"Stop a version following its original."`
		edit.TimelineArg
	}) error {
		if in.Detach {
			if err := timelines.Detach(e, in.TimelineArg); err != nil {
				return err
			}
		}
		return timelines.Set(e, in.TimelineArg, in.Name, in.SettingsArg)
	}),

	commit(spec{
		Name: "timeline_duplicate", Title: "Duplicate a timeline", Profile: cut,
		Description: "Copies a timeline with its tracks, clips and markers, and gives the copy's `id`.",
	}, func(e *edit.Edit, in struct {
		Name string `json:"name,omitempty" max:"100"`
		edit.TimelineArg
	}) error {
		return timelines.Duplicate(e, in.TimelineArg, in.Name)
	}),

	commit(spec{
		Name: "timeline_delete", Title: "Delete a timeline", Profile: all, Flags: destructive | idempotent,
		Description: "Removes a timeline and all that is on it. Refuses while it is nested elsewhere, or is the only one.",
	}, func(e *edit.Edit, in timelineArg) error { return timelines.Delete(e, in.ID) }),
}
