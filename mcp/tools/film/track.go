package film

import (
	"caskfilm/film/edit"
	"caskfilm/film/timelines"
	"caskfilm/timeline"
)

var trackTools = []tool{
	commit(spec{
		Name: "track_add", Title: "Add a track", Profile: core,
		Description: "Adds a track, named V2, A2, M1 and so on by default. A new video track goes on top. A music track does not follow " +
			"ripples or lengthen the film, and fades out at its end.",
	}, func(e *edit.Edit, in struct {
		Kind timeline.TrackKind `json:"kind"`
		Name string             `json:"name,omitempty" max:"60"`
		edit.TimelineArg
	}) error {
		return timelines.AddTrack(e, in.TimelineArg, in.Kind, in.Name)
	}),

	commit(spec{
		Name: "track_remove", Title: "Remove a track", Profile: cut, Flags: destructive | idempotent,
		Description: "Removes a track and its clips.",
	}, timelines.RemoveTrack),

	commit(spec{
		Name: "track_rename", Title: "Rename a track", Profile: all, Flags: idempotent,
		Description: "Gives a track a name that it then answers to.",
	}, func(e *edit.Edit, in struct {
		edit.TrackArg
		Name string `json:"name" max:"60"`
	}) error {
		return timelines.RenameTrack(e, in.TrackArg, in.Name)
	}),

	commit(spec{
		Name: "track_reorder", Title: "Move a track up or down", Profile: all, Flags: idempotent,
		Description: "Moves a track among those of its kind. Higher video tracks cover lower ones.",
	}, func(e *edit.Edit, in struct {
		edit.TrackArg
		Position int `json:"position" doc:"1 is the bottom."`
	}) error {
		return timelines.ReorderTrack(e, in.TrackArg, in.Position)
	}),

	commit(spec{
		Name: "track_set_enabled", Title: "Hide or mute a track", Profile: cut, Flags: idempotent,
		Description: "A track that is not `enabled` is neither seen nor heard. A `muted` one is only seen.",
	}, func(e *edit.Edit, in struct {
		edit.TrackArg
		switchArgs
	}) error {
		return timelines.SetTrackEnabled(e, in.TrackArg, in.Enabled, in.Muted)
	}),

	commit(spec{
		Name: "track_set_locked", Title: "Lock a track", Profile: all, Flags: idempotent,
		Description: "A `locked` track refuses edits, and ripples pass it by. One without `sync_lock` can be edited, but does not follow other tracks' ripples.",
	}, func(e *edit.Edit, in struct {
		edit.TrackArg
		Locked   *bool `json:"locked,omitempty"`
		SyncLock *bool `json:"sync_lock,omitempty"`
	}) error {
		return timelines.SetTrackLocked(e, in.TrackArg, in.Locked, in.SyncLock)
	}),

	commit(spec{
		Name: "track_set_gain", Title: "Set a track's volume", Profile: cut, Flags: idempotent,
		Description: "Sets a gain that adds to each clip's own. 0 is unchanged.",
	}, func(e *edit.Edit, in struct {
		edit.TrackArg
		Gain float64 `json:"gain_db" like:"timeline.Track.Gain"`
	}) error {
		return timelines.SetTrackGain(e, in.TrackArg, in.Gain)
	}),
}
