package film

import "caskfilm/film/projects"

var observeTools = []tool{
	read(spec{
		Name: "observe", Title: "Look at the project", Profile: core, Flags: orients,
		Description: "Start here. Tells which copy of the app this is, the open project and its brief (or that none is open), the active " +
			"timeline, the selection, how many of each thing there are, undo depth, whether writes are refused and why, and running jobs.",
	}, withoutArgs(projects.Observe)),
}
