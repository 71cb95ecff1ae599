// Command link lays Flow's graphics over footage in Film, changes the brand colour in Flow, and exports again.
// It starts both engines, and drives each through the bridge as an agent's client would.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"caskfilm/e2e/sandbox"
	"caskfilm/examples/agent"
	"caskfilm/film/filmapp"
	"caskfilm/flow/flowapp"
	"caskfilm/mcp/client"
)

type args = client.Args

func main() {
	bin := flag.String("bin", "bin", "the folder with the built programs")
	out := flag.String("out", "demo", "where the films, their contact sheets and the projects go")
	footage := flag.String("footage", "", "a video to lay the graphics over; without one, some is made")
	flag.Parse()
	ctx := context.Background()
	err := sandbox.WithEngine(ctx, filmapp.App, *bin, "link", func(film client.Caller) error {
		return sandbox.WithEngine(ctx, flowapp.App, *bin, "link", func(flow client.Caller) error {
			return demonstrate(ctx, &agent.Agent{Call: film}, &agent.Agent{Call: flow}, *out, *footage)
		})
	})
	if err != nil {
		fmt.Fprintln(os.Stderr, "link:", err)
		os.Exit(1)
	}
}

func demonstrate(ctx context.Context, film, flow *agent.Agent, out, footage string) (err error) {
	in := func(name string) string { return filepath.Join(out, name) }
	project, lowerThird, chart := in("Report.cask"), in("Lower third.caskflow"), in("Chart.caskflow")
	for _, earlier := range []string{project, lowerThird, chart} {
		if err := os.RemoveAll(earlier); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	if footage == "" {
		if footage, err = makeFootage(ctx, in("backdrop.mp4")); err != nil {
			return err
		}
	}

	fmt.Println("In Film: the footage")
	shape := layFootage(ctx, film, project, footage)
	if film.Err != nil {
		return film.Err
	}
	fmt.Println("In Flow: a lower third and a chart")
	makeLowerThird(ctx, flow, lowerThird, shape)
	makeChart(ctx, flow, chart, shape)
	if flow.Err != nil {
		return flow.Err
	}
	fmt.Println("In Film: both over the footage")
	layGraphics(ctx, film, lowerThird, chart)
	exportFilm(ctx, film, in("report-violet"))

	fmt.Println("In Flow: a new brand colour")
	for _, graphic := range []string{lowerThird, chart} {
		flow.Edit(ctx, "project_open", args{"path": graphic})
		flow.Edit(ctx, "composition_set_theme", args{"colours": args{"accent": "#ff7a1a"}})
	}
	fmt.Println("In Film: only another export")
	exportFilm(ctx, film, in("report-orange"))
	return errors.Join(film.Err, flow.Err)
}
