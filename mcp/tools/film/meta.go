package film

import (
	"cmp"
	"context"

	"caskfilm/film/projects"
	"caskfilm/mcp/guidance"
	"caskfilm/mcp/host"
)

type guide struct {
	Topic  guidance.Topic   `json:"topic"`
	Text   string           `json:"text"`
	Topics []guidance.Topic `json:"topics"`
}

var metaTools = []tool{
	read(spec{
		Name: "observe", Title: "Look at the project", Profile: core, Flags: orients,
		Description: "Start here. Tells which copy of the app this is, the open project and its brief (or that none is open), the active " +
			"timeline, the selection, how many of each thing there are, undo depth, whether writes are refused and why, and running jobs.",
	}, withoutArgs(projects.Observe)),

	read(spec{
		Name: "meta_capabilities", Title: "Report what this engine can do", Profile: cut,
		Description: "The app's version, its ffmpeg, usable encoders, export presets, recognisers, providers of generation and limits, and how to get anything that is missing.",
	}, withoutArgs(projects.ReadCapabilities)),

	readHost(spec{
		Name: "meta_guidance", Title: "Read a guide", Profile: core,
		Description: "The overview, or a deep dive on one topic. Read `workflow` before your first film.",
	}, func(_ context.Context, call host.Call, in struct {
		Topic guidance.Topic `json:"topic,omitempty"`
	}) (guide, error) {
		topic := cmp.Or(in.Topic, guidance.Overview)
		text := topic.Text() + call.Host.MissingToolsNote(topic.Text(), call.Caller.Tools)
		return guide{Topic: topic, Text: text, Topics: guidance.Topics()}, nil
	}),
}
