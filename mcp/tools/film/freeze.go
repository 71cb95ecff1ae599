package film

import "caskfilm/film/speed"

var freezeTools = []tool{
	commit(spec{
		Name: "clip_freeze", Title: "Hold a frame", Profile: all,
		Description: "Inserts a silent clip that holds the frame at a time, and gives its `id`. The clip then goes on from that frame.",
	}, speed.Freeze),
}
