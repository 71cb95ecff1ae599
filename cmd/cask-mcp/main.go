// Command cask-mcp is the bridge that MCP clients start. It speaks MCP on stdio and passes calls to a running engine.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/urfave/cli/v2"

	"caskfilm/film/filmapp"
	"caskfilm/internal/home"
	"caskfilm/internal/release"
	"caskfilm/mcp/bridge"
	"caskfilm/mcp/engineclient"
	"caskfilm/mcp/handshake"
	"caskfilm/mcp/profile"
)

func main() {
	app := &cli.App{
		Name: "cask-mcp", Usage: "connect an MCP client to caskfilm", Version: release.Version, HideHelpCommand: true, Action: run,
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "launch", Usage: "start an engine when none is running"},
			&cli.StringFlag{Name: "tools", Usage: "serve only `SET`: core, cut, all, or areas such as timeline,clips"},
			&cli.StringFlag{Name: "instance", EnvVars: []string{handshake.PinVariable}, Usage: "use only the engine that matches `SELECTOR`"},
		},
		OnUsageError: func(_ *cli.Context, err error, _ bool) error { return err }, // the default prints help into the protocol's stream
	}
	if err := app.Run(os.Args); err != nil {
		fmt.Fprintln(os.Stderr, "cask-mcp:", err)
		os.Exit(1)
	}
}

func run(c *cli.Context) error {
	if c.Args().Present() {
		return fmt.Errorf("%q is not a flag; see cask-mcp --help", c.Args().First())
	}
	selection, err := profile.Parse(c.String("tools"), filmapp.App.Areas)
	if err != nil {
		return err
	}
	user, err := home.Find()
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(c.Context, os.Interrupt, syscall.SIGTERM)
	defer stop()
	dir, _ := os.Getwd() // without one, relative paths start where the engine runs
	b := &bridge.Bridge{
		App:    filmapp.App,
		Home:   user,
		Pin:    handshake.Selector(c.String("instance")),
		Launch: c.Bool("launch"),
		Caller: engineclient.Caller{Dir: dir, Tools: selection},
	}
	if err := b.Run(ctx, &mcp.StdioTransport{}); !errors.Is(err, context.Canceled) && !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}
