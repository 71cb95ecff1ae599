package cli

import (
	"context"
	"errors"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/rs/zerolog"
	urfave "github.com/urfave/cli/v2"

	"caskfilm/engine/session"
	"caskfilm/internal/app"
	"caskfilm/internal/home"
	"caskfilm/media/ffmpeg"
)

// Serve is the command that runs an engine.
func (p *Program) Serve() *urfave.Command {
	return &urfave.Command{
		Name: "serve", Usage: "run the engine that agents connect to", ArgsUsage: "[PROJECT]", Before: Arguments(0, 1), Action: p.serve,
		Flags: []urfave.Flag{
			&urfave.StringFlag{Name: "config", Value: buildConfig(), Usage: "a `NAME` that tells this copy from others"},
			&urfave.DurationFlag{Name: "idle-exit", Usage: "exit after this `TIME` with no client and no job, such as 5m"},
		},
	}
}

// buildConfig is "debug" for a build with optimisations off, as debuggers make.
func buildConfig() string {
	if build, ok := debug.ReadBuildInfo(); ok && slices.ContainsFunc(build.Settings, func(s debug.BuildSetting) bool {
		return s.Key == "-gcflags" && strings.Contains(s.Value, "-N")
	}) {
		return app.DebugConfig
	}
	return "release"
}

func (p *Program) serve(c *urfave.Context) (err error) {
	user, err := home.Find()
	if err != nil {
		return err
	}
	log := newLog()
	e, err := p.NewEditor(session.Options{Home: user, Log: log, Config: c.String("config")})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, e.Close()) }()
	if project := c.Args().First(); project != "" {
		opened, err := e.Load(c.Context, project, true)
		if err != nil {
			return err
		}
		_, dir := e.Engine.Project()
		log.Info().Msg(strings.Join(append([]string{"opened " + dir}, opened.Warnings...), "; "))
	}
	p.prepareForAgents(c.Context, user.Of(p.App), c.String("config"), log)
	e.Engine.IdleExit = c.Duration("idle-exit")
	return e.Engine.Run(c.Context)
}

// prepareForAgents tells the person what stands in an agent's way, and may connect Claude Desktop the first time.
func (p *Program) prepareForAgents(ctx context.Context, own home.Own, config string, log zerolog.Logger) {
	settings, _ := own.Settings().Read()
	if on, _ := own.AccessOn(config); !on {
		log.Info().Msgf("Agent Access is off; `%s access on` turns it on", p.App.Program)
	} else if p.App.OpenAtFirst && !settings.DesktopOffered {
		p.offerDesktop(ctx, own, log)
	}
	if _, err := own.SignedIn(); err != nil {
		log.Info().Msg(err.Error())
	}
	go func() {
		if _, err := ffmpeg.Find(ctx); err != nil && ctx.Err() == nil {
			log.Warn().Msg(err.Error())
		}
	}()
}
