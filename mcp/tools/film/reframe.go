package film

import "caskfilm/film/timelines"

var reframeTools = []tool{
	commit(spec{
		Name: "timeline_reframe", Title: "Make a version in another shape", Profile: cut,
		Description: "Copies the film, or a range of it, into a new timeline such as 9:16, and gives its `id`. Footage is cropped about each clip's focus " +
			"(clip_set_fit) or shown whole over a blurred fill. Titles and captions are laid out again, logos keep their corners, and side by side becomes stacked.",
	}, timelines.Reframe),
}
