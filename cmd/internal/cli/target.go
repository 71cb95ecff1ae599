package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	urfave "github.com/urfave/cli/v2"

	"caskfilm/engine/project"
	"caskfilm/engine/session"
	"caskfilm/internal/home"
	"caskfilm/mcp/client"
	"caskfilm/mcp/engineclient"
	"caskfilm/mcp/handshake"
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

// Target is what a command is aimed at.
type Target struct {
	program *Program
	home    home.Home
	// Project is a folder, or empty for whatever the engine has open.
	Project string
	// engines are those that could serve, the most recently published first.
	engines []handshake.Entry
}

func (p *Program) findTarget(c *urfave.Context, path string) (t Target, err error) {
	t.program = p
	if t.home, err = home.Find(); err != nil {
		return t, err
	}
	if path != "" {
		if t.Project, err = project.Folder(p.App, path); err != nil {
			return t, err
		}
	}
	t.engines, err = handshake.Selector(c.String("instance")).Filter(p.App, p.engines(c.Context, t.home))
	t.engines = slices.DeleteFunc(t.engines, func(e handshake.Entry) bool { return t.Project != "" && e.ProjectPath != t.Project })
	return t, err
}

// engines lists those that are running, with their ports where Agent Access is on, so that every selector works.
func (p *Program) engines(ctx context.Context, user home.Home) []handshake.Entry {
	running := slices.DeleteFunc(handshake.ForPerson(p.App, user).Running(), func(e handshake.Entry) bool { return !engineclient.Listening(ctx, e) })
	for _, open := range handshake.ForAgents(p.App, user).Running() {
		if i := slices.IndexFunc(running, func(e handshake.Entry) bool { return e.PID == open.PID }); i >= 0 {
			running[i].Port = open.Port
		}
	}
	return running
}

// FindProject is for commands that need a project, given as an argument or a flag or implied by the one engine that has one.
func (p *Program) FindProject(c *urfave.Context) (Target, error) {
	t, err := p.findTarget(c, cmp.Or(c.Args().First(), c.String("project")))
	if err != nil || t.Project != "" {
		return t, err
	}
	t.engines = slices.DeleteFunc(t.engines, func(e handshake.Entry) bool { return e.ProjectPath == "" })
	if len(t.engines) == 0 {
		return t, fmt.Errorf("no running engine has a project open; name one: %s %s", c.Command.HelpName, p.App.Example)
	}
	t.Project = t.engines[0].ProjectPath
	return t, t.unambiguous()
}

// unambiguous refuses to guess among engines that have different projects open.
func (t Target) unambiguous() error {
	if slices.ContainsFunc(t.engines, func(e handshake.Entry) bool { return e.ProjectPath != t.engines[0].ProjectPath }) {
		return fmt.Errorf("several engines are running, so say which you mean with --project or --instance: %s", handshake.Describe(t.engines))
	}
	return nil
}

// open reaches the target. Among several engines with the project, it prefers one that holds the lease, or one that does not.
func (t Target) open(ctx context.Context, holder bool) (*Connection, error) {
	dir, _ := os.Getwd()
	caller := engineclient.Caller{Name: who, Dir: dir, Project: t.Project}
	var fallback *Connection
	for _, engine := range t.engines {
		s, err := openEngine(ctx, engine, caller)
		switch {
		case err != nil && t.Project == "":
			return nil, err
		case err != nil: // it is frozen, and the lease makes it safe to go round it
			fmt.Fprintln(os.Stderr, "warning:", err)
		case t.Project == "" || len(t.engines) == 1 || s.holdsLease(ctx) == holder:
			return s, nil
		default:
			fallback = cmp.Or(fallback, s)
		}
	}
	if fallback != nil {
		return fallback, nil
	}
	return t.openHere(ctx, caller)
}

func (s *Connection) holdsLease(ctx context.Context) bool {
	access, err := client.Ask[project.Access](ctx, s.Call, "lease_status", nil)
	return err == nil && access.HeldHere
}

func openEngine(ctx context.Context, engine handshake.Entry, caller engineclient.Caller) (*Connection, error) {
	l, err := engineclient.Open(ctx, engine, caller)
	if err != nil {
		return nil, fmt.Errorf("the engine, %s, is not answering: %w", engine, err)
	}
	return &Connection{close: l.Close, Call: func(ctx context.Context, tool string, arguments json.RawMessage) (*mcp.CallToolResult, error) {
		return l.Call(ctx, tool, arguments, nil)
	}}, nil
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

// OnProject makes the action of a command that works on a project.
func (p *Program) OnProject(action func(*urfave.Context, *Connection) error) urfave.ActionFunc {
	return func(c *urfave.Context) error {
		t, err := p.FindProject(c)
		if err != nil {
			return err
		}
		return t.with(c, true, action)
	}
}

func (t Target) with(c *urfave.Context, holder bool, action func(*urfave.Context, *Connection) error) error {
	s, err := t.open(c.Context, holder)
	if err != nil {
		return err
	}
	return errors.Join(action(c, s), s.close())
}
