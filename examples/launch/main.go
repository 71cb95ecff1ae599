// Command launch starts Flow's engine and makes a short launch film through the bridge, as an agent's client would.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"caskfilm/common/checks"
	"caskfilm/e2e/sandbox"
	"caskfilm/examples/agent"
	"caskfilm/flow/flowapp"
	"caskfilm/mcp/client"
)

func main() {
	bin := flag.String("bin", "bin", "the folder with the built programs")
	out := flag.String("out", "demo", "where the film, its contact sheet and the project go")
	scale := flag.Float64("scale", 1, "the film's size; 1 is 1080p")
	flag.Parse()
	ctx := context.Background()
	err := sandbox.WithEngine(ctx, flowapp.App, *bin, "launch", func(call client.Caller) error {
		return makeFilm(ctx, &agent.Agent{Call: call}, *out, *scale)
	})
	if err != nil {
		fmt.Fprintln(os.Stderr, "launch:", err)
		os.Exit(1)
	}
}

func makeFilm(ctx context.Context, a *agent.Agent, out string, scale float64) error {
	project := filepath.Join(out, "Launch.caskflow")
	film := filepath.Join(out, "launch.mp4")
	if err := os.RemoveAll(project); err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	fmt.Println("Making motion graphics through the bridge")
	a.Edit(ctx, "project_create", args{"name": "Launch", "path": project, "duration": filmEnd})
	a.Edit(ctx, "composition_set_background", args{"fill": "radial-gradient(circle at 50% 125%, accent/40, transparent 72%)"})
	addPromise(ctx, a)
	addWindow(ctx, a)
	clicked := makeRequest(ctx, a)
	showResults(ctx, a, clicked)
	addName(ctx, a)

	for _, finding := range agent.Ask[checks.Result[struct{ Message string }]](ctx, a, "composition_check", args{}).Findings {
		fmt.Println("    found:", finding.Message)
	}
	a.SavePicture(ctx, filepath.Join(out, "launch.jpg"), "composition_render_sheet", args{"width": 1400})
	agent.Run[struct{}](ctx, a, "export_start", args{"path": film, "scale": scale, "overwrite": true})
	if a.Err == nil {
		fmt.Printf("Done.\n  the film     %s, with a contact sheet\n  the project  %s\n", film, project)
	}
	return a.Err
}
