package common

import (
	"context"

	"caskfilm/engine/project"
	"caskfilm/engine/session"
	"caskfilm/mcp/host"
)

// The tools behind a person's commands.
const (
	TakeLease = "lease_take"
	SetAccess = "access_set"
)

// Person returns the acts that are a person's alone. Agents are never served them.
func Person[S project.State[S]](b Binding[S]) []host.Tool {
	return []host.Tool{
		Declare(b, host.Spec{
			Name: TakeLease, Title: "Take editing back", Kind: host.Act,
		}, func(ctx context.Context, c session.Call[S], _ struct{}) (project.Access, error) {
			return c.TakeLease(ctx)
		}),

		Declare(b, host.Spec{
			Name: SetAccess, Title: "Let agents in, or shut them out", Kind: host.Act,
		}, func(_ context.Context, c session.Call[S], to session.AgentAccess) (session.AgentAccess, error) {
			return c.SetAccess(to)
		}),
	}
}
