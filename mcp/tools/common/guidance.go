package common

import (
	"cmp"
	"context"
	"reflect"

	"caskfilm/internal/app"
	"caskfilm/mcp/guidance"
	"caskfilm/mcp/host"
	"caskfilm/mcp/profile"
)

type topicArg struct {
	Topic guidance.Topic `json:"topic,omitempty"`
}

type guide struct {
	Topic  guidance.Topic   `json:"topic"`
	Text   string           `json:"text"`
	Topics []guidance.Topic `json:"topics"`
}

// Guidance returns the tool that serves an app's guides.
func Guidance(guides guidance.Guides) host.Tool {
	types := host.Types{Schemas: map[reflect.Type]host.Schema{reflect.TypeFor[guidance.Topic](): host.Enum(guides.Topics())}}
	return host.Declare(host.Spec{
		Name: "meta_guidance", Title: "Read a guide", Kind: host.Read, Area: app.Project, Profile: profile.Core, Flags: host.Ungated,
		Description: "The overview, or a deep dive on one topic. Read `workflow` before your first film.",
	}, types, func(_ context.Context, call host.Call, in topicArg) (guide, error) {
		topic := cmp.Or(in.Topic, guidance.Overview)
		text := guides.Text(topic)
		return guide{Topic: topic, Text: text + call.Host.MissingToolsNote(text, call.Caller.Tools), Topics: guides.Topics()}, nil
	})
}
