package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	urfave "github.com/urfave/cli/v2"

	"caskfilm/engine/project"
	"caskfilm/internal/home"
	"caskfilm/mcp/engineclient"
	"caskfilm/mcp/handshake"
)

// Target is the project and the engines that a command is for.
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
	running := p.engines(c.Context, t.home)
	if path != "" {
		if t.Project, err = p.findFolder(path, t.home, running); err != nil {
			return t, err
		}
	}
	t.engines, err = handshake.Selector(c.String("instance")).Filter(p.App, running)
	t.engines = slices.DeleteFunc(t.engines, func(e handshake.Entry) bool { return t.Project != "" && e.ProjectPath != t.Project })
	return t, err
}

// findFolder also finds a project whose file is gone, if an engine has it open or has left a copy.
func (p *Program) findFolder(path string, user home.Home, running []handshake.Entry) (string, error) {
	name := project.FolderName(path)
	if slices.ContainsFunc(running, func(e handshake.Entry) bool { return e.ProjectPath == name }) {
		return name, nil
	}
	return project.RescuesOf(user.Of(p.App)).Folder(p.App, path)
}

// engines lists those that are running, with their ports where Agent Access is on, so that every selector works.
func (p *Program) engines(ctx context.Context, user home.Home) []handshake.Entry {
	running := handshake.ForPerson(p.App, user).Running()
	running = slices.DeleteFunc(running, func(e handshake.Entry) bool { return !engineclient.Listening(ctx, e) })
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
