package film

import (
	"context"

	"caskfilm/common/previews"
	"caskfilm/film/edit"
	"caskfilm/film/projects"
)

// personTools are the reads of the monitor page.
var personTools = []tool{
	read(spec{Name: "monitor_film"}, projects.ReadMonitorTimeline),
	read(spec{Name: "monitor_cards"}, withoutArgs(projects.ReadCardMap)),
	read(spec{Name: "monitor_reel"}, projects.RenderSegment),
	read(spec{Name: "monitor_levels"}, func(ctx context.Context, c edit.Call, in assetArg) (previews.Blob, error) {
		return projects.ReadWaveform(ctx, c, in.ID)
	}),
	read(spec{Name: "monitor_thumbnails"}, func(ctx context.Context, c edit.Call, in struct {
		Frames []edit.AssetFrame `json:"frames"`
	}) (edit.Picture, error) {
		return projects.RenderThumbnails(ctx, c, in.Frames)
	}),
}
