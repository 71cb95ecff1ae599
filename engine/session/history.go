package session

import (
	"cmp"
	"context"

	"caskfilm/engine/project"
	"caskfilm/engine/store"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
)

// HistoryPage is a page of the undo history.
type HistoryPage struct {
	project.History
	Paging
}

// ListHistory reads a page of it, newest first.
func (c Call[S]) ListHistory(page Page) (HistoryPage, error) {
	const defaultEntries = 50
	open, err := c.Project()
	if err != nil {
		return HistoryPage{}, err
	}
	history, err := open.History(page.Offset, cmp.Or(page.Limit, defaultEntries))
	history.Entries, _ = PageOf(history.Entries, Page{}, lists.Identity)
	paging := Paging{Total: history.Undo + history.Redo}
	if next := page.Offset + len(history.Entries); next < paging.Total {
		paging.NextOffset = next
	}
	return HistoryPage{history, paging}, err
}

// StepArgs says how far to go through the history.
type StepArgs struct {
	Steps    int             `json:"steps,omitempty" min:"1" doc:"Default 1."`
	Revision *store.Revision `json:"revision,omitempty" doc:"Refuse unless the project is still at this revision."`
}

// Stepped names the entries that were undone or redone.
type Stepped struct {
	Undone []store.Entry `json:"undone,omitempty"`
	Redone []store.Entry `json:"redone,omitempty"`
}

// Step takes entries off the undo or the redo stack.
func (c Call[S]) Step(ctx context.Context, stack store.Stack, steps StepArgs) (Change[S], Stepped, error) {
	const maxNamed = 20
	open, err := c.Project()
	if err != nil {
		return Change[S]{}, Stepped{}, err
	}
	outcome, entries, err := open.Step(ctx, stack, cmp.Or(steps.Steps, 1), steps.Revision)
	change := Change[S]{outcome, open.Dir}
	entries = entries[:min(len(entries), maxNamed)]
	if stack == store.UndoStack {
		return change, Stepped{Undone: entries}, err
	}
	return change, Stepped{Redone: entries}, err
}

// Since compares the project with what it was at a revision or a checkpoint.
func (c Call[S]) Since(ctx context.Context, revision *store.Revision, checkpoint id.Checkpoint) (Change[S], error) {
	open, err := c.Project()
	if err != nil {
		return Change[S]{}, err
	}
	if (revision == nil) == (checkpoint == "") {
		return Change[S]{}, fault.Invalid("give either revision or checkpoint_id; history_list and checkpoint_list show them")
	}
	if revision == nil {
		found, err := open.FindCheckpoint(checkpoint)
		if err != nil {
			return Change[S]{}, err
		}
		revision = &found.Revision
	}
	outcome, err := open.Since(ctx, *revision)
	return Change[S]{outcome, open.Dir}, err
}
