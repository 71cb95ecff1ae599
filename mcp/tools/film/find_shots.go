package film

import "caskfilm/film/assets"

var findShotsTools = []tool{
	read(spec{
		Name: "asset_find_shots", Title: "Find shots and faces", Profile: all,
		Description: "The shots of a video, each with the `in` and `out` that clip_add takes. " +
			"Finds hard cuts to the frame; dissolves and flashes are not cuts." + mayAnswerWithJob,
	}, assets.FindShots),
}
