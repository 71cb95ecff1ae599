// Command caskfilm is the engine, and a person's command line for it.
package main

import (
	"errors"
	"os"

	urfave "github.com/urfave/cli/v2"

	"caskfilm/cmd/internal/cli"
	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/film/editor"
	"caskfilm/film/filmapp"
	"caskfilm/internal/home"
	"caskfilm/mcp/host"
	"caskfilm/mcp/tools/common"
	filmtools "caskfilm/mcp/tools/film"
)

var program = &cli.Program{
	App:       filmapp.App,
	NewEditor: newEditor,
	Tools:     func() []host.Tool { return filmtools.Inventory(new(edit.Editor)) },
	Guard:     edit.Guard.ProtectDir,
}

func main() {
	p := program
	os.Exit(p.Run(
		p.Serve(), p.Watch(), p.Connect(), p.Doctor(), exportCommand, dumpCommand, newCommand, p.Call(),
		p.Undo(), p.Redo(), p.History(), p.Lease(), p.Access(), p.Budget(), p.Keys(), p.Cache(), setupCommand,
	))
}

func newEditor(options session.Options) (cli.Editor, error) {
	e, err := editor.New(options)
	if err != nil {
		return cli.Editor{}, err
	}
	return cli.Editor{Session: e, Engine: common.NewEngine(e.Session, filmtools.NewHost(e), filmtools.ForPerson(e))}, nil
}

// withoutEngine makes the action of a command that needs no engine, since it changes no project that one could have open.
func withoutEngine(action func(*urfave.Context, edit.Call) error) urfave.ActionFunc {
	return func(c *urfave.Context) error {
		user, err := home.Find()
		if err != nil {
			return err
		}
		e, err := editor.New(cli.OneOff(user))
		if err != nil {
			return err
		}
		err = action(c, e.DirectCall())
		return errors.Join(err, e.Close())
	}
}
