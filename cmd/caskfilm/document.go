package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	urfave "github.com/urfave/cli/v2"

	"caskfilm/cmd/internal/cli"
	"caskfilm/export/destination"
	"caskfilm/film/edit"
	"caskfilm/film/exports"
)

var dumpCommand = &urfave.Command{
	Name: "dump", Usage: "write a project as a JSON document", ArgsUsage: "[PROJECT]",
	Before: cli.Arguments(0, 1), Action: withoutEngine(dump),
	Flags: []urfave.Flag{
		&urfave.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "the `FILE` to write, with paths relative to it; by default it is printed, with absolute paths"},
		&urfave.BoolFlag{Name: "overwrite", Usage: "replace the file if it exists"},
		cli.ProjectFlag, cli.InstanceFlag,
	},
}

func dump(c *urfave.Context, call edit.Call) error {
	t, err := program.FindProject(c)
	if err != nil {
		return err
	}
	if path := c.String("output"); path != "" {
		return exports.DumpTo(call, t.Project, destination.Destination{Path: cli.Absolute(path), Overwrite: c.Bool("overwrite")})
	}
	text, err := exports.Dump(call, t.Project)
	if err == nil {
		_, err = os.Stdout.Write(text)
	}
	return err
}

var newCommand = &urfave.Command{
	Name: "new", Usage: "make a project of a JSON document", ArgsUsage: "--from DOCUMENT [PROJECT]",
	Before: cli.Arguments(0, 1), Action: withoutEngine(createFrom),
	Flags: []urfave.Flag{&urfave.StringFlag{Name: "from", Usage: "the `DOCUMENT` to read"}},
}

func createFrom(c *urfave.Context, call edit.Call) error {
	if c.String("from") == "" {
		return errors.New("say what the project is made of: --from film.json")
	}
	dir, err := exports.CreateFrom(c.Context, call, cli.Absolute(c.String("from")), cli.Absolute(cmp.Or(c.Args().First(), ".")))
	if err == nil {
		fmt.Println(dir)
	}
	return err
}
