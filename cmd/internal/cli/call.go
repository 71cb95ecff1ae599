package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"mime"
	"os"
	"path/filepath"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/rs/zerolog"
	urfave "github.com/urfave/cli/v2"

	"caskfilm/engine/jobs"
	"caskfilm/export/destination"
	"caskfilm/internal/fault"
	"caskfilm/internal/textfile"
	"caskfilm/mcp/bridge"
	"caskfilm/mcp/client"
	"caskfilm/mcp/engineclient"
	"caskfilm/mcp/host"
)

// Call is the command that calls any tool.
func (p *Program) Call() *urfave.Command {
	return &urfave.Command{
		Name: "call", Usage: "call any tool, as an agent would", ArgsUsage: "TOOL [JSON]", Before: Arguments(1, 2), Action: p.call,
		Description: "Prints the answer as JSON. With - for JSON, the arguments are read from standard input.",
		Flags: []urfave.Flag{
			&urfave.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "write a picture to `FILE` instead of a temporary one"},
			&urfave.BoolFlag{Name: "overwrite", Usage: "replace that file if it exists"},
			&urfave.BoolFlag{Name: "wait", Usage: "wait for a job to end; without a running engine this always happens"},
			ProjectFlag, InstanceFlag,
		},
	}
}

func (p *Program) call(c *urfave.Context) error {
	t, err := p.findTarget(c, c.String("project"))
	if err != nil {
		return err
	}
	// Only what agents are served may be called, though the engine's socket offers more.
	tool, err := host.New(p.App, p.Tools(), "", zerolog.Nop()).Find(c.Args().First())
	if err != nil {
		return err
	}
	if err := t.admitAgent(tool); err != nil {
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
		example := strings.TrimSuffix(p.App.Example, p.App.Extension)
		return fmt.Errorf(`the arguments are not JSON (%v); write them like '{"name": %q}'`, err, example)
	}
	return t.with(c, true, func(c *urfave.Context, conn *Connection) error {
		err := p.callTool(c, conn, tool, json.RawMessage(arguments))
		switch {
		case err == nil:
			return nil
		case fault.Is(err, fault.NoProject) && conn.own:
			return fmt.Errorf("%s: no engine is running, so name the project with --project %s", fault.NoProject, p.App.Example)
		}
		return withCode(err)
	})
}

// admitAgent holds a call to the gates that an agent's must pass, since the person's socket has none.
func (t Target) admitAgent(tool host.Tool) error {
	own, config := t.home.Of(t.program.App), buildConfig()
	if len(t.engines) > 0 {
		config = t.engines[0].Config
	}
	on, err := own.AccessOn(config)
	if err != nil {
		return err
	}
	if !on {
		return withCode(bridge.AccessOff(t.program.App))
	}
	if _, err := own.SignedIn(); err != nil && tool.Flags&host.Ungated == 0 {
		return withCode(err)
	}
	return nil
}

// withCode starts an error with its code, for scripts.
func withCode(err error) error { return fmt.Errorf("%s: %w", fault.From(err).Code, err) }

func (p *Program) callTool(c *urfave.Context, conn *Connection, tool host.Tool, arguments json.RawMessage) error {
	result, err := conn.Call(c.Context, tool.Name, arguments)
	if err != nil {
		return err
	}
	answer, err := engineclient.Answer(result)
	if err != nil {
		return err
	}
	if picture, ok := result.Content[0].(*mcp.ImageContent); ok {
		return p.printPicture(c, conn, picture, answer)
	}
	var started jobs.Status
	_ = json.Unmarshal(answer, &started) // most answers are not about a job
	if started.ID == "" || strings.HasPrefix(tool.Name, "job_") || !(conn.own || c.Bool("wait")) {
		return printJSON(answer)
	}
	if _, err := Follow[json.RawMessage](c.Context, conn, started.ID); err != nil {
		return err
	}
	ended, err := client.Ask[json.RawMessage](c.Context, conn.Call, "job_status", client.Args{"job_id": started.ID})
	if err != nil {
		return err
	}
	return printJSON(ended)
}

func (p *Program) printPicture(c *urfave.Context, conn *Connection, picture *mcp.ImageContent, answer json.RawMessage) error {
	var fields map[string]any
	if err := json.Unmarshal(answer, &fields); err != nil {
		return err
	}
	path, err := p.savePicture(c, conn, picture)
	if err != nil {
		return err
	}
	fields["file"] = path
	return printJSON(fields)
}

func (p *Program) savePicture(c *urfave.Context, conn *Connection, picture *mcp.ImageContent) (path string, err error) {
	path = c.String("output")
	extension := "." + strings.TrimPrefix(picture.MIMEType, "image/")
	if path == "" {
		file, err := os.CreateTemp("", p.App.Program+"-*"+extension)
		if err != nil {
			return "", err
		}
		_, err = file.Write(picture.Data)
		return file.Name(), errors.Join(err, file.Close())
	}
	if mime.TypeByExtension(strings.ToLower(filepath.Ext(path))) != picture.MIMEType {
		return "", fmt.Errorf(`the picture is %s, so its file must end in %s; the tool's "format" argument chooses another`, picture.MIMEType, extension)
	}
	to := destination.Destination{Path: Absolute(path), Overwrite: c.Bool("overwrite")}
	if _, err := os.Lstat(path); err == nil && !to.Overwrite {
		return "", fault.New(fault.Exists, "%s already exists; choose another name, or pass --overwrite", path)
	}
	seen, err := client.Ask[observation](c.Context, conn.Call, p.App.FirstCall, nil)
	if err == nil && seen.Project != nil {
		to, err = p.Guard(seen.Project.Path, to)
	}
	if err != nil {
		return "", err
	}
	return path, to.Write(picture.Data)
}
