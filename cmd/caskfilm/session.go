package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/urfave/cli/v2"

	"caskfilm/engine/project"
	"caskfilm/film/filmapp"
	"caskfilm/internal/drive"
	"caskfilm/internal/editor"
	"caskfilm/internal/home"
	"caskfilm/mcp/handshake"
	"caskfilm/mcp/link"
	filmtools "caskfilm/mcp/tools/film"
)

// who is how the history names a person's own commands.
const who = "command line"

// session is a command's way to the tools: through a running engine, or in this process when no engine has the project.
type session struct {
	call  drive.Caller
	close func() error
	// own means that the tools run in this process, so jobs end when it does.
	own bool
}

// target is what a command is aimed at.
type target struct {
	home home.Home
	// project is a folder, or empty for whatever the engine has open.
	project string
	// engines are those that could serve, the most recently published first.
	engines []handshake.Entry
}

func aim(c *cli.Context, path string) (t target, err error) {
	if t.home, err = home.Find(); err != nil {
		return t, err
	}
	if path != "" {
		if t.project, err = project.Folder(filmapp.App, path); err != nil {
			return t, err
		}
	}
	t.engines, err = handshake.Selector(c.String("instance")).Filter(filmapp.App, engines(c.Context, t.home))
	t.engines = slices.DeleteFunc(t.engines, func(e handshake.Entry) bool { return t.project != "" && e.ProjectPath != t.project })
	return t, err
}

// engines lists those that are running, with their ports where Agent Access is on, so that every selector works.
func engines(ctx context.Context, user home.Home) []handshake.Entry {
	running := slices.DeleteFunc(handshake.ForPerson(filmapp.App, user).Running(), func(e handshake.Entry) bool { return !link.Listening(ctx, e) })
	for _, open := range handshake.ForAgents(filmapp.App, user).Running() {
		if i := slices.IndexFunc(running, func(e handshake.Entry) bool { return e.PID == open.PID }); i >= 0 {
			running[i].Port = open.Port
		}
	}
	return running
}

// aimAtProject is for commands that need a project, given as an argument or a flag or implied by the one engine that has one.
func aimAtProject(c *cli.Context) (target, error) {
	t, err := aim(c, cmp.Or(c.Args().First(), c.String("project")))
	if err != nil || t.project != "" {
		return t, err
	}
	t.engines = slices.DeleteFunc(t.engines, func(e handshake.Entry) bool { return e.ProjectPath == "" })
	if len(t.engines) == 0 {
		return t, fmt.Errorf("no running engine has a project open; name one: %s Film.cask", c.Command.HelpName)
	}
	t.project = t.engines[0].ProjectPath
	return t, t.unambiguous()
}

// unambiguous refuses to guess among engines that have different projects open.
func (t target) unambiguous() error {
	if slices.ContainsFunc(t.engines, func(e handshake.Entry) bool { return e.ProjectPath != t.engines[0].ProjectPath }) {
		return fmt.Errorf("several engines are running, so say which you mean with --project or --instance: %s", handshake.Describe(t.engines))
	}
	return nil
}

// open reaches the target. Among several engines with the project, it prefers one that holds the lease, or one that does not.
func (t target) open(ctx context.Context, holder bool) (*session, error) {
	dir, _ := os.Getwd()
	caller := link.Caller{Name: who, Dir: dir, Project: t.project}
	var fallback *session
	for _, engine := range t.engines {
		s, err := openEngine(ctx, engine, caller)
		switch {
		case err != nil && t.project == "":
			return nil, err
		case err != nil: // it is frozen, and the lease makes it safe to go round it
			fmt.Fprintln(os.Stderr, "warning:", err)
		case t.project == "" || len(t.engines) == 1 || s.holdsLease(ctx) == holder:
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

func (s *session) holdsLease(ctx context.Context) bool {
	access, err := drive.Ask[project.Access](ctx, s.call, "lease_status", nil)
	return err == nil && access.HeldHere
}

func openEngine(ctx context.Context, engine handshake.Entry, caller link.Caller) (*session, error) {
	l, err := link.Open(ctx, engine, caller)
	if err != nil {
		return nil, fmt.Errorf("the engine, %s, is not answering: %w", engine, err)
	}
	return &session{close: l.Close, call: func(ctx context.Context, tool string, arguments json.RawMessage) (*mcp.CallToolResult, error) {
		return l.Call(ctx, tool, arguments, nil)
	}}, nil
}

func newVisitor(user home.Home) (*editor.Editor, error) {
	return editor.New(editor.Options{Home: user, Log: newLog(), Config: who, Visiting: true})
}

// onFiles makes the action of a command that needs no engine, since it changes no project that one could have open.
func onFiles(action func(*cli.Context, editor.Call) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		user, err := home.Find()
		if err != nil {
			return err
		}
		e, err := newVisitor(user)
		if err != nil {
			return err
		}
		return errors.Join(action(c, editor.Call{Editor: e, Ctx: c.Context}), e.Close())
	}
}

func (t target) openHere(ctx context.Context, caller link.Caller) (*session, error) {
	e, err := newVisitor(t.home)
	if err != nil {
		return nil, err
	}
	if t.project != "" {
		if _, err := (editor.Call{Editor: e, Ctx: ctx}).OpenProject(t.project, ""); err != nil {
			return nil, errors.Join(err, e.Close())
		}
	}
	h := filmtools.NewHost(e).ForPerson(filmtools.ForPerson(e))
	return &session{own: true, close: e.Close, call: func(ctx context.Context, tool string, arguments json.RawMessage) (*mcp.CallToolResult, error) {
		return h.Invoke(ctx, caller, tool, arguments, nil), nil
	}}, nil
}

// onProject makes the action of a command that works on a project.
func onProject(action func(*cli.Context, *session) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		t, err := aimAtProject(c)
		if err != nil {
			return err
		}
		return t.with(c, true, action)
	}
}

func (t target) with(c *cli.Context, holder bool, action func(*cli.Context, *session) error) error {
	s, err := t.open(c.Context, holder)
	if err != nil {
		return err
	}
	return errors.Join(action(c, s), s.close())
}

// show writes an answer as JSON if that was asked for, and otherwise calls plain.
func show(c *cli.Context, answer any, plain func()) error {
	if !c.Bool("json") {
		plain()
		return nil
	}
	return printJSON(answer)
}

func printJSON(answer any) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(answer)
}
