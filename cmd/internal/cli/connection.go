package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	urfave "github.com/urfave/cli/v2"

	"caskfilm/engine/project"
	"caskfilm/engine/session"
	"caskfilm/internal/home"
	"caskfilm/mcp/client"
	"caskfilm/mcp/engineclient"
	"caskfilm/mcp/handshake"
	"caskfilm/mcp/tools/common"
)

// who is how the history names a person's own commands.
const who = "command line"

// Connection is a command's way to the tools: through a running engine, or in this process when no engine has the project.
type Connection struct {
	Call  client.Caller
	close func() error
	// own means that the tools run in this process, so jobs end when it does.
	own bool
}

// open reaches the target. Among several engines with the project, it prefers one that is editing it, or one that is not.
func (t Target) open(ctx context.Context, editing bool) (*Connection, error) {
	dir, _ := os.Getwd()
	caller := engineclient.Caller{Name: who, Dir: dir, Project: t.Project}
	var fallback *Connection
	for _, engine := range t.engines {
		conn, err := openEngine(ctx, engine, caller)
		switch {
		case err != nil && t.Project == "":
			return nil, err
		case err != nil: // it is frozen, and the lease or the check of the file makes it safe to go round it
			fmt.Fprintln(os.Stderr, "warning:", err)
		case t.Project == "" || len(t.engines) == 1 || conn.isEditing(ctx) == editing:
			return conn, nil
		default:
			fallback = cmp.Or(fallback, conn)
		}
	}
	if fallback != nil {
		return fallback, nil
	}
	return t.openHere(ctx, caller)
}

// isEditing reports whether the engine holds the lease, or may write without taking it from anyone.
func (conn *Connection) isEditing(ctx context.Context) bool {
	access, err := client.Ask[project.Access](ctx, conn.Call, common.WriteStatus, nil)
	return err == nil && (access.HeldHere || access.Writable && access.Holder == nil)
}

func openEngine(ctx context.Context, engine handshake.Entry, caller engineclient.Caller) (*Connection, error) {
	remote, err := engineclient.Open(ctx, engine, caller)
	if err != nil {
		return nil, fmt.Errorf("the engine, %s, is not answering: %w", engine, err)
	}
	call := func(ctx context.Context, tool string, arguments json.RawMessage) (*mcp.CallToolResult, error) {
		return remote.Call(ctx, tool, arguments, nil)
	}
	return &Connection{Call: call, close: remote.Close}, nil
}

// OneOff returns the options of a session that serves one command.
func OneOff(user home.Home) session.Options {
	return session.Options{Home: user, Log: newLog(), Config: who, OneOff: true}
}

func (t Target) openHere(ctx context.Context, caller engineclient.Caller) (*Connection, error) {
	e, err := t.program.NewEditor(OneOff(t.home))
	if err != nil {
		return nil, err
	}
	if t.Project != "" {
		if _, err := e.Load(ctx, t.Project, false); err != nil {
			return nil, errors.Join(err, e.Close())
		}
	}
	h := e.Engine.Host.ForPerson(e.Engine.PersonTools)
	call := func(ctx context.Context, tool string, arguments json.RawMessage) (*mcp.CallToolResult, error) {
		return h.Invoke(ctx, caller, tool, arguments, nil), nil
	}
	return &Connection{Call: call, close: e.Close, own: true}, nil
}

func (t Target) with(c *urfave.Context, editing bool, action func(*urfave.Context, *Connection) error) error {
	conn, err := t.open(c.Context, editing)
	if err != nil {
		return err
	}
	err = action(c, conn)
	return errors.Join(err, conn.close())
}
