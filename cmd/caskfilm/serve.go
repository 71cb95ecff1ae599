package main

import (
	"context"
	"errors"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"caskfilm/internal/editor"
	"caskfilm/internal/home"
	"caskfilm/mcp/host"
	filmtools "caskfilm/mcp/tools/film"
	"caskfilm/media/ffmpeg"
)

var serveCommand = &cli.Command{
	Name: "serve", Usage: "run the engine that agents connect to", ArgsUsage: "[PROJECT]", Before: arguments(0, 1), Action: serve,
	Flags: []cli.Flag{
		&cli.StringFlag{Name: "config", Value: buildConfig(), Usage: "a `NAME` that tells this copy from others"},
		&cli.DurationFlag{Name: "idle-exit", Usage: "exit after this `TIME` with no client and no job, such as 5m"},
	},
}

// buildConfig is "debug" for a build with optimisations off, as debuggers make.
func buildConfig() string {
	if build, ok := debug.ReadBuildInfo(); ok && slices.ContainsFunc(build.Settings, func(s debug.BuildSetting) bool {
		return s.Key == "-gcflags" && strings.Contains(s.Value, "-N")
	}) {
		return "debug"
	}
	return "release"
}

func serve(c *cli.Context) (err error) {
	user, err := home.Find()
	if err != nil {
		return err
	}
	e, err := editor.New(editor.Options{Home: user, Log: newLog(), Config: c.String("config")})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, e.Close()) }()
	if project := c.Args().First(); project != "" {
		opened, err := editor.Call{Editor: e, Ctx: c.Context}.OpenProject(project, "")
		if err != nil {
			return err
		}
		e.Log.Info().Msg(strings.Join(append([]string{"opened " + opened.Path}, opened.Warnings...), "; "))
	}
	engine := newEngine(c.Context, e)
	engine.IdleExit = c.Duration("idle-exit")
	return engine.Run(c.Context)
}

// newEngine makes an editor ready to be served, and tells the person what stands in an agent's way.
func newEngine(ctx context.Context, e *editor.Editor) *host.Engine {
	user, log := e.Home, e.Log
	if settings, _ := user.Settings().Read(); settings.AccessOff {
		log.Info().Msg("Agent Access is off; `caskfilm access on` turns it on")
	} else if !settings.DesktopOffered {
		offerDesktop(ctx, user, log)
	}
	go func() {
		if _, err := ffmpeg.Find(ctx); err != nil && ctx.Err() == nil {
			log.Warn().Msg(err.Error())
		}
	}()
	return &host.Engine{
		Host: filmtools.NewHost(e), PersonTools: filmtools.ForPerson(e), Home: user, Config: e.Config,
		Busy: func() bool { return len(e.Jobs.Active()) > 0 },
		Project: func() (name, path string) {
			if open := e.Current(); open != nil {
				return open.Snapshot().Info().Name, open.Dir
			}
			return "", ""
		},
	}
}
