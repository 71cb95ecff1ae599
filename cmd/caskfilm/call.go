package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"mime"
	"os"
	"path/filepath"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/rs/zerolog"
	"github.com/urfave/cli/v2"

	"caskfilm/internal/drive"
	"caskfilm/internal/editor"
	"caskfilm/internal/fault"
	"caskfilm/internal/jobs"
	"caskfilm/internal/textfile"
	"caskfilm/mcp/bridge"
	"caskfilm/mcp/host"
	"caskfilm/mcp/link"
	"caskfilm/mcp/tools"
)

var callCommand = &cli.Command{
	Name: "call", Usage: "call any tool, as an agent would", ArgsUsage: "TOOL [JSON]", Before: arguments(1, 2), Action: call,
	Description: "Prints the answer as JSON. With - for JSON, the arguments are read from standard input.",
	Flags: []cli.Flag{
		&cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "write a picture to `FILE` instead of a temporary one"},
		&cli.BoolFlag{Name: "overwrite", Usage: "replace that file if it exists"},
		&cli.BoolFlag{Name: "wait", Usage: "wait for a job to end; without a running engine this always happens"},
		projectFlag, instanceFlag,
	},
}

func call(c *cli.Context) error {
	t, err := aim(c, c.String("project"))
	if err != nil {
		return err
	}
	if settings, err := t.home.Settings().Read(); err != nil || settings.AccessOff {
		return cmp.Or(err, bridge.ErrAccessOff)
	}
	// Only what agents are served may be called, though the engine's socket offers more.
	tool, err := host.New(tools.Inventory(new(editor.Editor)), "", zerolog.Nop()).Find(c.Args().First())
	if err != nil {
		return err
	}
	if tool.Kind != host.Read {
		if err := t.unambiguous(); err != nil {
			return err
		}
	}
	arguments := cmp.Or(c.Args().Get(1), "{}")
	if arguments == "-" {
		if arguments, err = textfile.Read(os.Stdin); err != nil {
			return fmt.Errorf("standard input: %w", err)
		}
	}
	if err := json.Unmarshal([]byte(arguments), new(json.RawMessage)); err != nil {
		return fmt.Errorf(`the arguments are not JSON (%v); write them like '{"name": "Film"}'`, err)
	}
	return t.with(c, true, func(c *cli.Context, s *session) error {
		err := callTool(c, s, tool, json.RawMessage(arguments))
		switch {
		case err == nil:
			return nil
		case fault.Is(err, fault.NoProject) && s.own:
			return fmt.Errorf("%s: no engine is running, so name the project with --project Film.cask", fault.NoProject)
		}
		return fmt.Errorf("%s: %w", fault.From(err).Code, err)
	})
}

func callTool(c *cli.Context, s *session, tool host.Tool, arguments json.RawMessage) error {
	result, err := s.call(c.Context, tool.Name, arguments)
	if err != nil {
		return err
	}
	answer, err := link.Answer(result)
	if err != nil {
		return err
	}
	if picture, ok := result.Content[0].(*mcp.ImageContent); ok {
		return printPicture(c, picture, answer)
	}
	var started jobs.Status
	_ = json.Unmarshal(answer, &started) // most answers are not about a job
	if started.ID == "" || strings.HasPrefix(tool.Name, "job_") || !(s.own || c.Bool("wait")) {
		return printJSON(answer)
	}
	if _, err := follow[json.RawMessage](c.Context, s, started.ID); err != nil {
		return err
	}
	ended, err := drive.Ask[json.RawMessage](c.Context, s.call, "job_status", drive.Args{"job_id": started.ID})
	if err != nil {
		return err
	}
	return printJSON(ended)
}

func printPicture(c *cli.Context, picture *mcp.ImageContent, answer json.RawMessage) error {
	file, err := createPicture(c.String("output"), c.Bool("overwrite"), picture.MIMEType)
	if err != nil {
		return err
	}
	_, err = file.Write(picture.Data)
	var fields map[string]any
	if err := cmp.Or(err, file.Close(), json.Unmarshal(answer, &fields)); err != nil {
		return err
	}
	fields["file"] = file.Name()
	return printJSON(fields)
}

func createPicture(path string, overwrite bool, mediaType string) (*os.File, error) {
	ending := "." + strings.TrimPrefix(mediaType, "image/")
	switch {
	case path == "":
		return os.CreateTemp("", "caskfilm-*"+ending)
	case mime.TypeByExtension(strings.ToLower(filepath.Ext(path))) != mediaType:
		return nil, fmt.Errorf(`the picture is %s, so its file must end in %s; the tool's "format" argument chooses another`, mediaType, ending)
	case overwrite:
		return os.Create(path)
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return nil, fault.New(fault.Exists, "%s already exists; choose another name, or pass --overwrite", path)
	}
	return file, err
}
