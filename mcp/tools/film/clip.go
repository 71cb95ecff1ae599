package film

import (
	"context"

	"caskfilm/film/clips"
	"caskfilm/film/edit"
	"caskfilm/internal/id"
	"caskfilm/mcp/host"
	"caskfilm/timeline"
)

type (
	clipArg struct {
		ID id.Clip `json:"clip_id"`
	}
	clipAtArg struct {
		clips.ClipArg
		At edit.Seconds `json:"at" doc:"Timeline seconds."`
	}
	placeArgs struct {
		clips.PlacementArg
		clips.SyncArg
	}
)

var clipTools = []tool{
	read(spec{
		Name: "clip_get", Title: "Inspect a clip", Profile: cut,
		Description: "Everything about a clip, with its modifiers' keyframes and the spare source before and after it.",
	}, func(ctx context.Context, c edit.Call, in clipArg) (clips.Detail, error) {
		return clips.Describe(c, in.ID)
	}),

	declare(host.Edit, spec{
		Name: "clip_add", Title: "Add a clip", Profile: core,
		Description: "Places media, or the part of it from `in` to `out`, with its picture and sound. Without `at` it goes to the track's end. " +
			"Refuses to overlap another clip.",
	}, func(ctx context.Context, c edit.Call, in placeArgs) (edit.Report, error) {
		return clips.Add(ctx, c, in.PlacementArg, in.SyncArg)
	}),

	commit(spec{
		Name: "clip_insert", Title: "Insert a clip and push the rest later", Profile: core,
		Description: "Like clip_add, but makes room: whatever lies across `at` is split, and everything after it moves later, on every track but music.",
	}, clips.Insert),

	declare(host.Edit, spec{
		Name: "clip_overwrite", Title: "Lay a clip over what is there", Profile: cut, Flags: destructive,
		Description: "Like clip_add, but replaces whatever is in the way on that track. Nothing moves.",
	}, func(ctx context.Context, c edit.Call, in placeArgs) (edit.Report, error) {
		return clips.Overwrite(ctx, c, in.PlacementArg, in.SyncArg)
	}),

	commit(spec{
		Name: "clip_replace", Title: "Swap a clip's media", Profile: cut, Flags: idempotent,
		Description: "Makes a clip play other media. It keeps its place, length, speed, fit, fades, transition and modifiers.",
	}, clips.Replace),

	commit(spec{
		Name: "clip_move", Title: "Move a clip", Profile: core, Flags: idempotent,
		Description: "Moves a clip so that it starts `at` a time, on its own track or another. Leaves a gap, and refuses to overlap.",
	}, func(e *edit.Edit, in struct {
		clipAtArg
		Track timeline.TrackRef `json:"track,omitempty"`
	}) error {
		return clips.Move(e, in.ClipArg, in.At, in.Track)
	}),

	commit(spec{
		Name: "clip_reorder", Title: "Change a clip's place in the running order", Profile: cut, Flags: idempotent,
		Description: "Puts a clip just `before` or `after` another on its track. The total length stays, and titles, linked sound and markers go with their clips.",
	}, func(e *edit.Edit, in struct {
		clipArg
		Before id.Clip `json:"before,omitempty"`
		After  id.Clip `json:"after,omitempty"`
	}) error {
		return clips.Reorder(e, in.ID, in.Before, in.After)
	}),

	commit(spec{
		Name: "clip_split", Title: "Split a clip", Profile: core,
		Description: "Cuts a clip in two. The left half keeps its id, and the answer's `id` is the right half. The film does not change.",
	}, func(e *edit.Edit, in clipAtArg) error { return clips.Split(e, in.ClipArg, in.At) }),

	commit(spec{
		Name: "clip_join", Title: "Heal a split", Profile: all,
		Description: "Makes one clip of this one and the next, where the source runs on and both are treated alike. The film does not change.",
	}, clips.Join),

	commit(spec{
		Name: "clip_delete", Title: "Delete clips", Profile: core, Flags: destructive | idempotent,
		Description: "Removes clips and leaves gaps.",
	}, clips.Delete),

	commit(spec{
		Name: "clip_ripple_delete", Title: "Delete clips and close the gaps", Profile: cut, Flags: destructive | idempotent,
		Description: "Removes clips and moves later ones earlier, on every track but music. Refuses if that would make clips collide.",
	}, clips.RippleDelete),

	commit(spec{
		Name: "clip_duplicate", Title: "Duplicate a clip", Profile: all,
		Description: "Places a copy with all its treatment, at the track's end unless `at` is given.",
	}, func(e *edit.Edit, in struct {
		clips.ClipArg
		At    *edit.Seconds     `json:"at,omitempty"`
		Track timeline.TrackRef `json:"track,omitempty"`
	}) error {
		return clips.Duplicate(e, in.ClipArg, in.At, in.Track)
	}),
}
