// Command caskfilm is the engine, and a person's command line for it.
package main

import (
	"os"

	"caskfilm/cmd/internal/cli"
	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/film/editor"
	"caskfilm/film/exports"
	"caskfilm/film/filmapp"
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

var documents = cli.Documents[edit.Call]{Start: startDirect, Dump: exports.Dump, DumpTo: exports.DumpTo, CreateFrom: exports.CreateFrom}

// withoutEngine makes the action of a command that works in this process.
var withoutEngine = documents.Start.Action

func main() {
	p := program
	os.Exit(p.Run(
		p.Serve(), p.Watch(), p.Connect(), p.Doctor(), exportCommand, documents.DumpCommand(p), documents.NewCommand(),
		p.Call(), p.Undo(), p.Redo(), p.History(), p.Lease(), p.Access(), p.Budget(), p.Keys(), p.Cache(), setupCommand,
	))
}

func newEditor(options session.Options) (cli.Editor, error) {
	e, err := editor.New(options)
	if err != nil {
		return cli.Editor{}, err
	}
	return cli.Editor{Session: e, Engine: common.NewEngine(e.Session, filmtools.NewHost(e), filmtools.ForPerson(e))}, nil
}

func startDirect(options session.Options) (edit.Call, error) {
	e, err := editor.New(options)
	if err != nil {
		return edit.Call{}, err
	}
	return e.DirectCall(), nil
}
