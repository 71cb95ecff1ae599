package film

import "caskfilm/film/boards"

var assembleTools = []tool{
	observed(spec{
		Name: "board_to_timeline", Title: "Turn a board into a cut", Profile: all,
		Description: "Lays a board's cards out in slot order, with their narration, on the active timeline if it is empty and otherwise on a new one, whose `id` it gives. " +
			"A card with no picture yet becomes a timed slate, which is filled when it gets one.",
	}, boards.ToTimeline),
}
