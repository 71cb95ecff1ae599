package common

import (
	"context"

	"caskfilm/engine/jobs"
	"caskfilm/engine/project"
	"caskfilm/engine/session"
	"caskfilm/internal/app"
	"caskfilm/mcp/host"
	"caskfilm/mcp/profile"
)

type jobArg struct {
	ID jobs.ID `json:"job_id"`
}

type waitArg struct {
	Wait float64 `json:"wait_seconds,omitempty" min:"0" max:"45" doc:"Wait up to this long for it to end."`
}

type jobStatusArgs struct {
	jobArg
	waitArg
}

const jobStatusDescription = "A job's `state` (queued, running, done, failed, cancelled), `progress` from 0 to 1, `seconds_left`, and its `result` or `error`."

// Jobs returns the tools that follow and cancel jobs.
func Jobs[S project.State[S]](b Binding[S]) []host.Tool {
	return InArea(app.History,
		Declare(b, host.Spec{
			Name: "job_list", Title: "List jobs", Kind: host.Read, Profile: profile.All,
			Description: "This engine's exports and other long work, and the user's generations, newest first.",
		}, func(_ context.Context, c session.Call[S], page session.Page) (session.JobList, error) {
			return c.ListJobs(page)
		}),

		Declare(b, host.Spec{
			Name: "job_status", Title: "Check on a job", Kind: host.Read, Profile: profile.Core,
			Description: jobStatusDescription,
		}, func(ctx context.Context, c session.Call[S], in jobStatusArgs) (jobs.Status, error) {
			return c.AwaitJob(ctx, in.ID, in.Wait)
		}),

		Declare(b, host.Spec{
			Name: "job_cancel", Title: "Cancel a job", Kind: host.Act, Profile: profile.Cut,
			Flags: host.Destructive | host.Idempotent | host.OpenWorld,
			Description: "Stops a job and its processes, or cancels it at the provider, and leaves no partial file. A job that has ended stays as it is. " +
				"Paid work that has begun may not stop: it then goes on, is charged, and its result is kept.",
		}, func(ctx context.Context, c session.Call[S], in jobArg) (jobs.Status, error) {
			return c.CancelJob(ctx, in.ID)
		}),
	)
}
