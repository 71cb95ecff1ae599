// Package flowapp names Flow. It is apart from package flow so that the bridge links none of the editor.
package flowapp

import "caskfilm/internal/app"

// The areas of Flow's own tools.
const (
	Composition app.Area = "composition"
	Nodes       app.Area = "nodes"
	Animation   app.Area = "animation"
	Camera      app.Area = "camera"
	Library     app.Area = "library"
	Audio       app.Area = "audio"
	Generation  app.Area = "generation"
	Export      app.Area = "export"
)

// App is Flow.
var App = app.App{
	Title:       "Cask Flow",
	Program:     "caskflow",
	Server:      "cask-motion",
	Name:        "flow",
	Description: "a motion graphics editor",
	Extension:   ".caskflow",
	Example:     "Launch.caskflow",
	FileID:      0x466c6f77, // "Flow" in ASCII
	Areas:       []app.Area{app.Project, app.History, Composition, Nodes, Animation, Camera, Library, Audio, Generation, Export},
	FirstCall:   "meta_capabilities",
	WriteGuard:  "unchanged on disk",
	Remedies:    Remedies,
	NeedsSignIn: true,

	MonitorReads: []string{
		"monitor_status", "monitor_composition", "monitor_inspect", "monitor_pick", "monitor_still", "monitor_reel", "monitor_levels",
		"profile_get",
	},
	MonitorActs: []string{"selection_set", "project_reload", "project_keep", "sign_in", "sign_out"},
}
