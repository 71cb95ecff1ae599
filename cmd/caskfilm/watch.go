package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"

	"github.com/pkg/browser"
	"github.com/urfave/cli/v2"
	"golang.org/x/sync/errgroup"

	"caskfilm/film/filmapp"
	"caskfilm/internal/editor"
	"caskfilm/mcp/handshake"
	"caskfilm/mcp/host"
	"caskfilm/mcp/monitor"
)

var watchCommand = &cli.Command{
	Name: "watch", Usage: "open the monitor page, to watch, undo and take over", ArgsUsage: "[PROJECT]", Before: arguments(0, 1), Action: watch,
	Description: "It watches the running engine that has the project open. While there is none, it stands in as that engine.",
	Flags: []cli.Flag{
		&cli.BoolFlag{Name: "no-open", Usage: "only print the page's address"},
		&cli.IntFlag{Name: "port", Usage: "the `PORT` on 127.0.0.1; by default, any that is free"},
		instanceFlag,
	},
}

func watch(c *cli.Context) (err error) {
	t, err := aim(c, c.Args().First())
	if err != nil {
		return err
	}
	var own *host.Engine
	page, err := monitor.Listen(filmapp.App, strconv.Itoa(c.Int("port")), t.home, monitor.Engines{
		Running: func(ctx context.Context) []handshake.Entry { return engines(ctx, t.home) },
		Pin:     handshake.Selector(c.String("instance")), Project: t.project,
		AgentHere: func() bool { return own != nil && own.Host.Activity.AgentAtWork() },
	})
	if err != nil {
		return err
	}
	all, ctx := errgroup.WithContext(c.Context)
	showPage := func() {
		all.Go(func() error { return page.Serve(ctx) })
		announce(page, !c.Bool("no-open"))
	}
	if len(t.engines) > 0 {
		showPage()
		return all.Wait()
	}
	e, err := editor.New(editor.Options{Home: t.home, Log: newLog(), Config: buildConfig()})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, e.Close()) }()
	if own, err = standIn(ctx, e, t.project); err != nil {
		return err
	}
	own.Ready = showPage
	all.Go(func() error { return own.Run(ctx) })
	return all.Wait()
}

// standIn returns an engine for a project that no other has. It keeps the lease only for an agent that works through it.
func standIn(ctx context.Context, e *editor.Editor, project string) (*host.Engine, error) {
	if project != "" {
		if _, err := (editor.Call{Editor: e, Ctx: ctx}).ViewProject(project); err != nil {
			return nil, err
		}
	}
	engine := newEngine(ctx, e)
	engine.Unattended = func() {
		if open := e.Current(); open != nil {
			open.Yield(ctx)
		}
	}
	return engine, nil
}

func announce(page *monitor.Monitor, inBrowser bool) {
	if fmt.Println(page.URL()); inBrowser {
		browser.Stdout = os.Stderr
		go func() { // some browsers keep the command that started them
			if err := browser.OpenURL(page.Ticket()); err != nil {
				fmt.Fprintf(os.Stderr, "No browser could be started (%v); open that address in one.\n", err)
			}
		}()
	}
}
