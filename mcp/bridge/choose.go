package bridge

import (
	"context"
	"fmt"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"caskfilm/internal/fault"
	"caskfilm/internal/home"
	"caskfilm/mcp/handshake"
	"caskfilm/mcp/link"
)

// connection is a link to the chosen engine.
type connection struct {
	*link.Link
	entry  handshake.Entry
	caller link.Caller
	leave  context.CancelFunc
}

var errClosed = fault.New(fault.NoEngine, "the %s app is closed; a person starts it by running `caskfilm serve` in a terminal", home.App)

// ErrAccessOff is the answer to any agent while the person has closed the engine to them.
var ErrAccessOff = fault.New(fault.AccessOff, "Agent Access is off; only a person can turn it on, by running `caskfilm access on`")

// reach is connect for a client's own request, which may launch an engine.
func (b *Bridge) reach(ctx context.Context) (*connection, []handshake.Entry, error) {
	engine, others, err := b.connect(ctx)
	if err == nil || err == ErrAccessOff || !b.Launch || len(others) > 0 {
		return engine, others, err
	}
	if err := launch(ctx, b.Home); err != nil {
		return nil, nil, err
	}
	return b.connect(ctx)
}

// connect reads the handshakes and returns the engine to use, and the others. The choice is the
// most recently published engine that the pin allows, and it holds for as long as that engine runs.
func (b *Bridge) connect(ctx context.Context) (*connection, []handshake.Entry, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	running := handshake.ForAgents(b.Home).Running()
	// The engine in use has shown that it listens. It is not dialled again four times a second.
	inUse := func(e handshake.Entry) bool { return b.current != nil && b.current.entry.Token == e.Token }
	if allowed, _ := b.Pin.Filter(running); !slices.ContainsFunc(allowed, inUse) {
		b.disconnect()
		running = slices.DeleteFunc(running, func(e handshake.Entry) bool { return !link.Listening(ctx, e) })
	}
	allowed, err := b.Pin.Filter(running)
	if len(allowed) == 0 {
		if settings, _ := b.Home.Settings().Read(); settings.AccessOff {
			err = ErrAccessOff
		} else if err == nil {
			err = errClosed
		}
		return nil, running, err
	}
	chosen := allowed[max(slices.IndexFunc(allowed, func(e handshake.Entry) bool { return e.PID == b.chosenPID }), 0)]
	if !inUse(chosen) || b.current.caller != b.Caller {
		if err := b.open(ctx, chosen); err != nil {
			return nil, running, err
		}
	}
	if chosen.PID != b.chosenPID && b.lastProject != "" && chosen.ProjectPath != "" && chosen.ProjectPath != b.lastProject {
		b.switched = true
	}
	b.chosenPID, b.lastProject = chosen.PID, chosen.ProjectPath
	current := *b.current
	current.entry = chosen
	return &current, slices.DeleteFunc(running, func(e handshake.Entry) bool { return e.PID == chosen.PID }), nil
}

func (b *Bridge) open(ctx context.Context, entry handshake.Entry) error {
	b.disconnect()
	opened, err := link.Open(ctx, entry, b.Caller)
	if err != nil {
		return fault.New(fault.NoEngine, "the app, %s, is not answering (%v); `caskfilm doctor` finds out why", entry, err)
	}
	attending, leave := context.WithCancel(context.WithoutCancel(ctx))
	go opened.Attend(attending)
	b.current = &connection{opened, entry, b.Caller, leave}
	return nil
}

// drop ends a connection that has failed, or with nil whichever is open. The next request makes a new one.
func (b *Bridge) drop(failed *connection) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if failed == nil || (b.current != nil && b.current.Link == failed.Link) {
		b.disconnect()
	}
}

func (b *Bridge) disconnect() {
	if b.current != nil {
		b.current.leave()
		go b.current.Close() // which waits for calls in flight
		b.current = nil
	}
}

// noticeOfSwitch says, once, that the engine in use has exited and that another with a different project has taken its place.
// Ids are short, so an edit meant for one project would very likely succeed in the other.
func (b *Bridge) noticeOfSwitch(engine *connection) string {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.switched {
		return ""
	}
	b.switched = false
	return fmt.Sprintf("The copy of %s that you were using has exited. You now reach %s.", home.App, engine.entry)
}

func (c *connection) onlyReads(ctx context.Context, tool string) bool {
	tools, _ := c.Tools(ctx)
	return slices.ContainsFunc(tools, func(t *mcp.Tool) bool { return t.Name == tool && t.Annotations != nil && t.Annotations.ReadOnlyHint })
}
