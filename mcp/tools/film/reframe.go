package film

import "caskfilm/film/timelines"

var reframeTools = []tool{
	observed(spec{
		Name: "timeline_reframe", Title: "Make a version in another shape", Profile: cut,
		Description: "Copies the film, or a range of it, into a new timeline such as 9:16, and gives its `id`. Crops follow the subject, or keep a clip's focus. " +
			"Titles and captions are laid out again, logos keep their corners, and side by side becomes stacked." + mayAnswerWithJob,
	}, timelines.Reframe),
}
