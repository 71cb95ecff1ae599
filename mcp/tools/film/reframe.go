package film

import "caskfilm/film/timelines"

var reframeTools = []tool{
	observed(spec{
		Name: "timeline_reframe", Title: "Make a version in another shape", Profile: cut,
		Description: "Makes a timeline such as 9:16 of the film or a range, and gives its `id`. It follows every later edit of the original, and keeps its own framing and styles. Crops follow the subject, or keep a clip's focus. " +
			"Titles and captions are laid out again, logos keep their corners, and side by side becomes stacked." + mayAnswerWithJob,
	}, timelines.Reframe),
}
