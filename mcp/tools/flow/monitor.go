package flow

import (
	"context"

	"caskfilm/flow/edit"
	"caskfilm/flow/monitor"
	"caskfilm/flow/projects"
)

// personTools are those of the monitor page.
var personTools = []tool{
	read(spec{Name: "monitor_status", Flags: orients}, monitor.ReadStatus),
	view(spec{Name: "monitor_composition"}, monitor.ReadComposition),
	view(spec{Name: "monitor_inspect"}, monitor.Inspect),
	view(spec{Name: "monitor_pick"}, monitor.Pick),
	read(spec{Name: "monitor_still"}, monitor.RenderStill),
	read(spec{Name: "monitor_reel"}, monitor.RenderSegment),
	read(spec{Name: "monitor_levels", Title: "Draw a waveform"}, monitor.ReadWaveform),
	act(spec{Name: "selection_set"}, func(_ context.Context, c edit.Call, in projects.SelectionArgs) (projects.Selection, error) {
		return projects.Select(c, in)
	}),
}
