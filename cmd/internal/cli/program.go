// Package cli has the commands that every app has, and the ways in which an app's own reach its engine.
package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/rs/zerolog"
	urfave "github.com/urfave/cli/v2"
	"golang.org/x/term"

	"caskfilm/engine/session"
	"caskfilm/export/destination"
	"caskfilm/internal/app"
	"caskfilm/internal/cache"
	"caskfilm/internal/home"
	"caskfilm/internal/release"
	"caskfilm/library"
	"caskfilm/mcp/host"
	"caskfilm/media/ffmpeg"
)

// Program is an app's command line.
type Program struct {
	App app.App
	// NewEditor starts a session of the app in this process.
	NewEditor func(session.Options) (Editor, error)
	// Tools lists those that agents may call. They are bound to no session, so they can only be read.
	Tools func() []host.Tool
	// Guard returns a destination that refuses to replace the media of the project in a folder.
	Guard func(projectDir string, to destination.Destination) (destination.Destination, error)
}

// Editor is a session, and the engine that would serve it.
type Editor struct {
	Session
	Engine *host.Engine
}

// Session is what the commands need of a [session.Session], whatever its app.
type Session interface {
	Load(ctx context.Context, path string, takeLease bool) (session.Opened, error)
	YieldLease(ctx context.Context)
	TakeLaterEdits(ctx context.Context) error
	Close() error
}

// Run runs the command that the process was started with, and returns its exit code.
func (p *Program) Run(commands ...*urfave.Command) int {
	release.Program = p.App.Program
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C does not wait for the clean-up
	parser := &urfave.App{
		Name: p.App.Program, Usage: p.App.Description + " that agents drive over MCP", Version: release.Version,
		Commands:                  append(commands, p.completion(), p.complete()),
		DisableSliceFlagSeparator: true, // a name may have a comma
		Before:                    openProbeCache,
		Action:                    UnknownCommand,
		ExitErrHandler:            func(*urfave.Context, error) {},
	}
	args, err := flagsFirst(parser.Commands, os.Args)
	if err == nil {
		err = parser.RunContext(ctx, args)
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", p.App.Program, err)
		return 1
	}
	return 0
}

// openProbeCache lets this run use what earlier ones found out about the machine's files. The doctor looks for itself.
func openProbeCache(c *urfave.Context) error {
	if user, err := home.Find(); err == nil && c.Args().First() != "doctor" { // a command that needs a home reports the error
		facts := cache.New(user.Path("facts"), 16<<20)
		library.SetCache(facts)
		ffmpeg.SetCache(facts)
	}
	return nil
}

func newLog() zerolog.Logger {
	console := zerolog.ConsoleWriter{Out: os.Stderr, TimeFormat: time.TimeOnly, NoColor: !OnTerminal()}
	return zerolog.New(console).Level(zerolog.InfoLevel).With().Timestamp().Logger()
}

// OnTerminal reports whether a person is reading standard error.
func OnTerminal() bool { return term.IsTerminal(int(os.Stderr.Fd())) }
