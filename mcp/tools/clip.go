package tools

import (
	"caskfilm/internal/editor"
	"caskfilm/internal/id"
	"caskfilm/timeline"
)

type (
	oneClip struct {
		ID id.Clip `json:"clip_id"`
	}
	someClips struct {
		IDs []id.Clip `json:"clip_ids"`
	}
	clipAt struct {
		oneClip
		At editor.Seconds `json:"at" doc:"Timeline seconds."`
	}
)

var clipTools = []tool{
	read(spec{
		Name: "clip_get", Title: "Inspect a clip", Profile: cut,
		Does: "Everything about a clip, with the spare source before and after it.",
	}, func(c editor.Call, in oneClip) (editor.ClipDetail, error) { return c.DescribeClip(in.ID) }),

	edit(spec{
		Name: "clip_add", Title: "Add a clip", Profile: core,
		Does: "Places media, or the part of it from `in` to `out`, with its picture and sound. Without `at` it goes to the track's end. " +
			"Refuses to overlap another clip.",
	}, (*editor.Edit).AddClips),

	edit(spec{
		Name: "clip_insert", Title: "Insert a clip and push the rest later", Profile: core,
		Does: "Like clip_add, but makes room: whatever lies across `at` is split, and everything after it moves later, on every track but music.",
	}, (*editor.Edit).InsertClips),

	edit(spec{
		Name: "clip_overwrite", Title: "Lay a clip over what is there", Profile: cut, Flags: destructive,
		Does: "Like clip_add, but replaces whatever is in the way on that track. Nothing moves.",
	}, (*editor.Edit).OverwriteClips),

	edit(spec{
		Name: "clip_move", Title: "Move a clip", Profile: core, Flags: idempotent,
		Does: "Moves a clip so that it starts `at` a time, on its own track or another. Leaves a gap, and refuses to overlap.",
	}, func(e *editor.Edit, in struct {
		clipAt
		Track timeline.TrackRef `json:"track,omitempty"`
	}) error {
		return e.MoveClip(in.ID, in.At, in.Track)
	}),

	edit(spec{
		Name: "clip_trim", Title: "Trim a clip", Profile: core, Flags: idempotent,
		Does: "Moves a clip's edges to new source times. The frames that remain keep their places and no other clip moves, so shortening leaves a gap.",
	}, (*editor.Edit).TrimClip),

	edit(spec{
		Name: "clip_ripple_trim", Title: "Trim a clip and keep the rest joined", Profile: core, Flags: idempotent,
		Does: "Moves a clip's edges to new source times. Its start stays, and later clips follow on every track but music.",
	}, (*editor.Edit).RippleTrimClip),

	edit(spec{
		Name: "clip_split", Title: "Split a clip", Profile: core,
		Does: "Cuts a clip in two. The left half keeps its id, and the answer's `id` is the right half. The film does not change.",
	}, func(e *editor.Edit, in clipAt) error { return e.SplitClip(in.ID, in.At) }),

	edit(spec{
		Name: "clip_delete", Title: "Delete clips", Profile: core, Flags: destructive | idempotent,
		Does: "Removes clips and leaves gaps.",
	}, func(e *editor.Edit, in someClips) error { return e.DeleteClips(in.IDs) }),

	edit(spec{
		Name: "clip_ripple_delete", Title: "Delete clips and close the gaps", Profile: cut, Flags: destructive | idempotent,
		Does: "Removes clips and moves later ones earlier, on every track but music. Refuses if that would make clips collide.",
	}, func(e *editor.Edit, in someClips) error { return e.RippleDeleteClips(in.IDs) }),

	edit(spec{
		Name: "clip_set_enabled", Title: "Enable or mute a clip", Profile: cut, Flags: idempotent,
		Does: "A clip that is not `enabled` keeps its place but is neither seen nor heard. A `muted` one is only seen.",
	}, func(e *editor.Edit, in struct {
		editor.ClipSet
		Enabled *bool `json:"enabled,omitempty"`
		Muted   *bool `json:"muted,omitempty"`
	}) error {
		return e.SwitchClips(in.ClipSet, in.Enabled, in.Muted)
	}),
}
