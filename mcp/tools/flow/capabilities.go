package flow

import (
	"context"

	"caskfilm/flow/edit"
	"caskfilm/flow/projects"
	"caskfilm/mcp/host"
)

var capabilitiesTools = []tool{
	read(spec{
		Name: "meta_capabilities", Title: "Report what this engine can do", Profile: core, Flags: orients | host.Ungated,
		Description: "Start here. Tells whether a person is `signed_in`, which project is open and its brief, whether writes are refused and why, " +
			"how many nodes there are, undo depth and running jobs. When the person says \"this one\" or \"here\", ask again: `selection` has the " +
			"nodes that they have clicked in `caskflow watch`, and its playhead. Then come the version, encoders, export presets, providers of " +
			"generation and limits, and how to get anything that is `missing`.",
	}, func(ctx context.Context, c edit.Call, _ struct{}) (projects.Capabilities, error) {
		return projects.ReadCapabilities(ctx, c)
	}),
}
