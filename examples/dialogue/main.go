// Command dialogue takes a three-shot conversation from an empty scene to a film, through the bridge, as an agent's client would.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"caskfilm/e2e/sandbox"
	"caskfilm/export"
	"caskfilm/film/edit"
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
	return sandbox.WithEngine(ctx, bin, "dialogue", func(call client.Caller) error {
		d := &director{call: call, out: out}
		return d.makeFilm(ctx)
	})
}

const project = "Dialogue.cask"

// director makes no more calls after one has failed.
type director struct {
	call client.Caller
	out  string
	err  error
}

// callFunc is client.Ask, client.Look, or client.Run for a job.
type callFunc[Answer any] func(context.Context, client.Caller, string, args) (Answer, error)

// ask prints a call, and makes it.
func ask[Answer any](ctx context.Context, d *director, by callFunc[Answer], tool string, with args) (answer Answer) {
	if d.err == nil {
		fmt.Printf("  %-22s %v\n", tool, map[string]any(with))
		answer, d.err = by(ctx, d.call, tool, with)
	}
	return answer
}

// edit returns the id of what it made.
func (d *director) edit(ctx context.Context, tool string, with args) string {
	return ask(ctx, d, client.Ask[edit.Report], tool, with).ID
}

func (d *director) savePicture(ctx context.Context, file, tool string, with args) {
	if picture := ask(ctx, d, client.Look, tool, with); d.err == nil {
		d.err = os.WriteFile(filepath.Join(d.out, file), picture, 0o666)
	}
}

func (d *director) makeFilm(ctx context.Context) error {
	d.edit(ctx, "project_create", args{"name": "Dialogue", "path": filepath.Join(d.out, project), "width": 1280, "height": 720, "fps": 24})
	scene := d.edit(ctx, "scene_create", args{"name": "The last train"})
	d.buildStation(ctx, scene)
	d.blockAction(ctx, scene)
	shotIDs := d.addShots(ctx, scene)

	d.savePicture(ctx, "plan.jpg", "scene_render_plan", args{"scene_id": scene, "width": 1100})
	d.savePicture(ctx, "joins.jpg", "scene_review_joins", args{"scene_id": scene, "width": 1400})
	for _, finding := range ask(ctx, d, client.Ask[shots.JoinReview], "scene_review_joins", args{"scene_id": scene}).Findings {
		return fmt.Errorf("%s %s", finding.Message, finding.Fix)
	}
	for _, shot := range shotIDs {
		d.edit(ctx, "clip_add", args{"asset_id": ask(ctx, d, client.Run[shots.RenderResult], "shot_render", args{"shot_id": shot}).Asset})
	}
	d.edit(ctx, "captions_import", args{"language": "en", "cues": captionCues})
	film := ask(ctx, d, client.Run[export.Result], "export_start", args{"path": filepath.Join(d.out, "dialogue.mp4"), "overwrite": true})
	d.savePicture(ctx, "dialogue.jpg", "timeline_render_sheet", args{"width": 1400})
	if d.err == nil {
		fmt.Println("The film is", film.Path, "and its plan, joins and contact sheet are beside it.")
	}
	return d.err
}
