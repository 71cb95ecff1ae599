// Package filmapp names Film. It is apart from package film so that the bridge links none of the editor.
package filmapp

import "caskfilm/internal/app"

// The areas of Film's own tools.
const (
	Library    app.Area = "library"
	Timeline   app.Area = "timeline"
	Clips      app.Area = "clips"
	Effects    app.Area = "effects"
	Captions   app.Area = "captions"
	Canvas     app.Area = "canvas"
	Generation app.Area = "generation"
	Scenes     app.Area = "scenes"
	Export     app.Area = "export"
)

// App is Film.
var App = app.App{
	Title:       "Cask Studio",
	Program:     "caskfilm",
	Server:      "cask-studio",
	Name:        "film",
	Original:    true,
	Description: "a film editor",
	Extension:   ".cask",
	Example:     "Film.cask",
	FileID:      0x4361736b, // "Cask" in ASCII
	Areas:       []app.Area{app.Project, app.History, Library, Timeline, Clips, Effects, Captions, Canvas, Generation, Scenes, Export},

	HasCutProfile: true,
	FirstCall:     "observe",
	WriteGuard:    "lease",
	Remedies:      Remedies,
	OpenAtFirst:   true,

	MonitorReads: []string{
		"observe", "lease_status", "timeline_render_frame", "canvas_render",
		"monitor_film", "monitor_cards", "monitor_reel", "monitor_thumbnails", "monitor_levels",
	},
	MonitorActs: []string{"selection_set", "lease_take"},
}
