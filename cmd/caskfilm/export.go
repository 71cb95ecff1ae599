package main

import (
	"errors"
	"fmt"

	urfave "github.com/urfave/cli/v2"

	"caskfilm/cmd/internal/cli"
	common "caskfilm/common/exports"
	"caskfilm/export/batch"
	"caskfilm/export/preset"
	"caskfilm/film/edit"
	"caskfilm/film/exports"
	"caskfilm/media/mediatime"
)

var exportCommand = cli.ExportCommand(exportFilms, preset.Names(),
	&urfave.StringSliceFlag{Name: "timeline", Usage: "a timeline's id or `NAME`; the active one by default"},
	&urfave.BoolFlag{Name: "all-timelines", Usage: "export every timeline that is not empty"},
	&urfave.BoolFlag{Name: "no-copy", Usage: "encode every frame, for players that trip on spliced files"},
)

// exportFilms sends one film of a project through the tools, where a running engine shows it as a job. Anything more is a batch.
func exportFilms(c *urfave.Context) error {
	if c.Bool("all-timelines") && c.IsSet("timeline") {
		return errors.New("give --timeline or --all-timelines, not both")
	}
	severalTimelines := c.Bool("all-timelines") || len(c.StringSlice("timeline")) > 1
	if cli.IsBatch(c) || severalTimelines {
		return withoutEngine(exportBatch)(c)
	}
	return program.OnProject(exportFilm)(c)
}

func encodingOf(c *urfave.Context) preset.Encoding {
	encoding := cli.EncodingOf(c)
	encoding.Copy = new(!c.Bool("no-copy"))
	return encoding
}

func exportFilm(c *urfave.Context, s *cli.Connection) error {
	output := exports.OutputArg{Encoding: encodingOf(c)}
	for _, ref := range c.StringSlice("timeline") {
		err := withoutEngine(func(c *urfave.Context, call edit.Call) error {
			t, err := program.FindProject(c)
			if err == nil {
				output.TimelineID, err = exports.FindTimeline(call, t.Project, ref)
			}
			return err
		})(c)
		if err != nil {
			return err
		}
	}
	return cli.ExportFilm(c, s, output)
}

func exportBatch(c *urfave.Context, call edit.Call) error {
	return program.ExportBatch(c, func(shared common.Batch, paths []string) (_ batch.Run, err error) {
		b := exports.Batch{Batch: shared, Timelines: c.StringSlice("timeline"), AllTimelines: c.Bool("all-timelines")}
		b.Encoding = encodingOf(c)
		if b.Start, err = secondsOf(c, "start"); err != nil {
			return batch.Run{}, err
		}
		if b.End, err = secondsOf(c, "end"); err != nil {
			return batch.Run{}, err
		}
		return exports.PlanBatch(call, b, paths)
	})
}

func secondsOf(c *urfave.Context, flag string) (*edit.Seconds, error) {
	if c.String(flag) == "" {
		return nil, nil
	}
	ticks, err := mediatime.ParseSeconds(c.String(flag))
	if err != nil {
		return nil, fmt.Errorf("--%s: %w", flag, err)
	}
	return new(edit.Seconds(ticks)), nil
}
