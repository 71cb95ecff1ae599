package film

import (
	"context"

	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/film/projects"
)

var checkTools = []tool{
	read(spec{
		Name: "project_check", Title: "Check the project for problems", Profile: core,
		Description: "Call this before exporting. Finds offline and changed media, gaps, flash frames, clips that are enlarged or out of sync, " +
			"black bars, faces that are cut off or covered, titles that cannot be read, music that lies past the end, and a length other than `target_duration`. Each finding names the tool that mends it.",
	}, func(ctx context.Context, c edit.Call, in struct {
		Target *edit.Seconds `json:"target_duration,omitempty" doc:"Seconds."`
		edit.TimelineArg
		session.Page
	}) (projects.CheckResult, error) {
		return projects.Check(ctx, c, in.TimelineArg, in.Target, in.Page)
	}),
}
