package flow

import (
	"context"

	"caskfilm/flow/edit"
	"caskfilm/flow/projects"
	"caskfilm/mcp/host"
)

var projectTools = []tool{
	act(spec{
		Name: "project_create", Title: "Create a project", Profile: core, Flags: orients,
		Description: "Creates a project with an empty composition, and opens it. By default that is 1920x1080 at 30 fps, 10 s long. " +
			"With `from`, it starts as a copy of another project, with its history; if that has much media of its own, " +
			"the answer is a `job_id`, and you open the copy when it is done.",
	}, func(ctx context.Context, c edit.Call, in struct {
		Name string    `json:"name" max:"100"`
		Path host.Path `json:"path,omitempty" doc:"A folder to make it in, or its own folder if this ends in .caskflow."`
		edit.FormatArg
		Duration *edit.Seconds `json:"duration,omitempty" like:"model.Composition.Duration" doc:"Seconds."`
		From     host.Path     `json:"from,omitempty" doc:"The path of a project to copy."`
	}) (projects.CreateResult, error) {
		asked := projects.New{Name: in.Name, Path: string(in.Path), Format: in.FormatArg, Duration: in.Duration, From: string(in.From)}
		return projects.Create(ctx, c, asked)
	}),

	act(spec{
		Name: "project_open", Title: "Open a project", Profile: core, Flags: idempotent | orients,
		Description: "Opens a project by path or by name, in place of the one that is open.",
	}, func(ctx context.Context, c edit.Call, in struct {
		Path host.Path `json:"path,omitempty"`
		Name string    `json:"name,omitempty"`
	}) (projects.OpenResult, error) {
		return projects.Open(ctx, c, string(in.Path), in.Name)
	}),
}
