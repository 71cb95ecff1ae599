package monitor

import (
	"context"
	"encoding/json"
	"os"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"caskfilm/internal/fault"
	"caskfilm/mcp/engineclient"
	"caskfilm/mcp/handshake"
)

// engine is the one that is being watched.
type engine struct {
	Engines

	mu       sync.Mutex
	chosen   handshake.Entry
	chosenAt time.Time
	// followed is the project that was last watched in another process.
	followed string
	current  *connection
}

// connection is for one project. It keeps an engine that would exit when idle running.
type connection struct {
	*engineclient.Connection
	project string
	detach  context.CancelFunc
}

func (e *engine) call(ctx context.Context, project, tool string, arguments json.RawMessage) (*mcp.CallToolResult, error) {
	c, err := e.connect(ctx, project)
	if err != nil {
		return nil, err
	}
	result, err := c.Call(ctx, tool, arguments, nil)
	if err != nil && ctx.Err() == nil {
		e.drop(c)
		return nil, fault.New(fault.NoEngine, "the engine stopped answering (%v)", err)
	}
	return result, err
}

func (e *engine) connect(ctx context.Context, project string) (*connection, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if err := ctx.Err(); err != nil { // it may have waited long behind a call to a frozen engine
		return nil, err
	}
	if err := e.reselect(ctx); err != nil {
		return nil, err
	}
	if e.current != nil && e.current.project == project {
		return e.current, nil
	}
	e.close()
	opened, err := engineclient.Open(ctx, e.chosen, engineclient.Caller{Name: engineclient.Monitor, Project: project})
	if err != nil {
		return nil, fault.New(fault.NoEngine, "the engine, %s, is not answering (%v)", e.chosen, err)
	}
	attached, detach := context.WithCancel(context.WithoutCancel(ctx))
	go opened.Attach(attached)
	e.current = &connection{Connection: opened, project: project, detach: detach}
	return e.current, nil
}

// reselect chooses the engine anew, though not for every call of a burst.
func (e *engine) reselect(ctx context.Context) error {
	const holds = 200 * time.Millisecond
	if e.current != nil && time.Since(e.chosenAt) < holds {
		return nil
	}
	// An engine would seem to be gone if the page gave up on this call while it was dialled.
	next, found := e.choose(e.Running(context.WithoutCancel(ctx)), e.chosen, e.followed)
	if next.PID == os.Getpid() && e.chosen.PID != 0 && e.chosen.PID != next.PID {
		_ = e.Returning(ctx) // or else the page gives the reason, as for any change on disk
	}
	if next.PID != e.chosen.PID {
		e.close()
	}
	e.chosen, e.chosenAt = next, time.Now()
	if !found {
		return fault.New(fault.NoEngine, "no engine is running; this page carries on when one starts")
	}
	if next.PID != os.Getpid() && next.ProjectPath != "" {
		e.followed = next.ProjectPath
	}
	return nil
}

// drop closes a connection if it is still the current one. Nil means whichever is.
func (e *engine) drop(c *connection) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if c == nil || c == e.current {
		e.close()
	}
}

func (e *engine) close() {
	if e.current != nil {
		e.current.detach()
		go e.current.Close() // which waits for the calls in flight
		e.current = nil
	}
}
