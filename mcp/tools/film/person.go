package film

import (
	"caskfilm/internal/editor"
	"caskfilm/mcp/host"
	"caskfilm/mcp/tools/common"
)

// personTools are the reads of the monitor page.
var personTools = []tool{
	read(spec{Name: "monitor_film"}, editor.WatchFilm),
	read(spec{Name: "monitor_cards"}, bare(editor.WatchCards)),
	read(spec{Name: "monitor_reel"}, editor.RenderReel),
	read(spec{Name: "monitor_levels"}, func(c editor.Call, in oneAsset) (editor.Bytes, error) { return editor.ReadWave(c, in.ID) }),
	read(spec{Name: "monitor_thumbnails"}, func(c editor.Call, in struct {
		Frames []editor.Shown `json:"frames"`
	}) (editor.Picture, error) {
		return editor.RenderThumbnails(c, in.Frames)
	}),
}

// ForPerson returns the tools that agents are never served.
func ForPerson(e *editor.Editor) []host.Tool {
	tools := common.Person(bindingOf(e))
	for _, bind := range personTools {
		tools = append(tools, bind(e))
	}
	return tools
}
