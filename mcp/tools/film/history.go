package film

import (
	"caskfilm/engine/store"
	"caskfilm/internal/editor"
	"caskfilm/internal/id"
	"caskfilm/mcp/host"
)

type checkpoint struct {
	ID id.Checkpoint `json:"checkpoint_id"`
}

var historyTools = []tool{
	read(spec{
		Name: "history_list", Title: "List the changes", Profile: cut,
		Does: "The undo history, newest first: each change's label, tool, who made it and when. Those marked `undone` can be redone.",
	}, editor.Call.ListHistory),

	read(spec{
		Name: "history_diff", Title: "Show what changed", Profile: all,
		Does: "What was added, changed, removed and shifted between a revision or a checkpoint and now.",
	}, func(c editor.Call, in struct {
		Revision   *store.Revision `json:"revision,omitempty"`
		Checkpoint id.Checkpoint   `json:"checkpoint_id,omitempty"`
	}) (editor.Diff, error) {
		return c.DiffSince(in.Revision, in.Checkpoint)
	}),

	act(spec{
		Name: "history_undo", Title: "Undo", Profile: core, Flags: destructive,
		Does: "Takes back the latest changes and names them. The history is shared by everyone: pass the `revision` of your last " +
			"answer to be sure that you undo only your own.",
	}, func(c editor.Call, in editor.Steps) (editor.Stepped, error) { return c.Step(store.UndoStack, in) }),

	act(spec{
		Name: "history_redo", Title: "Redo", Profile: core,
		Does: "Makes undone changes again. A new edit ends the chance to.",
	}, func(c editor.Call, in editor.Steps) (editor.Stepped, error) { return c.Step(store.RedoStack, in) }),

	read(spec{
		Name: "checkpoint_list", Title: "List checkpoints", Profile: cut,
		Does: "The project's checkpoints, newest first.",
	}, editor.Call.ListCheckpoints),

	act(spec{
		Name: "checkpoint_create", Title: "Take a checkpoint", Profile: cut,
		Does: "Names the present state of the whole project, to compare with or return to. It costs nothing, and undo never removes it.",
	}, func(c editor.Call, in struct {
		Name string `json:"name"`
	}) (store.Checkpoint, error) {
		return c.CreateCheckpoint(in.Name)
	}),

	declare(host.Edit, spec{
		Name: "checkpoint_restore", Title: "Restore a checkpoint", Profile: cut, Flags: destructive | idempotent,
		Does: "Returns the whole project to a checkpoint. This is one edit, so history_undo brings the present state back.",
	}, func(c editor.Call, in checkpoint) (editor.Report, error) { return c.RestoreCheckpoint(in.ID) }),

	act(spec{
		Name: "checkpoint_delete", Title: "Delete a checkpoint", Profile: all, Flags: destructive | idempotent,
		Does: "Forgets a checkpoint. The project itself does not change. This cannot be undone.",
	}, func(c editor.Call, in checkpoint) (editor.Deleted, error) { return c.DeleteCheckpoint(in.ID) }),
}
