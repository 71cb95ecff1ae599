package monitor

import (
	"context"
	"os"
	"slices"

	"caskfilm/mcp/handshake"
)

// Engines says which engines there are to watch.
type Engines struct {
	// Running lists them, the most recently published first. One may be this process, standing in until another has the project.
	Running func(context.Context) []handshake.Entry
	Pin     handshake.Selector
	// Project is the folder that the person named, if they did.
	Project string
	// AgentHere reports whether an agent is at work in this process.
	AgentHere func() bool
	// Returning is called when the page comes back to this process from another, whose edits it may lack.
	Returning func(context.Context) error
}

// choose returns the engine to watch, given the one that was and the project last seen in another process. It goes where the agent is.
func (s Engines) choose(running []handshake.Entry, was handshake.Entry, followed string) (handshake.Entry, bool) {
	own := func(e handshake.Entry) bool { return e.PID == os.Getpid() }
	other := func(e handshake.Entry) bool { return !own(e) && s.Pin.Matches(e) }
	current := func(e handshake.Entry) bool { return !own(e) && e.PID == was.PID }
	has := func(e handshake.Entry, projects ...string) bool {
		return e.ProjectPath != "" && (projects == nil || slices.Contains(projects, e.ProjectPath))
	}
	for _, suits := range []func(handshake.Entry) bool{
		func(e handshake.Entry) bool { return own(e) && has(e) && s.AgentHere() },
		func(e handshake.Entry) bool { return current(e) && has(e) },
		func(e handshake.Entry) bool { return other(e) && has(e, followed) },
		func(e handshake.Entry) bool { return other(e) && has(e, s.Project, was.ProjectPath) },
		func(e handshake.Entry) bool { return own(e) && has(e) },
		current,
		func(e handshake.Entry) bool { return other(e) && has(e) },
		other,
		own,
	} {
		if i := slices.IndexFunc(running, suits); i >= 0 {
			return running[i], true
		}
	}
	return handshake.Entry{}, false
}
