// Command caskflow is the engine of Cask Flow, and a person's command line for it.
package main

import (
	"os"

	"caskfilm/cmd/internal/cli"
	"caskfilm/engine/session"
	"caskfilm/flow/edit"
	"caskfilm/flow/editor"
	"caskfilm/flow/exports"
	"caskfilm/flow/flowapp"
	"caskfilm/mcp/host"
	"caskfilm/mcp/tools/common"
	flowtools "caskfilm/mcp/tools/flow"
)

var program = &cli.Program{
	App:       flowapp.App,
	NewEditor: newEditor,
	Tools:     func() []host.Tool { return flowtools.Inventory(new(edit.Editor)) },
	Guard:     exports.Guard.ProtectDir,
}

var documents = cli.Documents[edit.Call]{Start: startDirect, Dump: exports.Dump, DumpTo: exports.DumpTo, CreateFrom: exports.CreateFrom}

// withoutEngine makes the action of a command that works in this process.
var withoutEngine = documents.Start.Action

func main() {
	p := program
	os.Exit(p.Run(
		p.Serve(), p.Watch(), p.Connect(), p.Doctor(), exportCommand, documents.DumpCommand(p), documents.NewCommand(),
		p.Call(), p.Undo(), p.Redo(), p.History(), p.Reload(), p.Keep(),
		p.Access(), p.SignIn(), p.SignOut(), p.Budget(), p.Keys(), p.Cache(),
	))
}

func newEditor(options session.Options) (cli.Editor, error) {
	e, err := editor.New(options)
	if err != nil {
		return cli.Editor{}, err
	}
	return cli.Editor{Session: e, Engine: common.NewEngine(e.Session, flowtools.NewHost(e), flowtools.ForPerson(e))}, nil
}

func startDirect(options session.Options) (edit.Call, error) {
	e, err := editor.New(options)
	if err != nil {
		return edit.Call{}, err
	}
	return e.DirectCall(), nil
}
