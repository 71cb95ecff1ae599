package film

import "caskfilm/film/projects"

var selectionTools = []tool{
	read(spec{
		Name: "selection_get", Title: "Read the selection", Profile: all,
		Description: "The selected clips and cards, and the playhead: what a person means by \"this clip\" and \"here\". They are in `timeline_id`, which need not be the active one.",
	}, withoutArgs(projects.ReadSelection)),

	act(spec{
		Name: "selection_set", Title: "Select things and move the playhead", Profile: all, Flags: idempotent,
		Description: "Replaces the selection, moves the playhead, or both. This is outside the undo history, and works on a read-only project.",
	}, projects.Select),
}
