package editor

import (
	"cmp"
	"strings"

	"caskfilm/engine/project"
	"caskfilm/engine/store"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
)

// HistoryPage is a page of the undo history.
type HistoryPage struct {
	project.History
	Paging
}

// ListHistory reads a page of it, newest first.
func (c Call) ListHistory(page Page) (HistoryPage, error) {
	const defaultEntries = 50
	open, err := c.project()
	if err != nil {
		return HistoryPage{}, err
	}
	history, err := open.History(page.Offset, cmp.Or(page.Limit, defaultEntries))
	history.Entries, _ = pageOf(history.Entries, Page{}, itself)
	paging := Paging{Total: history.Undo + history.Redo}
	if next := page.Offset + len(history.Entries); next < paging.Total {
		paging.NextOffset = next
	}
	return HistoryPage{history, paging}, err
}

// Steps says how far to go through the history.
type Steps struct {
	Steps    int             `json:"steps,omitempty" min:"1" doc:"Default 1."`
	Revision *store.Revision `json:"revision,omitempty" doc:"Refuse unless the project is still at this revision."`
}

// Stepped names the entries that were undone or redone, and says what that changed.
type Stepped struct {
	Report
	Undone []store.Entry `json:"undone,omitempty"`
	Redone []store.Entry `json:"redone,omitempty"`
}

// Step takes entries off the undo or the redo stack.
func (c Call) Step(stack store.Stack, steps Steps) (Stepped, error) {
	const mostNamed = 20
	open, err := c.project()
	if err != nil {
		return Stepped{}, err
	}
	outcome, entries, err := open.Step(c.Ctx, stack, cmp.Or(steps.Steps, 1), steps.Revision)
	if err != nil {
		return Stepped{}, err
	}
	var stepped Stepped
	stepped.describe(outcome, open.Dir)
	if entries = entries[:min(len(entries), mostNamed)]; stack == store.UndoStack {
		stepped.Undone = entries
	} else {
		stepped.Redone = entries
	}
	return stepped, nil
}

// Diff is what has changed since a revision.
type Diff struct {
	Since store.Revision `json:"since_revision"`
	Report
}

// DiffSince compares the project with what it was at a revision or a checkpoint.
func (c Call) DiffSince(revision *store.Revision, checkpoint id.Checkpoint) (Diff, error) {
	open, err := c.project()
	if err != nil {
		return Diff{}, err
	}
	if (revision == nil) == (checkpoint == "") {
		return Diff{}, fault.New(fault.InvalidArgument, "give either revision or checkpoint_id; history_list and checkpoint_list show them")
	}
	if revision == nil {
		found, err := open.FindCheckpoint(checkpoint)
		if err != nil {
			return Diff{}, err
		}
		revision = &found.Revision
	}
	outcome, err := open.Since(c.Ctx, *revision)
	if err != nil {
		return Diff{}, err
	}
	diff := Diff{Since: *revision}
	diff.describe(outcome, open.Dir)
	return diff, nil
}

// CheckpointList is a page of checkpoints, newest first.
type CheckpointList struct {
	Checkpoints []store.Checkpoint `json:"checkpoints"`
	Paging
}

// ListCheckpoints reads a page of them.
func (c Call) ListCheckpoints(page Page) (list CheckpointList, err error) {
	open, err := c.project()
	if err != nil {
		return list, err
	}
	all, err := open.Checkpoints()
	list.Checkpoints, list.Paging = pageOf(all, page, itself)
	return list, err
}

// CreateCheckpoint names the project's present state.
func (c Call) CreateCheckpoint(name string) (store.Checkpoint, error) {
	open, err := c.project()
	if err = cmp.Or(err, checkName(name)); err != nil {
		return store.Checkpoint{}, err
	}
	return open.AddCheckpoint(c.Ctx, strings.TrimSpace(name), c.Origin.Who)
}

// RestoreCheckpoint returns the whole project to a checkpoint, as an edit that can be undone.
func (c Call) RestoreCheckpoint(name id.Checkpoint) (report Report, err error) {
	open, err := c.project()
	if err != nil {
		return report, err
	}
	outcome, err := open.Restore(c.Ctx, c.Origin, name)
	if err == nil {
		report.describe(outcome, open.Dir)
	}
	return report, err
}

// Deleted names a checkpoint that is gone.
type Deleted struct {
	ID id.Checkpoint `json:"deleted"`
}

// DeleteCheckpoint forgets a checkpoint.
func (c Call) DeleteCheckpoint(name id.Checkpoint) (Deleted, error) {
	open, err := c.project()
	if err != nil {
		return Deleted{}, err
	}
	return Deleted{name}, open.DeleteCheckpoint(c.Ctx, name)
}
