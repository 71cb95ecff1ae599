package main

import (
	urfave "github.com/urfave/cli/v2"

	"caskfilm/cmd/internal/cli"
	common "caskfilm/common/exports"
	"caskfilm/export/batch"
	"caskfilm/export/preset"
	"caskfilm/flow/edit"
	"caskfilm/flow/exports"
)

var exportCommand = cli.ExportCommand(exportFilms, preset.NamesOf(preset.Graphics()),
	&urfave.Float64Flag{
		Name: "scale", DefaultText: "1", Usage: "draw the film at this `MULTIPLE` of its size",
		Action: cli.Limited[exports.OutputArg, float64]("Scale"),
	},
	&urfave.StringFlag{Name: "at", Usage: "export the one frame at these `SECONDS`, to a .png or .jpg"},
)

// exportFilms sends one film of a project through the tools, where a running engine shows it as a job. Anything more is a batch.
func exportFilms(c *urfave.Context) error {
	if cli.IsBatch(c) {
		return withoutEngine(exportBatch)(c)
	}
	return program.OnProject(func(c *urfave.Context, s *cli.Connection) error { return cli.ExportFilm(c, s, outputOf(c)) })(c)
}

func exportBatch(c *urfave.Context, call edit.Call) error {
	return program.ExportBatch(c, func(b common.Batch, paths []string) (batch.Run, error) {
		return exports.PlanBatch(c.Context, call, b, outputOf(c), paths)
	})
}

func outputOf(c *urfave.Context) exports.OutputArg {
	encoding := cli.EncodingOf(c)
	return exports.OutputArg{
		Preset:       encoding.Preset,
		Scale:        c.Float64("scale"),
		Width:        encoding.Width,
		Height:       encoding.Height,
		CRF:          encoding.CRF,
		MaxMegabytes: encoding.MaxMegabytes,
		Loudness:     encoding.Loudness,
		Hardware:     encoding.Hardware,
		RangeArg:     edit.RangeArg{Start: edit.Time(c.String("start")), End: edit.Time(c.String("end"))},
		At:           edit.Time(c.String("at")),
	}
}
