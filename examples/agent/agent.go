// Package agent is the client that the examples share.
package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"os"

	"caskfilm/mcp/client"
)

// Agent shows each call that it makes. After a failure it makes no more.
type Agent struct {
	Call client.Caller
	// Err is that failure.
	Err error
}

// Ask calls a tool, and reads its answer.
func Ask[Answer any](ctx context.Context, a *Agent, tool string, args client.Args) (answer Answer) {
	if a.announce(tool, args) {
		answer, a.Err = client.Ask[Answer](ctx, a.Call, tool, args)
	}
	return answer
}

// Run calls a tool that starts a job, and waits for its result.
func Run[Result any](ctx context.Context, a *Agent, tool string, args client.Args) (result Result) {
	if a.announce(tool, args) {
		result, a.Err = client.Run[Result](ctx, a.Call, tool, args)
	}
	return result
}

// Edit calls a tool that changes the project, and returns the id of what it made.
func (a *Agent) Edit(ctx context.Context, tool string, args client.Args) string {
	return Ask[struct{ ID string }](ctx, a, tool, args).ID
}

// SavePicture calls a tool that answers with a picture, and writes that to a file.
func (a *Agent) SavePicture(ctx context.Context, path, tool string, args client.Args) {
	if !a.announce(tool, args) {
		return
	}
	var picture []byte
	if picture, a.Err = client.Look(ctx, a.Call, tool, args); a.Err == nil {
		a.Err = os.WriteFile(path, picture, 0o666)
	}
}

func (a *Agent) announce(tool string, args client.Args) (goOn bool) {
	if shown, _ := json.Marshal(args); a.Err == nil {
		fmt.Printf("  %-26s %.160s\n", tool, shown)
	}
	return a.Err == nil
}
