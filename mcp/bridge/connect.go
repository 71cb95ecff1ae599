package bridge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"caskfilm/internal/app"
	"caskfilm/internal/fault"
	"caskfilm/mcp/engineclient"
	"caskfilm/mcp/handshake"
)

// connection leads to the chosen engine.
type connection struct {
	*engineclient.Connection
	entry  handshake.Entry
	caller engineclient.Caller
	detach context.CancelFunc
}

// AccessOff is the answer to any agent while the person has closed the engine to them.
func AccessOff(a app.App) error {
	return fault.New(fault.AccessOff, "Agent Access is off; only a person can turn it on, by running `%s access on`", a.Program)
}

// connectOrLaunch is connect for a client's own request, which may launch an engine.
func (b *Bridge) connectOrLaunch(ctx context.Context) (*connection, []handshake.Entry, error) {
	engine, others, err := b.connect(ctx)
	if err == nil || fault.Is(err, fault.AccessOff) || !b.Launch || len(others) > 0 {
		return engine, others, err
	}
	if err := launch(ctx, b.App, b.Home); err != nil {
		return nil, nil, err
	}
	return b.connect(ctx)
}

// connect reads the handshakes and returns the engine to use, and the others. The choice is the most
// recently published engine that the pin allows and that answers, and it holds for as long as that engine runs.
func (b *Bridge) connect(ctx context.Context) (*connection, []handshake.Entry, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	// The engine in use has shown that it listens. It is not dialled again four times a second.
	inUse := func(e handshake.Entry) bool { return b.current != nil && b.current.entry.Token == e.Token }
	running := handshake.ForAgents(b.App, b.Home).Running()
	if !slices.ContainsFunc(running, inUse) {
		running = slices.DeleteFunc(running, func(e handshake.Entry) bool { return !engineclient.Listening(ctx, e) })
	}
	candidates, err := b.candidates(running)
	for _, entry := range candidates {
		if !inUse(entry) || b.current.caller != b.Caller {
			if err = b.open(ctx, entry); err != nil {
				continue
			}
		}
		b.chosenPID, b.chosenProject = entry.PID, entry.ProjectPath
		current := *b.current
		current.entry = entry
		return &current, slices.DeleteFunc(running, func(e handshake.Entry) bool { return e.PID == entry.PID }), nil
	}
	b.disconnect()
	return nil, running, err
}

// candidates lists the engines to try, in order. If there are none, it says why.
func (b *Bridge) candidates(running []handshake.Entry) ([]handshake.Entry, error) {
	for _, entry := range running {
		// A pin by a project's name outlasts renaming that project.
		if entry.PID == b.chosenPID && (b.Pin.Matches(entry) || entry.ProjectPath == b.chosenProject) {
			return []handshake.Entry{entry}, nil
		}
	}
	allowed, err := b.Pin.Filter(b.App, running)
	if len(allowed) > 0 {
		return allowed, nil
	}
	if len(running) > 0 {
		return nil, err
	}
	return nil, b.whyNoEngine(err)
}

// whyNoEngine explains that none can be reached. A pin's complaint, if there is one, stands unless access is off.
func (b *Bridge) whyNoEngine(pinned error) error {
	closed := fault.New(fault.NoEngine, "the %s app is closed; a person starts it by running `%s serve` in a terminal",
		b.App.Title, b.App.Program)
	on, unreadable := b.Home.Of(b.App).AccessOn("")
	if on {
		return cmp.Or(pinned, closed)
	}
	b.shutOut = true
	if unreadable != nil {
		return fault.New(fault.AccessOff, "Agent Access counts as off, since %v", unreadable)
	}
	if !b.Launch && len(handshake.ForPerson(b.App, b.Home).Running()) == 0 {
		return fmt.Errorf("%w. Also, %v", AccessOff(b.App), closed)
	}
	return AccessOff(b.App)
}

func (b *Bridge) open(ctx context.Context, entry handshake.Entry) error {
	b.disconnect()
	const retryAfter = 10 * time.Second // else every request would wait behind the watcher's next attempt
	notAnswering := fault.New(fault.NoEngine, "the app, %s, is not answering; it may be frozen, and `%s doctor` finds out",
		entry, b.App.Program)
	if time.Since(b.frozen[entry.Token]) < retryAfter {
		return notAnswering
	}
	opened, err := engineclient.Open(ctx, entry, b.Caller)
	if errors.Is(err, context.DeadlineExceeded) {
		b.frozen[entry.Token] = time.Now()
	}
	if err != nil {
		return notAnswering
	}
	attached, detach := context.WithCancel(context.WithoutCancel(ctx))
	go opened.Attach(attached)
	b.current = &connection{Connection: opened, entry: entry, caller: b.Caller, detach: detach}
	return nil
}

// drop ends a connection that has failed, or with nil whichever is open. The next request makes a new one.
func (b *Bridge) drop(failed *connection) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if failed == nil || (b.current != nil && b.current.Connection == failed.Connection) {
		b.disconnect()
	}
}

func (b *Bridge) disconnect() {
	if b.current != nil {
		b.current.detach()
		go b.current.Close() // which waits for calls in flight
		b.current = nil
	}
}
