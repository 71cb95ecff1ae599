package film

import (
	"context"

	"caskfilm/film/edit"
	"caskfilm/film/projects"
	"caskfilm/film/timelines"
	"caskfilm/mcp/host"
)

var projectTools = []tool{
	read(spec{
		Name: "project_get", Title: "Read the project's brief and settings", Profile: all, Flags: orients,
		Description: "The open project's name, path, size on disk and brief.",
	}, withoutArgs(projects.Describe)),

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

	commit(spec{
		Name: "project_set_brief", Title: "Write the project's brief", Profile: all, Flags: idempotent,
		Description: "Replaces the standing notes on audience, style and decisions that whoever edits next sees in observe.",
	}, func(e *edit.Edit, in struct {
		Brief string `json:"brief" like:"project.Info.Brief"`
	}) error {
		return projects.SetBrief(e, in.Brief)
	}),
}
