package common

import (
	"context"

	"caskfilm/engine/project"
	"caskfilm/engine/session"
	"caskfilm/engine/store"
	"caskfilm/mcp/host"
)

// The tools behind a person's commands.
const (
	WriteStatus = "write_status"
	TakeLease   = "lease_take"
	Reload      = "project_reload"
	Keep        = "project_keep"
	SetAccess   = "access_set"
)

// Person returns the tools that are a person's alone. Agents are never served them.
func Person[S project.State[S]](b Binding[S]) []host.Tool {
	tools := []host.Tool{
		Declare(b, host.Spec{
			Name: SetAccess, Title: "Let agents in, or shut them out", Kind: host.Act,
		}, func(_ context.Context, c session.Call[S], to session.AgentAccess) (session.AgentAccess, error) {
			return c.SetAccess(to)
		}),

		Declare(b, host.Spec{
			Name: WriteStatus, Title: "Show whether this engine may edit", Kind: host.Read,
		}, func(ctx context.Context, c session.Call[S], _ struct{}) (project.Access, error) {
			return c.LeaseStatus(ctx)
		}),
	}
	if b.Session.Format.Policy == project.Unleased {
		return append(tools,
			choose(b, host.Spec{Name: Reload, Title: "Take the version on disk", Kind: host.Act}, store.OnDisk),
			choose(b, host.Spec{Name: Keep, Title: "Keep the version in memory", Kind: host.Act}, store.InMemory),
		)
	}
	return append(tools, Declare(b, host.Spec{
		Name: TakeLease, Title: "Take editing back", Kind: host.Act,
	}, func(ctx context.Context, c session.Call[S], _ struct{}) (project.Access, error) {
		return c.TakeLease(ctx)
	}))
}

func choose[S project.State[S]](b Binding[S], spec host.Spec, side store.Side) host.Tool {
	return Declare(b, spec, func(ctx context.Context, c session.Call[S], _ struct{}) (project.Choice, error) {
		return c.Choose(ctx, side)
	})
}
