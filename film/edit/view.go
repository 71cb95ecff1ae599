package edit

import (
	"context"

	"caskfilm/captions"
	"caskfilm/common/imports"
	"caskfilm/film"
	"caskfilm/film/compile"
	"caskfilm/internal/id"
)

// View is a state of the open project.
type View struct {
	*film.State
	Dir string
	// active is the timeline that the user last chose, which may be gone.
	active id.Timeline
}

// ViewOf returns a view of a state, with the user's active timeline.
func (c Call) ViewOf(open *film.Project, state *film.State) View {
	own, _ := c.UIState(open).Read() // selection_get reports a UI state that cannot be read
	return View{State: state, Dir: open.Dir, active: own.Active}
}

// View returns the open project's latest state.
func (c Call) View() (View, error) {
	open, err := c.Project()
	if err != nil {
		return View{}, err
	}
	return c.ViewOf(open, open.Snapshot()), nil
}

// Subject returns a timeline of the open project: the one named, or else the active one.
func (c Call) Subject(name id.Timeline) (compile.Subject, error) {
	v, err := c.View()
	if err != nil {
		return compile.Subject{}, err
	}
	return v.Subject(name)
}

// Subject returns the timeline that is named, or else the active one, or else the first.
func (v View) Subject(name id.Timeline) (compile.Subject, error) {
	if _, exists := v.Timelines.All.Get(v.active); name == "" && exists {
		name = v.active
	} else if name == "" {
		for name = range v.Timelines.All.Keys() {
			break
		}
	}
	film, err := v.Timelines.All.Find(name)
	return compile.Subject{State: v.State, Dir: v.Dir, Timeline: film}, err
}

// WritableView returns the open project's state once it is sure that an edit would be let through, before any slow work towards one.
func (c Call) WritableView(ctx context.Context) (View, error) {
	open, err := c.Project()
	if err != nil {
		return View{}, err
	}
	err = open.AcquireLease(ctx)
	return c.ViewOf(open, open.Snapshot()), err
}

// ViewOfSubject returns a view in which the subject's timeline is the active one.
func ViewOfSubject(s compile.Subject) View {
	return View{State: s.State, Dir: s.Dir, active: s.Timeline.ID}
}

// Library returns the assets, for the code that every app shares.
func (v View) Library() imports.Library {
	return imports.Library{Assets: v.Assets, IDs: v.IDs, Dir: v.Dir}
}

// Reader returns what projects transcripts through the clips.
func (v View) Reader() *captions.Reader { return v.Captions.Read(v.Timelines) }
