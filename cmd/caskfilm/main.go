// Command caskfilm is the engine, and a person's command line for it.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/rs/zerolog"
	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"caskfilm/internal/cache"
	"caskfilm/internal/home"
	"caskfilm/internal/release"
	"caskfilm/library"
	"caskfilm/media/ffmpeg"
)

func main() { os.Exit(run()) }

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C does not wait for the clean-up
	app := &cli.App{
		Name: "caskfilm", Usage: "a film editor that agents drive over MCP", Version: release.Version,
		Commands: []*cli.Command{
			serveCommand, watchCommand, connectCommand, doctorCommand, exportCommand, dumpCommand, newCommand, callCommand,
			undoCommand, redoCommand, historyCommand, leaseCommand, accessCommand, budgetCommand, keysCommand, cacheCommand, setupCommand,
			completionCommand, completeCommand,
		},
		DisableSliceFlagSeparator: true, // a timeline's name may have a comma
		Before:                    recallFacts,
		Action:                    unknownCommand,
		ExitErrHandler:            func(*cli.Context, error) {},
	}
	args, err := flagsFirst(app.Commands, os.Args)
	if err == nil {
		err = app.RunContext(ctx, args)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "caskfilm:", err)
		return 1
	}
	return 0
}

// recallFacts lets this run use what earlier ones found out about the machine's files. The doctor looks for itself.
func recallFacts(c *cli.Context) error {
	if user, err := home.Find(); err == nil && c.Args().First() != doctorCommand.Name { // a command that needs a home reports the error
		facts := cache.New(user.Path("facts"), 16<<20)
		library.RememberIn(facts)
		ffmpeg.RememberIn(facts)
	}
	return nil
}

func newLog() zerolog.Logger {
	console := zerolog.ConsoleWriter{Out: os.Stderr, TimeFormat: time.TimeOnly, NoColor: !onTerminal()}
	return zerolog.New(console).Level(zerolog.InfoLevel).With().Timestamp().Logger()
}

func onTerminal() bool { return term.IsTerminal(int(os.Stderr.Fd())) }
