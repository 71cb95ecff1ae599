// Command dialogue takes a three-shot conversation from an empty scene to a film, through the bridge, as an agent's client would.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"caskfilm/e2e/sandbox"
	"caskfilm/examples/agent"
	"caskfilm/export"
	"caskfilm/film/filmapp"
	"caskfilm/film/shots"
	"caskfilm/mcp/client"
)

func main() {
	bin := flag.String("bin", "bin", "the folder with the built programs")
	out := flag.String("out", filepath.Join("demo", "dialogue"), "where the film, its pictures and the project go")
	flag.Parse()
	if err := connect(context.Background(), *bin, *out); err != nil {
		fmt.Fprintln(os.Stderr, "dialogue:", err)
		os.Exit(1)
	}
}

func connect(ctx context.Context, bin, out string) error {
	if err := os.RemoveAll(filepath.Join(out, project)); err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	return sandbox.WithEngine(ctx, filmapp.App, bin, "dialogue", func(call client.Caller) error {
		d := &director{Agent: agent.Agent{Call: call}, out: out}
		return d.makeFilm(ctx)
	})
}

const project = "Dialogue.cask"

// director is an agent, and the folder for what it makes.
type director struct {
	agent.Agent
	out string
}

func (d *director) makeFilm(ctx context.Context) error {
	d.Edit(ctx, "project_create", args{"name": "Dialogue", "path": filepath.Join(d.out, project), "width": 1280, "height": 720, "fps": 24})
	scene := d.Edit(ctx, "scene_create", args{"name": "The last train"})
	d.buildStation(ctx, scene)
	d.blockAction(ctx, scene)
	shotIDs := d.addShots(ctx, scene)

	d.SavePicture(ctx, filepath.Join(d.out, "plan.jpg"), "scene_render_plan", args{"scene_id": scene, "width": 1100})
	d.SavePicture(ctx, filepath.Join(d.out, "joins.jpg"), "scene_review_joins", args{"scene_id": scene, "width": 1400})
	for _, finding := range agent.Ask[shots.JoinReview](ctx, &d.Agent, "scene_review_joins", args{"scene_id": scene}).Findings {
		return fmt.Errorf("%s %s", finding.Message, finding.Fix)
	}
	for _, shot := range shotIDs {
		rendered := agent.Run[shots.RenderResult](ctx, &d.Agent, "shot_render", args{"shot_id": shot})
		d.Edit(ctx, "clip_add", args{"asset_id": rendered.Asset})
	}
	d.Edit(ctx, "captions_import", args{"language": "en", "cues": captionCues})
	film := agent.Run[export.Result](ctx, &d.Agent, "export_start", args{"path": filepath.Join(d.out, "dialogue.mp4"), "overwrite": true})
	d.SavePicture(ctx, filepath.Join(d.out, "dialogue.jpg"), "timeline_render_sheet", args{"width": 1400})
	if d.Err == nil {
		fmt.Println("The film is", film.Path, "and its plan, joins and contact sheet are beside it.")
	}
	return d.Err
}
