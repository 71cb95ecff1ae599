package main

import (
	"encoding/json"
	"os"
	"path/filepath"

	"caskfilm/e2e/sandbox"
	"caskfilm/mcp/client"
)

// callOffline calls a tool with no engine running.
func (a agent) callOffline(project, tool string, args client.Args) {
	run(a.Command("caskfilm", "call", tool, string(must(json.Marshal(args))), "--project", project))
}

// agent is a client on the bridge of a new engine with an empty cache.
type agent struct {
	sandbox.Installation
	call   client.Caller
	engine *sandbox.Engine
	close  func()
}

func (b bench) newAgent() agent {
	studio := sandbox.Installation{Bin: must(filepath.Abs(*bin)), Home: must(os.MkdirTemp(b.dir, "home-"))}
	return connect(studio, must(studio.Serve()))
}

func connect(installation sandbox.Installation, engine *sandbox.Engine, bridgeArgs ...string) agent {
	session := must(installation.Connect(ctx, "bench", nil, bridgeArgs...))
	return agent{Installation: installation, call: client.ForSession(session), engine: engine, close: func() {
		session.Close()
		engine.Close()
	}}
}

func (a agent) do(tool string, args client.Args) { must(client.Ask[struct{}](ctx, a.call, tool, args)) }
