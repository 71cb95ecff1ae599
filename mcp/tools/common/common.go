// Package common declares the tools that every app has, and binds an app's own to its session.
package common

import (
	"context"

	"caskfilm/engine/project"
	"caskfilm/engine/session"
	"caskfilm/internal/app"
	"caskfilm/mcp/host"
)

// Binding is what an app's tools are bound to.
type Binding[S project.State[S]] struct {
	Session *session.Session[S]
	// Types has the schemas of the app's own types.
	Types host.Types
}

// Declare makes a tool of a function. Whatever that writes goes through a commit,
// which checks the lease and labels the undo entry with the tool and its caller.
func Declare[S project.State[S], In, Out any](
	b Binding[S], spec host.Spec, run func(context.Context, session.Call[S], In) (Out, error),
) host.Tool {
	return host.Declare(spec, b.Types, func(ctx context.Context, call host.Call, in In) (Out, error) {
		return run(ctx, session.Call[S]{
			Session:  b.Session,
			Origin:   project.Origin{Label: call.Label, Tool: call.Tool, Who: call.Who},
			Progress: call.Progress,
			Expected: call.Expected,
			Saw:      call.Saw,
		}, in)
	})
}

// InArea puts some tools in an area.
func InArea(area app.Area, tools ...host.Tool) []host.Tool {
	for i := range tools {
		tools[i].Area = area
	}
	return tools
}

// NewHost returns a host for a session's tools, behind the sign-in gate if its app has one.
func NewHost[S project.State[S]](s *session.Session[S], tools []host.Tool, instructions string) *host.Host {
	h := host.New(s.Format.App, tools, instructions, s.Log)
	h.SignedIn = s.Own().SignedIn
	return h
}

// NewEngine returns the engine that serves a session through a host.
func NewEngine[S project.State[S]](s *session.Session[S], h *host.Host, personTools []host.Tool) *host.Engine {
	return &host.Engine{Host: h, PersonTools: personTools, Home: s.Home, Config: s.Config, Busy: s.Busy, Project: s.OpenProjectName}
}
