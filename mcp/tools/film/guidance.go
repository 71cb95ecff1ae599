package film

import (
	"cmp"
	"context"

	"caskfilm/mcp/guidance"
	"caskfilm/mcp/host"
)

type guide struct {
	Topic  guidance.Topic   `json:"topic"`
	Text   string           `json:"text"`
	Topics []guidance.Topic `json:"topics"`
}

var guidanceTools = []tool{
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
