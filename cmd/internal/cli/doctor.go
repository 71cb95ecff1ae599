package cli

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	urfave "github.com/urfave/cli/v2"

	"caskfilm/export/preset"
	"caskfilm/internal/app"
	"caskfilm/internal/home"
	"caskfilm/internal/process"
	"caskfilm/internal/release"
	"caskfilm/mcp/client"
	"caskfilm/mcp/clients"
	"caskfilm/mcp/handshake"
	"caskfilm/media/ffmpeg"
)

// Doctor is the command that finds out why an agent cannot work.
func (p *Program) Doctor() *urfave.Command {
	return &urfave.Command{
		Name: "doctor", Usage: "find out why an agent cannot connect or edit", Before: Arguments(0, 0), Flags: []urfave.Flag{InstanceFlag},
		Action: func(c *urfave.Context) error {
			user, err := home.Find()
			if err != nil {
				return err
			}
			d := &doctor{app: p.App, home: user, pin: handshake.Selector(c.String("instance")), engines: p.engines(c.Context, user)}
			return d.examine(c.Context)
		},
	}
}

type verdict string

const (
	sound   verdict = "ok"
	notable verdict = "note"
	broken  verdict = "FAIL"
	skipped verdict = "skip"
)

// finding is the outcome of a check and, unless all is well, how to mend it.
type finding struct {
	verdict    verdict
	seen, mend string
}

type doctor struct {
	app     app.App
	home    home.Home
	pin     handshake.Selector
	engines []handshake.Entry

	accessOff bool
	clients   []clients.Status
	// observed is what the engine said of itself, once it has been reached.
	observed *observation
}

// examine walks the path from ffmpeg to an edit, in the order that failures happen.
func (d *doctor) examine(ctx context.Context) error {
	problems := 0
	for _, step := range []struct {
		name  string
		check func(context.Context) finding
	}{
		{"ffmpeg", d.ffmpeg}, {"engine running", d.engine}, {"access on", d.access}, {"client registered", d.registered},
		{"client entries", d.entries}, {"bridge reaches engine", d.bridge}, {"project open", d.project}, {"lease", d.lease}, {"several copies", d.copies},
	} {
		found := step.check(ctx)
		fmt.Printf("%-4s  %s: %s\n", found.verdict, step.name, found.seen)
		if found.mend != "" {
			fmt.Printf("      fix: %s\n", found.mend)
		}
		if found.verdict == broken {
			problems++
		}
	}
	if problems > 0 {
		return fmt.Errorf("%d of the checks failed; mend the first one first", problems)
	}
	return nil
}

// command quotes one that the person should run.
func (d *doctor) command(args string) string { return "`" + d.app.Program + " " + args + "`" }

func (d *doctor) ffmpeg(ctx context.Context) finding {
	tool, err := ffmpeg.Find(ctx)
	if err != nil {
		return finding{broken, strings.TrimSuffix(err.Error(), "; "+ffmpeg.HowToInstall), ffmpeg.HowToInstall}
	}
	built, _ := ffmpeg.Encoders(ctx)
	if lacking := preset.Presets[0].Lacks(built); len(lacking) > 0 {
		return finding{broken, fmt.Sprintf("%s was built without %v", tool.Path, lacking), ffmpeg.HowToInstall}
	}
	return finding{sound, tool.Version + " at " + tool.Path, ""}
}

func (d *doctor) engine(context.Context) finding {
	if len(d.engines) == 0 {
		return finding{broken, "none", "run " + d.command("serve") + "; a client registered by " + d.command("connect") + " also starts one when it needs to"}
	}
	return finding{sound, handshake.Describe(d.engines), ""}
}

func (d *doctor) access(context.Context) finding {
	settings, err := d.home.Settings().Read()
	switch d.accessOff = err != nil || settings.AccessOff; {
	case err != nil:
		return finding{broken, "the settings cannot be read, which counts as off", err.Error()}
	case settings.AccessOff:
		return finding{broken, "Agent Access is off", "run " + d.command("access on")}
	}
	return finding{sound, "Agent Access is on", ""}
}

func (d *doctor) registered(context.Context) finding {
	var titles []string
	for _, client := range clients.All(d.app) {
		status := client.Inspect(d.engines)
		if d.clients = append(d.clients, status); status.Registered {
			titles = append(titles, client.Title)
		}
	}
	if len(titles) == 0 {
		return finding{broken, "with none of the known clients",
			"run " + d.command("connect "+strings.Join(clients.Names(), "|")) + ", or " + d.command("connect --print") + " for any other"}
	}
	return finding{sound, strings.Join(titles, ", "), ""}
}

func (d *doctor) entries(context.Context) finding {
	var seen, mends []string
	for _, status := range d.clients {
		for _, problem := range status.Problems {
			seen, mends = append(seen, problem.Cause), append(mends, problem.Mend)
		}
	}
	if len(seen) > 0 {
		return finding{broken, strings.Join(seen, "; "), strings.Join(mends, "; ")}
	}
	return finding{sound, "none is stale or overridden", ""}
}

func (d *doctor) bridge(ctx context.Context) finding {
	if len(d.engines) == 0 || d.accessOff {
		return finding{skipped, "needs an engine, with access on", ""}
	}
	path, err := process.Sibling("cask-mcp")
	if err != nil {
		return finding{broken, "there is no bridge", err.Error()}
	}
	if d.observed, err = d.observeThrough(ctx, path); err != nil {
		return finding{broken, err.Error(), "give the client and the engine the same CASKFILM_HOME and a pin that matches; restart an engine that is frozen"}
	}
	return finding{sound, fmt.Sprintf("%s reaches pid %d", path, d.observed.Engine.PID), ""}
}

// observeThrough runs the real bridge, as a client would.
func (d *doctor) observeThrough(ctx context.Context, bridge string) (*observation, error) {
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	cmd := exec.Command(bridge)
	cmd.Env = append(os.Environ(), handshake.PinVariable+"="+string(d.pin))
	connection, err := mcp.NewClient(&mcp.Implementation{Name: d.app.Program + " doctor", Version: release.Version}, nil).Connect(ctx, &mcp.CommandTransport{Command: cmd}, nil)
	if err != nil {
		return nil, err
	}
	defer connection.Close()
	return client.Ask[*observation](ctx, client.Over(connection), "observe", nil)
}

func (d *doctor) project(context.Context) finding {
	switch {
	case d.observed == nil:
		return finding{skipped, "needs the bridge", ""}
	case d.observed.Project == nil:
		return finding{notable, "no project is open", "ask the agent to open or create one, or run " + d.command("serve "+d.app.Example)}
	}
	return finding{sound, d.observed.Project.Path, ""}
}

func (d *doctor) lease(context.Context) finding {
	switch {
	case d.observed == nil || d.observed.Project == nil:
		return finding{skipped, "needs a project", ""}
	case !d.observed.Writable:
		return finding{broken, "writes are refused", d.observed.Refusal}
	}
	return finding{sound, "this engine may edit", ""}
}

func (d *doctor) copies(context.Context) finding {
	if len(d.engines) > 1 && d.pin == "" {
		return finding{notable, fmt.Sprintf("%d engines are running, and a client takes the most recently published", len(d.engines)),
			fmt.Sprintf("stop the others, or pin one with `cask-mcp --instance pid:%d` or %s", d.engines[0].PID, handshake.PinVariable)}
	}
	return finding{sound, "there is no doubt which engine is meant", ""}
}
