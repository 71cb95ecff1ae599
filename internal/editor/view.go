package editor

import (
	"caskfilm/film"
	"caskfilm/film/compile"
	"caskfilm/internal/id"
)

// view is a state of the open project.
type view struct {
	*film.State
	dir string
	// active is the timeline that the user last chose, which may be gone.
	active id.Timeline
}

func (c Call) viewOf(open *film.Project, state *film.State) view {
	own, _ := c.desk(open).Read() // selection_get reports a desk that cannot be read
	return view{state, open.Dir, own.Active}
}

func (c Call) view() (view, error) {
	open, err := c.Project()
	if err != nil {
		return view{}, err
	}
	return c.viewOf(open, open.Snapshot()), nil
}

// subject returns a timeline of the open project: the one named, or else the active one.
func (c Call) subject(name id.Timeline) (compile.Subject, error) {
	v, err := c.view()
	if err != nil {
		return compile.Subject{}, err
	}
	return v.subject(name)
}

func (v view) subject(name id.Timeline) (compile.Subject, error) {
	if _, exists := v.Cut.Timelines.Get(v.active); name == "" && exists {
		name = v.active
	} else if name == "" {
		for name = range v.Cut.Timelines.Keys() {
			break
		}
	}
	film, err := v.Cut.Timelines.Find(name)
	return compile.Subject{State: v.State, Dir: v.dir, Timeline: film}, err
}
