package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	urfave "github.com/urfave/cli/v2"

	"caskfilm/common/exports"
	"caskfilm/engine/jobs"
	"caskfilm/export/batch"
	"caskfilm/internal/fault"
)

// BatchPlanner lists the films of the projects and documents at some paths.
type BatchPlanner func(b exports.Batch, paths []string) (batch.Run, error)

// ExportBatch makes the films that the flags of an export command ask for, and reports on each.
func (p *Program) ExportBatch(c *urfave.Context, plan BatchPlanner) error {
	counts, err := p.runBatch(c, plan)
	if c.Context.Err() != nil {
		err = fault.New(fault.Cancelled, "cancelled; the same command goes on from here")
	}
	summary := struct {
		Event string `json:"event"`
		batch.Counts
		Error *fault.Error `json:"error,omitempty"`
	}{Event: "finished", Counts: counts}
	if err != nil {
		summary.Error = fault.From(err)
	}
	switch {
	case c.Bool("json"):
		printJSONLine(summary)
	case c.Bool("check") && err == nil:
		fmt.Printf("%d to make, %d unchanged, %d failed\n", counts.Due, counts.Skipped, counts.Failed)
	case err == nil:
		fmt.Printf("%d made, %d unchanged, %d failed\n", counts.Made, counts.Skipped, counts.Failed)
	}
	if err == nil && counts.Failed > 0 {
		return fmt.Errorf("%d of %d films failed", counts.Failed, counts.Made+counts.Skipped+counts.Failed+counts.Due)
	}
	return err
}

func (p *Program) runBatch(c *urfave.Context, plan BatchPlanner) (batch.Counts, error) {
	b, err := batchOf(c)
	if err != nil {
		return batch.Counts{}, err
	}
	sources, err := p.sourcesOf(c)
	if err != nil {
		return batch.Counts{}, err
	}
	run, err := plan(b, sources)
	if err != nil {
		return batch.Counts{}, err
	}
	run.DryRun = c.Bool("check")
	bar := NewBar()
	defer bar.Finish()
	return run.Export(c.Context, func(event batch.Event) {
		bar.Clear()
		printEvent(c, event)
	}, func(progress jobs.Progress) {
		bar.Describe(progress.Stage)
		bar.Set(min(int(progress.Fraction*BarSteps), BarSteps-1))
	})
}

// sourcesOf lists the projects and documents that were named, or else the project that the engine has open.
func (p *Program) sourcesOf(c *urfave.Context) (paths []string, err error) {
	for _, path := range append(c.Args().Slice(), c.String("project")) {
		if path != "" {
			paths = append(paths, Absolute(path))
		}
	}
	if paths != nil {
		return paths, nil
	}
	t, err := p.FindProject(c)
	return []string{t.Project}, err
}

func batchOf(c *urfave.Context) (exports.Batch, error) {
	b := exports.Batch{
		Presets:   presetsOf(c),
		Overwrite: c.Bool("overwrite"),
		Data:      exports.Data{Path: Absolute(c.String("data")), Encoding: c.String("encoding")},
		Folder:    Absolute(c.String("out-dir")),
	}
	if name := c.String("output"); name != "" {
		if b.Folder != "" && !filepath.IsLocal(name) {
			return b, errors.New("with --out-dir, -o is a name inside that folder")
		}
		b.Path = Absolute(filepath.Join(b.Folder, name))
	}
	return b, nil
}

func printEvent(c *urfave.Context, event batch.Event) {
	switch {
	case c.Bool("json"):
		printJSONLine(event)
	case event.Outcome == batch.Failed:
		fmt.Fprintf(os.Stderr, "failed: %s: %v\n", event.From, event.Error)
	case event.Outcome == batch.Made:
		printResult(*event.Result)
	case event.Outcome == batch.Skipped:
		fmt.Printf("%s: unchanged\n", event.Path)
	case event.Outcome == batch.Due && c.Bool("check"):
		fmt.Printf("%s: to make\n", event.Path)
	}
}

func printJSONLine(event any) {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	encoder.Encode(event)
}
