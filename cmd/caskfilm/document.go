package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"caskfilm/export"
	"caskfilm/internal/editor"
)

var dumpCommand = &cli.Command{
	Name: "dump", Usage: "write a project as a JSON document", ArgsUsage: "[PROJECT]", Before: arguments(0, 1), Action: onFiles(dump),
	Flags: []cli.Flag{
		&cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "the `FILE` to write, with paths relative to it; by default it is printed, with absolute paths"},
		&cli.BoolFlag{Name: "overwrite", Usage: "replace the file if it exists"},
		projectFlag, instanceFlag,
	},
}

func dump(c *cli.Context, call editor.Call) error {
	t, err := aimAtProject(c)
	if err != nil {
		return err
	} else if path := c.String("output"); path != "" {
		return call.DumpTo(t.project, export.Destination{Path: absolute(path), Overwrite: c.Bool("overwrite")})
	}
	text, err := call.Dump(t.project)
	if err == nil {
		_, err = os.Stdout.Write(text)
	}
	return err
}

var newCommand = &cli.Command{
	Name: "new", Usage: "make a project of a JSON document", ArgsUsage: "--from DOCUMENT [PROJECT]", Before: arguments(0, 1), Action: onFiles(createFrom),
	Flags: []cli.Flag{&cli.StringFlag{Name: "from", Usage: "the `DOCUMENT` to read"}},
}

func createFrom(c *cli.Context, call editor.Call) error {
	if c.String("from") == "" {
		return errors.New("say what the project is made of: --from film.json")
	}
	dir, err := call.CreateFrom(absolute(c.String("from")), absolute(cmp.Or(c.Args().First(), ".")))
	if err == nil {
		fmt.Println(dir)
	}
	return err
}
