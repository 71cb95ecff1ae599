package film

import "caskfilm/film/projects"

var capabilitiesTools = []tool{
	read(spec{
		Name: "meta_capabilities", Title: "Report what this engine can do", Profile: cut,
		Description: "The app's version, its ffmpeg, usable encoders, export presets, recognisers, providers of generation and limits, and how to get anything that is missing.",
	}, withoutArgs(projects.ReadCapabilities)),
}
