package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"

	"github.com/pkg/browser"
	urfave "github.com/urfave/cli/v2"
	"golang.org/x/sync/errgroup"

	"caskfilm/engine/session"
	"caskfilm/mcp/handshake"
	"caskfilm/mcp/monitor"
)

// Watch is the command that opens the monitor.
func (p *Program) Watch() *urfave.Command {
	return &urfave.Command{
		Name: "watch", Usage: "open the monitor page, to watch, undo and take over", ArgsUsage: "[PROJECT]", Before: Arguments(0, 1), Action: p.watch,
		Description: "It watches the running engine that has the project open. While there is none, it stands in as that engine.",
		Flags: []urfave.Flag{
			&urfave.BoolFlag{Name: "no-open", Usage: "only print the page's address"},
			&urfave.IntFlag{Name: "port", Usage: "the `PORT` on 127.0.0.1; by default, any that is free"},
			InstanceFlag,
		},
	}
}

func (p *Program) watch(c *urfave.Context) (err error) {
	t, err := p.findTarget(c, c.Args().First())
	if err != nil {
		return err
	}
	var own Editor
	page, err := monitor.Listen(p.App, strconv.Itoa(c.Int("port")), t.home, monitor.Engines{
		Running: func(ctx context.Context) []handshake.Entry { return p.engines(ctx, t.home) },
		Pin:     handshake.Selector(c.String("instance")), Project: t.Project,
		AgentHere: func() bool { return own.Engine != nil && own.Engine.Host.Activity.AgentAtWork() },
		Returning: func(ctx context.Context) error { return own.TakeLaterEdits(ctx) },
	})
	if err != nil {
		return err
	}
	all, ctx := errgroup.WithContext(c.Context)
	showPage := func() {
		all.Go(func() error { return page.Serve(ctx) })
		showAddress(page, !c.Bool("no-open"))
	}
	if len(t.engines) > 0 {
		showPage()
		return all.Wait()
	}
	log := newLog()
	e, err := p.NewEditor(session.Options{Home: t.home, Log: log, Config: buildConfig()})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, e.Close()) }()
	if t.Project != "" {
		if _, err := e.Load(ctx, t.Project, false); err != nil {
			return err
		}
	}
	p.prepareForAgents(ctx, t.home.Of(p.App), buildConfig(), log)
	// This engine only stands in, so it keeps the lease only for an agent that works through it.
	own = e
	e.Engine.Unattended = func() { e.YieldLease(ctx) }
	e.Engine.Ready = showPage
	all.Go(func() error { return e.Engine.Run(ctx) })
	return all.Wait()
}

func showAddress(page *monitor.Monitor, inBrowser bool) {
	fmt.Println(page.URL())
	if inBrowser {
		browser.Stdout = os.Stderr
		go func() { // some browsers keep the command that started them
			if err := browser.OpenURL(page.Ticket()); err != nil {
				fmt.Fprintf(os.Stderr, "No browser could be started (%v); open that address in one.\n", err)
			}
		}()
	}
}
