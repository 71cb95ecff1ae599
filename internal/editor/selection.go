package editor

import (
	"slices"

	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/home"
	"caskfilm/internal/id"
	"caskfilm/internal/mediatime"
	"caskfilm/internal/project"
	"caskfilm/timeline"
)

// Selection is what a person or an agent is pointing at.
type Selection struct {
	ClipIDs  []id.Clip `json:"clip_ids"`
	Playhead Seconds   `json:"playhead"`
}

// desk is a user's own state for a project. It is kept outside the project, so that a read-only copy has it too.
type desk struct {
	Selection
	Active id.Timeline `json:"active_timeline,omitempty"`
}

func (e *Editor) desk(open *project.Project) home.Document[desk] {
	// The identity comes from the file, so it is hashed rather than trusted as a name.
	return home.Document[desk]{Path: e.Home.Path("desks", string(cache.KeyOf(open.Identity))+".json")}
}

// ReadSelection leaves out clips that no longer exist. They are selected again if undo brings them back.
func (c Call) ReadSelection() (Selection, error) {
	open, err := c.project()
	if err != nil {
		return Selection{}, err
	}
	selection, err := c.desk(open).Read()
	cut := open.Snapshot().Cut
	selection.ClipIDs = slices.DeleteFunc(append([]id.Clip{}, selection.ClipIDs...), func(name id.Clip) bool {
		_, exists := cut.Clip(name)
		return !exists
	})
	return selection.Selection, err
}

// Select replaces the selected clips, moves the playhead, or both. What is nil stays as it is.
func (c Call) Select(clips []id.Clip, playhead *Seconds) (Selection, error) {
	open, err := c.project()
	if err != nil {
		return Selection{}, err
	}
	v := c.viewOf(open, open.Snapshot())
	subject, err := v.subject("")
	if err != nil {
		return Selection{}, err
	}
	if len(clips) > mostIDs {
		return Selection{}, fault.New(fault.OutOfRange, "at most %d clips can be selected", mostIDs)
	}
	if _, err := v.findClips(clips); err != nil {
		return Selection{}, err
	}
	at := subject.Timeline.Format.Rate.Snap(playhead.Or(0))
	if allowed := mediatime.Span(0, timeline.MaxLength); !allowed.Contains(at) {
		return Selection{}, fault.New(fault.OutOfRange, "playhead must lie within %s", allowed)
	}
	err = c.desk(open).Update(func(selection *desk) {
		if clips != nil {
			selection.ClipIDs = slices.Compact(slices.SortedFunc(slices.Values(clips), id.Compare))
		}
		if playhead != nil {
			selection.Playhead = Seconds(at)
		}
	})
	if err != nil {
		return Selection{}, err
	}
	return c.ReadSelection()
}
