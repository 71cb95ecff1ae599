package session

import (
	"caskfilm/engine/project"
	"caskfilm/internal/fault"
)

// Call is one request to a session.
type Call[S project.State[S]] struct {
	*Session[S]
	Origin project.Origin
	// Progress tells the caller how a wait is going.
	Progress func(fraction float64, message string)
	// Expected is the folder of the project that the caller takes to be open, if it has seen one.
	Expected string
	// Saw, if set, is told the folder of the project that the call was about.
	Saw func(dir string)
}

var errNoProject = fault.New(fault.NoProject,
	"no project is open; find one with project_list and open it with project_open, or make one with project_create")

// Project returns the open project, if it is the one that the caller means.
func (c Call[S]) Project() (*project.Project[S], error) {
	open := c.Current()
	switch {
	case open == nil:
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.lost != nil {
			return nil, c.lost
		}
		return nil, errNoProject
	case c.Expected != "" && c.Expected != open.Dir:
		// Ids are short, so an edit meant for one project would very likely succeed in the other.
		return nil, fault.New(fault.OtherProject, "you were working on %s, but the open project is now %s, so nothing was changed; "+
			"go back with project_open, or call %s to carry on with this one", c.Expected, open.Dir, c.Format.App.FirstCall)
	}
	c.saw(open.Dir)
	return open, nil
}

func (c Call[S]) saw(dir string) {
	if c.Saw != nil {
		c.Saw(dir)
	}
}
