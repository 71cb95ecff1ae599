package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	urfave "github.com/urfave/cli/v2"

	"caskfilm/export/destination"
)

// Documents is how an app's projects become JSON documents, and documents projects.
type Documents[Call Session] struct {
	Start Starter[Call]
	// Dump returns the document of the project in a folder, and DumpTo writes it with paths that are relative to it.
	Dump   func(call Call, projectDir string) ([]byte, error)
	DumpTo func(call Call, projectDir string, to destination.Destination) error
	// CreateFrom makes a project of a document, and returns its folder.
	CreateFrom func(ctx context.Context, call Call, document, path string) (string, error)
}

// DumpCommand is the command that writes a project as a document.
func (d Documents[Call]) DumpCommand(p *Program) *urfave.Command {
	dump := func(c *urfave.Context, call Call) error {
		t, err := p.FindProject(c)
		if err != nil {
			return err
		}
		if path := c.String("output"); path != "" {
			return d.DumpTo(call, t.Project, destination.Destination{Path: Absolute(path), Overwrite: c.Bool("overwrite")})
		}
		text, err := d.Dump(call, t.Project)
		if err != nil {
			return err
		}
		_, err = os.Stdout.Write(text)
		return err
	}
	return &urfave.Command{
		Name: "dump", Usage: "write a project as a JSON document", ArgsUsage: "[PROJECT]",
		Before: Arguments(0, 1), Action: d.Start.Action(dump),
		Flags: []urfave.Flag{
			&urfave.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "the `FILE` to write, with paths relative to it; by default it is printed, with absolute paths"},
			&urfave.BoolFlag{Name: "overwrite", Usage: "replace the file if it exists"},
			ProjectFlag, InstanceFlag,
		},
	}
}

// NewCommand is the command that makes a project of a document.
func (d Documents[Call]) NewCommand() *urfave.Command {
	create := func(c *urfave.Context, call Call) error {
		if c.String("from") == "" {
			return errors.New("say what the project is made of: --from film.json")
		}
		dir, err := d.CreateFrom(c.Context, call, Absolute(c.String("from")), Absolute(cmp.Or(c.Args().First(), ".")))
		if err != nil {
			return err
		}
		fmt.Println(dir)
		return nil
	}
	return &urfave.Command{
		Name: "new", Usage: "make a project of a JSON document", ArgsUsage: "--from DOCUMENT [PROJECT]",
		Before: Arguments(0, 1), Action: d.Start.Action(create),
		Flags: []urfave.Flag{&urfave.StringFlag{Name: "from", Usage: "the `DOCUMENT` to read"}},
	}
}
