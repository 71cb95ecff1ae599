package film

import (
	"context"

	"caskfilm/engine/session"
	"caskfilm/film/assets"
	"caskfilm/film/edit"
	"caskfilm/film/projects"
	"caskfilm/film/timelines"
	"caskfilm/mcp/host"
)

type newProjectArg struct {
	Name string    `json:"name" max:"100"`
	Path host.Path `json:"path,omitempty" doc:"A folder to make it in, or its own folder if this ends in .cask."`
}

var projectTools = []tool{
	read(spec{
		Name: "project_get", Title: "Read the project's brief and settings", Profile: all, Flags: orients,
		Description: "The open project's name, path, size on disk and brief.",
	}, withoutArgs(projects.Describe)),

	read(spec{
		Name: "project_check", Title: "Check the project for problems", Profile: core,
		Description: "Call this before exporting. Finds offline and changed media, gaps, flash frames, clips that are enlarged or out of sync, " +
			"titles that cannot be read, music that lies past the end, and a length other than `target_duration`. Each finding names the tool that mends it.",
	}, func(ctx context.Context, c edit.Call, in struct {
		Target *edit.Seconds `json:"target_duration,omitempty" doc:"Seconds."`
		edit.TimelineArg
		session.Page
	}) (projects.CheckResult, error) {
		return projects.Check(c, in.TimelineArg, in.Target, in.Page)
	}),

	act(spec{
		Name: "project_create", Title: "Create a project", Profile: core, Flags: orients,
		Description: "Creates a project with one timeline and tracks V1 and A1, and opens it. Leave the format out and the first video " +
			"placed sets it, which also gives the fastest exports.",
	}, func(ctx context.Context, c edit.Call, in struct {
		newProjectArg
		timelines.FormatArg
	}) (projects.OpenResult, error) {
		return projects.Create(ctx, c, in.Name, string(in.Path), in.FormatArg)
	}),

	act(spec{
		Name: "project_open", Title: "Open a project", Profile: core, Flags: idempotent | orients,
		Description: "Opens a project by path or by name, in place of the one that is open. If it is being edited elsewhere it opens " +
			"read-only, and the answer says so.",
	}, func(ctx context.Context, c edit.Call, in struct {
		Path host.Path `json:"path,omitempty"`
		Name string    `json:"name,omitempty"`
	}) (projects.OpenResult, error) {
		return projects.Open(ctx, c, string(in.Path), in.Name)
	}),

	commit(spec{
		Name: "project_rename", Title: "Rename the project", Profile: all, Flags: idempotent,
		Description: "Changes the name that lists and pins use. The folder keeps its path.",
	}, func(e *edit.Edit, in struct {
		Name string `json:"name" max:"100"`
	}) error {
		return projects.Rename(e, in.Name)
	}),

	act(spec{
		Name: "project_duplicate", Title: "Save a copy of the project", Profile: all,
		Description: "Saves a copy under a new name, with its history and checkpoints, beside the original unless `path` is given. " +
			"The original stays open. Works on a read-only project too. With much media of its own, the answer has a `job_id`.",
	}, func(ctx context.Context, c edit.Call, in newProjectArg) (projects.DuplicateResult, error) {
		return projects.Duplicate(ctx, c, in.Name, string(in.Path))
	}),

	commit(spec{
		Name: "project_set_brief", Title: "Write the project's brief", Profile: all, Flags: idempotent,
		Description: "Replaces the standing notes on audience, style and decisions that whoever edits next sees in observe.",
	}, func(e *edit.Edit, in struct {
		Brief string `json:"brief" like:"project.Info.Brief"`
	}) error {
		return projects.SetBrief(e, in.Brief)
	}),

	declare(host.Job, spec{
		Name: "project_collect_media", Title: "Copy all media into the project", Profile: all, Flags: idempotent,
		Description: "Copies every media file into the project's folder and uses the copies, so that the folder can be moved or archived alone. " +
			"The originals stay. Answers with a `job_id`.",
	}, withoutArgs(assets.CollectMedia)),

	read(spec{
		Name: "selection_get", Title: "Read the selection", Profile: all,
		Description: "The selected clips and cards, and the playhead: what a person means by \"this clip\" and \"here\". They are in `timeline_id`, which need not be the active one.",
	}, withoutArgs(projects.ReadSelection)),

	act(spec{
		Name: "selection_set", Title: "Select things and move the playhead", Profile: all, Flags: idempotent,
		Description: "Replaces the selection, moves the playhead, or both. This is outside the undo history, and works on a read-only project.",
	}, projects.Select),
}
