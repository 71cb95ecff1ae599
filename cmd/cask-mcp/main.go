// Command cask-mcp is the bridge that MCP clients start. It speaks MCP on stdio and passes calls to a running engine.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/urfave/cli/v2"

	"caskfilm/film/filmapp"
	"caskfilm/flow/flowapp"
	"caskfilm/internal/app"
	"caskfilm/internal/home"
	"caskfilm/internal/release"
	"caskfilm/mcp/bridge"
	"caskfilm/mcp/engineclient"
	"caskfilm/mcp/handshake"
	"caskfilm/mcp/profile"
)

// apps are those that the bridge can serve. The first is the default.
var apps = []app.App{filmapp.App, flowapp.App}

func main() {
	parser := &cli.App{
		Name: "cask-mcp", Usage: "connect an MCP client to caskfilm or caskflow", Version: release.Version, HideHelpCommand: true, Action: run,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "app", Value: apps[0].Name, Usage: "the `APP` to serve: " + appNames()},
			&cli.BoolFlag{Name: "launch", Usage: "start an engine when none is running"},
			&cli.StringFlag{Name: "tools", Usage: "serve only `SET`: core, all, the film editor's cut, or areas such as project,export"},
			&cli.StringFlag{Name: "instance", EnvVars: []string{handshake.PinVariable}, Usage: "use only the engine that matches `SELECTOR`"},
		},
		OnUsageError: func(_ *cli.Context, err error, _ bool) error { return err }, // the default prints help into the protocol's stream
	}
	if err := parser.Run(os.Args); err != nil {
		fmt.Fprintln(os.Stderr, "cask-mcp:", err)
		os.Exit(1)
	}
}

func run(c *cli.Context) error {
	if c.Args().Present() {
		return fmt.Errorf("%q is not a flag; see cask-mcp --help", c.Args().First())
	}
	served, err := findApp(c.String("app"))
	if err != nil {
		return err
	}
	selection, err := profile.Parse(c.String("tools"), served)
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
		App:    served,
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

func findApp(name string) (app.App, error) {
	for _, a := range apps {
		if strings.EqualFold(a.Name, name) {
			return a, nil
		}
	}
	return app.App{}, fmt.Errorf("there is no app %q; --app takes %s", name, appNames())
}

func appNames() string {
	var names []string
	for _, a := range apps {
		names = append(names, a.Name)
	}
	return strings.Join(names, " or ")
}
