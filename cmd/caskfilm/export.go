package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"caskfilm/export"
	"caskfilm/internal/drive"
	"caskfilm/internal/jobs"
)

var exportCommand = &cli.Command{
	Name: "export", Usage: "export a project's film", ArgsUsage: "PROJECT -o FILE", Before: arguments(0, 1), Action: onProject(exportFilm),
	Flags: []cli.Flag{
		&cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "the MP4 `FILE` to write"},
		&cli.StringFlag{Name: "preset", Value: string(export.Presets[0].Name), Usage: fmt.Sprint("one of ", export.PresetNames())},
		&cli.StringFlag{Name: "start", Usage: "export from these `SECONDS` on"},
		&cli.StringFlag{Name: "end", Usage: "export up to these `SECONDS`"},
		&cli.BoolFlag{Name: "overwrite", Usage: "replace the file if it exists"},
		jsonFlag, projectFlag, instanceFlag,
	},
}

func exportFilm(c *cli.Context, s *session) error {
	if c.String("output") == "" {
		return errors.New("say where the film goes: -o film.mp4")
	}
	status, err := drive.Ask[jobs.Status](c.Context, s.call, "export_start", drive.Args{
		"path": c.String("output"), "preset": c.String("preset"), "start": c.String("start"), "end": c.String("end"), "overwrite": c.Bool("overwrite"),
	})
	if err != nil {
		return err
	}
	result, err := follow[export.Result](c.Context, s, status.ID)
	if err != nil {
		return err
	}
	return show(c, result, func() {
		for _, warning := range result.Warnings {
			fmt.Fprintln(os.Stderr, "warning:", warning)
		}
		fmt.Printf("%s: %d frames (%d copied, %d reused, %d encoded), %.1f MB, in %.1f s\n",
			result.Path, result.Frames, result.Copied, result.Reused, result.Encoded, float64(result.Bytes)/1e6, result.Took)
	})
}
