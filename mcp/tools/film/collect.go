package film

import (
	"caskfilm/film/assets"
	"caskfilm/mcp/host"
)

var collectTools = []tool{
	declare(host.Job, spec{
		Name: "project_collect_media", Title: "Copy all media into the project", Profile: all, Flags: idempotent,
		Description: "Copies every media file into the project's folder and uses the copies, so that the folder can be moved or archived alone. " +
			"The originals stay. Answers with a `job_id`.",
	}, withoutArgs(assets.CollectMedia)),
}
