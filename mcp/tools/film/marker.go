package film

import (
	"context"

	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/film/timelines"
	"caskfilm/internal/id"
	"caskfilm/timeline"
)

var markerTools = []tool{
	read(spec{
		Name: "marker_list", Title: "List the markers", Profile: all,
		Description: "The notes, to-dos and chapters on a timeline, in order of time.",
	}, func(ctx context.Context, c edit.Call, in struct {
		Kind timeline.MarkerKind `json:"kind,omitempty"`
		edit.RangeArg
		session.Page
	}) (timelines.MarkerList, error) {
		return timelines.ListMarkers(c, in.RangeArg, in.Kind, in.Page)
	}),

	commit(spec{
		Name: "marker_add", Title: "Add a marker", Profile: all,
		Description: "Marks a point or a range as a note, a to-do or a chapter. Markers follow ripples, and are not seen in the film.",
	}, func(e *edit.Edit, in struct {
		timelineTimeArg
		Name string `json:"name"`
		timelines.MarkerArg
	}) error {
		return timelines.AddMarker(e, in.TimelineArg, in.At, in.Name, in.MarkerArg)
	}),

	commit(spec{
		Name: "marker_set", Title: "Change a marker", Profile: all, Flags: idempotent,
		Description: "Changes what is given. A range that is moved keeps its length.",
	}, func(e *edit.Edit, in struct {
		ID   id.Marker     `json:"marker_id"`
		At   *edit.Seconds `json:"at,omitempty"`
		Name string        `json:"name,omitempty"`
		timelines.MarkerArg
	}) error {
		return timelines.SetMarker(e, in.ID, in.At, in.Name, in.MarkerArg)
	}),

	commit(spec{
		Name: "marker_remove", Title: "Remove a marker", Profile: all, Flags: destructive | idempotent,
		Description: "Removes one marker or several.",
	}, func(e *edit.Edit, in struct {
		ID  id.Marker   `json:"marker_id,omitempty"`
		IDs []id.Marker `json:"marker_ids,omitempty"`
	}) error {
		return timelines.RemoveMarkers(e, in.ID, in.IDs)
	}),
}
