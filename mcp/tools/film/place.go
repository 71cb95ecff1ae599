package film

import (
	"context"

	"caskfilm/film/clips"
	"caskfilm/film/edit"
	"caskfilm/mcp/host"
)

type placeArgs struct {
	clips.PlacementArg
	clips.SyncArg
}

type addArgs struct {
	clips.PlacementArg
	clips.RefitArg
	clips.SyncArg
}

var placeTools = []tool{
	declare(host.Edit, spec{
		Name: "clip_add", Title: "Add a clip", Profile: core,
		Description: "Places media, or the part of it from `in` to `out`, with its picture and sound. Without `at` it goes to the track's end. " +
			"Refuses to overlap another clip.",
	}, func(ctx context.Context, c edit.Call, in addArgs) (edit.Report, error) {
		return clips.Add(ctx, c, in.PlacementArg, in.RefitArg, in.SyncArg)
	}),

	observed(spec{
		Name: "clip_insert", Title: "Insert a clip and push the rest later", Profile: core,
		Description: "Like clip_add, but makes room: whatever lies across `at` is split, and everything after it moves later, on every track but music.",
	}, clips.Insert),

	declare(host.Edit, spec{
		Name: "clip_overwrite", Title: "Lay a clip over what is there", Profile: cut, Flags: destructive,
		Description: "Like clip_add, but replaces whatever is in the way on that track. Nothing moves.",
	}, func(ctx context.Context, c edit.Call, in placeArgs) (edit.Report, error) {
		return clips.Overwrite(ctx, c, in.PlacementArg, in.SyncArg)
	}),
}
