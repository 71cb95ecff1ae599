package film

import (
	"context"

	"caskfilm/film/assets"
	"caskfilm/film/edit"
	"caskfilm/library"
	"caskfilm/mcp/host"
)

var interpretTools = []tool{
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
}
