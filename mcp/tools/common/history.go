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

type diffArgs struct {
	Revision   *store.Revision `json:"revision,omitempty"`
	Checkpoint id.Checkpoint   `json:"checkpoint_id,omitempty"`
}

type since struct {
	Revision store.Revision `json:"since_revision"`
}

// History returns the tools of undo and redo. Describe makes the app's report of a change.
func History[S project.State[S], Report any](b Binding[S], describe func(session.Change[S]) Report) []host.Tool {
	type stepped = host.Joined[Report, session.Stepped]
	step := func(stack store.Stack) func(context.Context, session.Call[S], session.StepArgs) (stepped, error) {
		return func(ctx context.Context, c session.Call[S], in session.StepArgs) (stepped, error) {
			change, entries, err := c.Step(ctx, stack, in)
			if err != nil {
				return stepped{}, err
			}
			return stepped{First: describe(change), Second: entries}, nil
		}
	}
	return InArea(app.History,
		Declare(b, host.Spec{
			Name: "history_list", Title: "List the changes", Kind: host.Read, Profile: profile.Cut,
			Description: "The undo history, newest first: each change's label, tool, who made it and when. Those marked `undone` can be redone.",
		}, func(_ context.Context, c session.Call[S], page session.Page) (session.HistoryPage, error) {
			return c.ListHistory(page)
		}),

		Declare(b, host.Spec{
			Name: "history_diff", Title: "Show what changed", Kind: host.Read, Profile: profile.All,
			Description: "What was added, changed, removed and shifted between a revision or a checkpoint and now.",
		}, func(ctx context.Context, c session.Call[S], in diffArgs) (diff host.Joined[since, Report], err error) {
			change, err := c.Since(ctx, in.Revision, in.Checkpoint)
			if err != nil {
				return diff, err
			}
			diff.First.Revision = project.BaseOf(change.Before).Revision
			diff.Second = describe(change)
			return diff, nil
		}),

		Declare(b, host.Spec{
			Name: "history_undo", Title: "Undo", Kind: host.Act, Profile: profile.Core, Flags: host.Destructive,
			Description: "Takes back the latest changes and names them. The history is shared by everyone: pass the `revision` of your last " +
				"answer to be sure that you undo only your own.",
		}, step(store.UndoStack)),

		Declare(b, host.Spec{
			Name: "history_redo", Title: "Redo", Kind: host.Act, Profile: profile.Core,
			Description: "Makes undone changes again. A new edit ends the chance to.",
		}, step(store.RedoStack)),
	)
}
