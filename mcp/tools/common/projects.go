package common

import (
	"context"

	"caskfilm/engine/project"
	"caskfilm/engine/session"
	"caskfilm/internal/app"
	"caskfilm/mcp/host"
	"caskfilm/mcp/profile"
)

// Projects returns the tools that need nothing of what is in a project.
func Projects[S project.State[S]](b Binding[S]) []host.Tool {
	return InArea(app.Project,
		Declare(b, host.Spec{
			Name: "project_list", Title: "List projects", Kind: host.Read, Profile: profile.Core,
			Description: "Recently opened projects and those in the projects folder, with their paths.",
		}, func(_ context.Context, c session.Call[S], page session.Page) (session.ProjectList, error) {
			return c.ListProjects(page)
		}),

		Declare(b, host.Spec{
			Name: "project_close", Title: "Close the project", Kind: host.Act, Profile: profile.All, Flags: host.Idempotent,
			Description: "Closes the project and lets others edit it. Every edit is already saved, and running exports go on.",
		}, func(_ context.Context, c session.Call[S], _ struct{}) (session.Closed, error) {
			return c.CloseProject()
		}),

		Declare(b, host.Spec{
			Name: "lease_status", Title: "Show who may edit", Kind: host.Read, Profile: profile.All,
			Description: "Only one copy of the app may edit a project. Tells whether this one may, which machine holds the lease and since when, " +
				"how many seconds of silence would free it, and the command that a person runs to take editing back.",
		}, func(ctx context.Context, c session.Call[S], _ struct{}) (project.Access, error) {
			return c.LeaseStatus(ctx)
		}),

		host.Declare(host.Spec{
			Name: "meta_activity", Title: "Show clients and recent calls", Kind: host.Read, Profile: profile.All,
			Description: "Which clients are attached to this copy of the app, and the latest calls with their outcomes, newest first.",
		}, host.Types{}, func(_ context.Context, call host.Call, _ struct{}) (host.Recent, error) {
			return call.Host.Activity.Recent(), nil
		}),
	)
}
