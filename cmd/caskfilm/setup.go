package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"

	"github.com/kballard/go-shellquote"
	"github.com/schollz/progressbar/v3"
	urfave "github.com/urfave/cli/v2"

	"caskfilm/captions/recognise"
	"caskfilm/cmd/internal/cli"
	"caskfilm/internal/fault"
	"caskfilm/internal/home"
)

var setupCommand = &urfave.Command{
	Name: "setup", Usage: "fetch something that caskfilm can use", Action: cli.UnknownCommand,
	Subcommands: []*urfave.Command{{
		Name: "whisper", Usage: "install whisper.cpp and download a model for it, to transcribe on this machine", Before: cli.Arguments(0, 0), Action: setupWhisper,
		Flags: []urfave.Flag{&urfave.StringFlag{Name: "model", Value: recognise.DefaultModel, Usage: "one of " + modelNames()}},
	}},
}

func modelNames() string {
	describe := func(m recognise.Model) string { return fmt.Sprintf("%s (%d MB)", m.Name, m.Megabytes) }
	return fault.List(recognise.Models, len(recognise.Models), describe)
}

func setupWhisper(c *urfave.Context) error {
	user, err := home.Find()
	if err != nil {
		return err
	}
	i := slices.IndexFunc(recognise.Models, func(m recognise.Model) bool { return m.Name == c.String("model") })
	if i < 0 {
		return fmt.Errorf("there is no model %q; there are %s", c.String("model"), modelNames())
	}
	// The model is worth having even if the program must be got in another way.
	notInstalled := installWhisper(c.Context, user)
	model := recognise.Models[i]
	if _, err := os.Stat(model.Path(user)); err != nil {
		err := model.Download(c.Context, user, func(size int64) io.Writer {
			if !cli.OnTerminal() {
				return io.Discard
			}
			return progressbar.DefaultBytes(size, "Downloading "+model.Name)
		})
		if err != nil {
			return err
		}
	}
	fmt.Println("The model is at", model.Path(user))
	if notInstalled != nil {
		return notInstalled
	}
	if _, err := recognise.LocateWhisper(c.Context, user); err != nil {
		fmt.Println("One step is left:", err)
	}
	return nil
}

// installWhisper installs the program if it is missing and there is a package manager for it. It says so first.
func installWhisper(ctx context.Context, user home.Home) error {
	if _, err := recognise.LocateWhisper(ctx, user); err == nil {
		return nil
	}
	words := recognise.WhisperInstallCommand(user)
	if words == nil {
		return nil
	}
	fmt.Println("Installing whisper.cpp with:", shellquote.Join(words...))
	command := exec.CommandContext(ctx, words[0], words[1:]...)
	command.Stdout, command.Stderr = os.Stdout, os.Stderr
	if err := command.Run(); err != nil {
		return fmt.Errorf("%s could not install whisper.cpp: %w", words[0], err)
	}
	return nil
}
