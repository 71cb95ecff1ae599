package film

import (
	"context"

	"caskfilm/engine/jobs"
	"caskfilm/film/assets"
	"caskfilm/film/boards"
	"caskfilm/film/edit"
	"caskfilm/film/shots"
	"caskfilm/mcp/host"
	"caskfilm/scenes"
)

var assetRenderTools = []tool{
	read(spec{
		Name: "asset_render_frame", Title: "Look at a frame of a media file", Profile: cut,
		Description: "A picture of a file at one source time, upright and in the colours that an export gives it.",
	}, func(ctx context.Context, c edit.Call, in struct {
		assetArg
		Time edit.Seconds `json:"time,omitempty" doc:"Source seconds."`
		zoomArg
		assets.AidsArg
	}) (edit.Picture, error) {
		return assets.RenderFrame(ctx, c, in.ID, in.Time, in.Region, in.PictureArg, in.AidsArg)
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
		edit.ScopesArg
	}) (edit.Picture, error) {
		return assets.RenderSheet(ctx, c, in.AssetsArg, in.SourceRangeArg, in.SheetArg, in.PictureArg, in.ScopesArg)
	}),
}

var canvasRenderTools = []tool{
	read(spec{
		Name: "card_render", Title: "Look at a card", Profile: all,
		Description: "A large picture of a card, over its takes. Those in use are outlined.",
	}, func(ctx context.Context, c edit.Call, in struct {
		cardArg
		edit.PictureArg
	}) (edit.Picture, error) {
		return boards.RenderCard(ctx, c, in.ID, in.PictureArg)
	}),

	read(spec{
		Name: "canvas_render", Title: "Look at the canvas", Profile: all,
		Description: "The canvas, a `region` or a board as a storyboard: pictures, waveforms, text, ids, and an arrow from each reference.",
	}, func(ctx context.Context, c edit.Call, in struct {
		boards.AreaArg
		edit.PictureArg
	}) (edit.Picture, error) {
		return boards.RenderCanvas(ctx, c, in.AreaArg, in.PictureArg)
	}),
}

var shotRenderTools = []tool{
	declare(host.Job, spec{
		Name: "shot_render", Title: "Render a shot to video", Profile: all, Flags: idempotent,
		Description: "Starts a job whose result is an asset, on a shot card. Rendering again updates its clips and card. In a depth pass, near is white.",
	}, func(ctx context.Context, c edit.Call, in struct {
		shots.ShotArg
		Pass scenes.Pass `json:"pass,omitempty"`
	}) (jobs.Status, error) {
		return shots.Render(ctx, c, in.ShotArg, in.Pass)
	}),
}
