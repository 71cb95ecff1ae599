package film

import "caskfilm/film/shots"

var floorplanTools = []tool{
	read(spec{
		Name: "scene_render_plan", Title: "Look at the set from above", Profile: all,
		Description: "A floor plan with props, cameras, fields of view, paths and the line of action. X runs right and Z down.",
	}, shots.RenderPlan),
}
