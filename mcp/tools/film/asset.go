package film

import (
	"context"

	"caskfilm/engine/session"
	"caskfilm/film/assets"
	"caskfilm/film/boards"
	"caskfilm/film/edit"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/mcp/host"
)

type assetArg struct {
	ID id.Asset `json:"asset_id"`
}

var assetTools = []tool{
	read(spec{
		Name: "asset_get", Title: "Inspect a media file", Profile: cut,
		Description: "A file's path, true `duration`, displayed `width` and `height`, rate, colour, streams, start timecode, capture time and where it came from.",
	}, func(ctx context.Context, c edit.Call, in assetArg) (assets.Detail, error) {
		return assets.Describe(c, in.ID)
	}),

	read(spec{
		Name: "asset_list_uses", Title: "Show where a media file is used", Profile: all,
		Description: "The clips that play a file, in order of time, and the cards and props that have it.",
	}, func(ctx context.Context, c edit.Call, in struct {
		assetArg
		session.Page
	}) (assets.Uses, error) {
		return assets.ListUses(c, in.ID, in.Page)
	}),

	read(spec{
		Name: "asset_render_frame", Title: "Look at a frame of a media file", Profile: cut,
		Description: "A picture of a file at one source time, upright and in the colours that an export gives it.",
	}, func(ctx context.Context, c edit.Call, in struct {
		assetArg
		Time edit.Seconds `json:"time,omitempty" doc:"Source seconds."`
		zoomArg
	}) (edit.Picture, error) {
		return assets.RenderFrame(ctx, c, in.ID, in.Time, in.Region, in.PictureArg)
	}),

	read(spec{
		Name: "asset_render_sheet", Title: "Look through a media file", Profile: core,
		Description: "A contact sheet of up to twelve frames across a file or a part of it, captioned with source times. " +
			"With `asset_ids`, one frame each of up to twelve files. Look before you cut.",
	}, func(ctx context.Context, c edit.Call, in struct {
		edit.AssetsArg
		edit.SourceRangeArg
		edit.SheetArg
		edit.PictureArg
	}) (edit.Picture, error) {
		return assets.RenderSheet(ctx, c, in.AssetsArg, in.SourceRangeArg, in.SheetArg, in.PictureArg)
	}),

	commit(spec{
		Name: "asset_label", Title: "Name and tag a media file", Profile: all, Flags: idempotent,
		Description: "Sets a file's name in the library, its tags or its note, for library_search and for whoever edits next. The file itself does not change.",
	}, func(e *edit.Edit, in struct {
		edit.AssetsArg
		assets.LabelArgs
	}) error {
		return assets.Label(e, in.AssetsArg, in.LabelArgs)
	}),

	declare(host.Edit, spec{
		Name: "asset_interpret", Title: "Correct how a media file is read", Profile: all, Flags: idempotent,
		Description: "For a file that is sideways, squeezed, combed, in wrong colours, or has its voice on one side or in another stream. " +
			"Corrections add to earlier ones and apply to all its clips. asset_get shows how it is read now.",
	}, func(ctx context.Context, c edit.Call, in struct {
		edit.AssetsArg
		library.Interpretation
		Reset bool `json:"reset,omitempty" doc:"Drop the earlier corrections."`
	}) (edit.Report, error) {
		return assets.Interpret(ctx, c, in.AssetsArg, in.Interpretation, in.Reset)
	}),

	declare(host.Edit, spec{
		Name: "asset_relink", Title: "Find moved media", Profile: cut, Flags: idempotent,
		Description: "Given a folder, finds every offline file anywhere under it by its contents, even if renamed. " +
			"Given `asset_id` and a file, points that asset at it.",
	}, func(ctx context.Context, c edit.Call, in struct {
		Path    host.Path `json:"path"`
		ID      id.Asset  `json:"asset_id,omitempty"`
		Replace bool      `json:"replace,omitempty" doc:"Accept a file with other contents, such as a better copy."`
	}) (edit.Report, error) {
		return assets.Relink(ctx, c, in.ID, string(in.Path), in.Replace)
	}),

	commit(spec{
		Name: "asset_remove", Title: "Remove media from the project", Profile: all, Flags: destructive | idempotent,
		Description: "Takes media out of the library. Refuses while a clip or a card has it, and never deletes the file.",
	}, assets.Remove),

	commit(spec{
		Name: "asset_place_on_canvas", Title: "Put media on the canvas", Profile: all,
		Description: "Gives each file a card, in free space or in a board.",
	}, func(e *edit.Edit, in struct {
		edit.AssetsArg
		boards.TargetBoardArg
	}) error {
		return boards.PlaceOnCanvas(e, in.AssetsArg, in.TargetBoardArg)
	}),

	declare(host.Edit, spec{
		Name: "asset_save_frame", Title: "Save a frame as a still", Profile: all,
		Description: "Saves a frame of a file, or of the film, at full size in the project's folder, and gives the new still's `id`.",
	}, func(ctx context.Context, c edit.Call, in struct {
		assets.SaveFrameArgs
		Name string `json:"name,omitempty"`
	}) (edit.Report, error) {
		return assets.SaveFrame(ctx, c, in.SaveFrameArgs, in.Name)
	}),
}
