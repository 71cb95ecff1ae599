package film

import (
	"context"

	"caskfilm/film/edit"
	"caskfilm/film/projects"
)

var duplicateTools = []tool{
	act(spec{
		Name: "project_duplicate", Title: "Save a copy of the project", Profile: all,
		Description: "Saves a copy under a new name, with its history and checkpoints, beside the original unless `path` is given. " +
			"The original stays open. Works on a read-only project too. With much media of its own, the answer has a `job_id`.",
	}, func(ctx context.Context, c edit.Call, in newProjectArg) (projects.DuplicateResult, error) {
		return projects.Duplicate(ctx, c, in.Name, string(in.Path))
	}),
}
