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
			return d.run(c.Context)
		},
	}
}

type checkStatus string

const (
	statusOK      checkStatus = "ok"
	statusNote    checkStatus = "note"
	statusFailed  checkStatus = "FAIL"
	statusSkipped checkStatus = "skip"
)

// finding is the outcome of a check and, unless all is well, how to fix it.
type finding struct {
	status    checkStatus
	seen, fix string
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

type step struct {
	name  string
	check func(context.Context) finding
}

// steps are the path from ffmpeg to an edit, in the order that failures happen.
func (d *doctor) steps() []step {
	steps := []step{{"ffmpeg", d.ffmpeg}, {"engine running", d.engine}, {"access on", d.access}}
	if d.app.NeedsSignIn {
		steps = append(steps, step{"signed in", d.signedIn})
	}
	return append(steps,
		step{"client registered", d.registered},
		step{"client entries", d.entries},
		step{"bridge reaches engine", d.bridge},
		step{"project open", d.project},
		step{d.app.WriteGuard, d.writable},
		step{"several copies", d.copies},
	)
}

func (d *doctor) run(ctx context.Context) error {
	problems := 0
	for _, step := range d.steps() {
		found := step.check(ctx)
		fmt.Printf("%-4s  %s: %s\n", found.status, step.name, found.seen)
		if found.fix != "" {
			fmt.Printf("      fix: %s\n", found.fix)
		}
		if found.status == statusFailed {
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
		return finding{statusFailed, strings.TrimSuffix(err.Error(), "; "+ffmpeg.HowToInstall), ffmpeg.HowToInstall}
	}
	built, _ := ffmpeg.Encoders(ctx)
	if lacking := preset.All[0].MissingEncoders(built); len(lacking) > 0 {
		return finding{statusFailed, fmt.Sprintf("%s was built without %v", tool.Path, lacking), ffmpeg.HowToInstall}
	}
	return finding{statusOK, tool.Version + " at " + tool.Path, ""}
}

func (d *doctor) engine(context.Context) finding {
	if len(d.engines) == 0 {
		fix := fmt.Sprintf("run %s; a client registered by %s also starts one when it needs to", d.command("serve"), d.command("connect"))
		return finding{statusFailed, "none", fix}
	}
	return finding{statusOK, handshake.Describe(d.engines), ""}
}

func (d *doctor) access(context.Context) finding {
	var config string
	if pinned, _ := d.pin.Filter(d.app, d.engines); len(pinned) > 0 { // the bridge's check reports a pin that matches nothing
		config = pinned[0].Config
	}
	on, err := d.home.Of(d.app).AccessOn(config)
	d.accessOff = !on
	switch {
	case err != nil:
		return finding{statusFailed, "the settings cannot be read, which counts as off", err.Error()}
	case !on:
		return finding{statusFailed, "Agent Access is off", "run " + d.command("access on")}
	}
	return finding{statusOK, "Agent Access is on", ""}
}

func (d *doctor) signedIn(context.Context) finding {
	name, err := d.home.Of(d.app).SignedIn()
	if err != nil {
		return finding{statusFailed, "nobody is", "run " + d.command("signin")}
	}
	return finding{statusOK, "as " + name, ""}
}

func (d *doctor) registered(context.Context) finding {
	var titles []string
	for _, client := range clients.All(d.app) {
		status := client.Inspect(d.engines)
		d.clients = append(d.clients, status)
		if status.Registered {
			titles = append(titles, client.Title)
		}
	}
	if len(titles) == 0 {
		return finding{statusFailed, "with none of the known clients",
			"run " + d.command("connect "+strings.Join(clients.Names(), "|")) + ", or " + d.command("connect --print") + " for any other"}
	}
	return finding{statusOK, strings.Join(titles, ", "), ""}
}

func (d *doctor) entries(context.Context) finding {
	var seen, fixes []string
	for _, status := range d.clients {
		for _, problem := range status.Problems {
			seen = append(seen, problem.Cause)
			fixes = append(fixes, problem.Fix)
		}
	}
	if len(seen) > 0 {
		return finding{statusFailed, strings.Join(seen, "; "), strings.Join(fixes, "; ")}
	}
	return finding{statusOK, "none is stale or overridden", ""}
}

func (d *doctor) bridge(ctx context.Context) finding {
	if len(d.engines) == 0 || d.accessOff {
		return finding{statusSkipped, "needs an engine, with access on", ""}
	}
	path, err := process.Sibling("cask-mcp")
	if err != nil {
		return finding{statusFailed, "there is no bridge", err.Error()}
	}
	if d.observed, err = d.observeThrough(ctx, path); err != nil {
		return finding{statusFailed, err.Error(), "give the client and the engine the same CASKFILM_HOME and a pin that matches; restart an engine that is frozen"}
	}
	return finding{statusOK, fmt.Sprintf("%s reaches pid %d", path, d.observed.Engine.PID), ""}
}

// observeThrough runs the real bridge, as a client would.
func (d *doctor) observeThrough(ctx context.Context, bridge string) (*observation, error) {
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	cmd := exec.Command(bridge, d.app.BridgeArgs()...)
	cmd.Env = append(os.Environ(), handshake.PinVariable+"="+string(d.pin))
	agent := mcp.NewClient(&mcp.Implementation{Name: d.app.Program + " doctor", Version: release.Version}, nil)
	connection, err := agent.Connect(ctx, &mcp.CommandTransport{Command: cmd}, nil)
	if err != nil {
		return nil, err
	}
	defer connection.Close()
	return client.Ask[*observation](ctx, client.ForSession(connection), d.app.FirstCall, nil)
}

func (d *doctor) project(context.Context) finding {
	switch {
	case d.observed == nil:
		return finding{statusSkipped, "needs the bridge", ""}
	case d.observed.Project == nil:
		return finding{statusNote, "no project is open", "ask the agent to open or create one, or run " + d.command("serve "+d.app.Example)}
	}
	return finding{statusOK, d.observed.Project.Path, ""}
}

func (d *doctor) writable(context.Context) finding {
	switch {
	case d.observed == nil || d.observed.Project == nil:
		return finding{statusSkipped, "needs a project", ""}
	case !d.observed.Writable:
		return finding{statusFailed, "writes are refused", d.observed.Refusal}
	}
	return finding{statusOK, "this engine may edit", ""}
}

func (d *doctor) copies(context.Context) finding {
	if len(d.engines) > 1 && d.pin == "" {
		bridge := strings.Join(append([]string{"cask-mcp"}, d.app.BridgeArgs()...), " ")
		return finding{statusNote, fmt.Sprintf("%d engines are running, and a client takes the most recently published", len(d.engines)),
			fmt.Sprintf("stop the others, or pin one with `%s --instance pid:%d` or %s", bridge, d.engines[0].PID, handshake.PinVariable)}
	}
	return finding{statusOK, "there is no doubt which engine is meant", ""}
}
