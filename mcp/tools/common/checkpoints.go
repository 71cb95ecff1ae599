package common

import (
	"context"

	"caskfilm/engine/project"
	"caskfilm/engine/session"
	"caskfilm/engine/store"
	"caskfilm/internal/app"
	"caskfilm/internal/id"
	"caskfilm/mcp/host"
	"caskfilm/mcp/profile"
)

type checkpointArg struct {
	ID id.Checkpoint `json:"checkpoint_id"`
}

type nameArg struct {
	Name string `json:"name"`
}

// Checkpoints returns the tools of checkpoints. Describe makes the app's report of a change.
func Checkpoints[S project.State[S], Report any](b Binding[S], describe func(session.Change[S]) Report) []host.Tool {
	return InArea(app.History,
		Declare(b, host.Spec{
			Name: "checkpoint_list", Title: "List checkpoints", Kind: host.Read, Profile: profile.Cut,
			Description: "The project's checkpoints, newest first.",
		}, func(_ context.Context, c session.Call[S], page session.Page) (session.CheckpointList, error) {
			return c.ListCheckpoints(page)
		}),

		Declare(b, host.Spec{
			Name: "checkpoint_create", Title: "Take a checkpoint", Kind: host.Act, Profile: profile.Cut,
			Description: "Names the present state of the whole project, to compare with or return to. It costs nothing, and undo never removes it.",
		}, func(ctx context.Context, c session.Call[S], in nameArg) (store.Checkpoint, error) {
			return c.CreateCheckpoint(ctx, in.Name)
		}),

		Declare(b, host.Spec{
			Name: "checkpoint_restore", Title: "Restore a checkpoint", Kind: host.Edit, Profile: profile.Cut,
			Flags:       host.Destructive | host.Idempotent,
			Description: "Returns the whole project to a checkpoint. This is one edit, so history_undo brings the present state back.",
		}, func(ctx context.Context, c session.Call[S], in checkpointArg) (report Report, err error) {
			change, err := c.RestoreCheckpoint(ctx, in.ID)
			if err != nil {
				return report, err
			}
			return describe(change), nil
		}),

		Declare(b, host.Spec{
			Name: "checkpoint_delete", Title: "Delete a checkpoint", Kind: host.Act, Profile: profile.All,
			Flags:       host.Destructive | host.Idempotent,
			Description: "Forgets a checkpoint. The project itself does not change. This cannot be undone.",
		}, func(ctx context.Context, c session.Call[S], in checkpointArg) (session.Deleted, error) {
			return c.DeleteCheckpoint(ctx, in.ID)
		}),
	)
}
