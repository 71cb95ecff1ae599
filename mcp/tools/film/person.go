package film

import (
	"context"

	"caskfilm/film/edit"
	"caskfilm/film/projects"
	"caskfilm/mcp/host"
	"caskfilm/mcp/tools/common"
)

// personTools are the reads of the monitor page.
var personTools = []tool{
	read(spec{Name: "monitor_film"}, projects.ReadMonitorTimeline),
	read(spec{Name: "monitor_cards"}, withoutArgs(projects.ReadCardMap)),
	read(spec{Name: "monitor_reel"}, projects.RenderSegment),
	read(spec{Name: "monitor_levels"}, func(ctx context.Context, c edit.Call, in assetArg) (projects.Blob, error) {
		return projects.ReadWaveform(ctx, c, in.ID)
	}),
	read(spec{Name: "monitor_thumbnails"}, func(ctx context.Context, c edit.Call, in struct {
		Frames []edit.AssetFrame `json:"frames"`
	}) (edit.Picture, error) {
		return projects.RenderThumbnails(ctx, c, in.Frames)
	}),
}

// ForPerson returns the tools that agents are never served.
func ForPerson(e *edit.Editor) []host.Tool {
	tools := common.Person(bindingOf(e))
	for _, bind := range personTools {
		tools = append(tools, bind(e))
	}
	return tools
}
