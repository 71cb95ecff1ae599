package edit

import (
	"caskfilm/film"
	"caskfilm/internal/cache"
	"caskfilm/internal/home"
	"caskfilm/internal/id"
)

// Selection is what a person or an agent is pointing at.
type Selection struct {
	ClipIDs  []id.Clip `json:"clip_ids"`
	CardIDs  []id.Card `json:"card_ids,omitempty"`
	Playhead Seconds   `json:"playhead"`
	// Timeline has the clips and the playhead. An answer names it if there are several, and the UI state if it is not the active one.
	Timeline id.Timeline `json:"timeline_id,omitempty"`
}

// UIState is a user's own state for a project. It is kept outside the project, so that a read-only copy has it too.
type UIState struct {
	Selection
	Active id.Timeline `json:"active_timeline,omitempty"`
}

// UIState returns the file of a project's UI state.
func (c Call) UIState(open *film.Project) home.Document[UIState] {
	// The identity comes from the file, so it is hashed rather than trusted as a name.
	return home.Document[UIState]{Path: c.Home.Path("desks", string(cache.KeyOf(open.Identity))+".json")}
}
