// Package sandbox runs the built programs with a home of their own, for tests, benchmarks and examples.
package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"caskfilm/film/filmapp"
	"caskfilm/internal/home"
	"caskfilm/internal/release"
	"caskfilm/mcp/client"
	"caskfilm/mcp/handshake"
)

// Installation is the two built programs with a home of their own, so that they touch nothing of the user's.
type Installation struct {
	Bin, Home string
	// Env is more variables, as NAME=value.
	Env []string
}

// Command prepares a run of caskfilm or cask-mcp.
func (s Installation) Command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(s.Bin, program), args...)
	own := []string{
		"CASKFILM_HOME=" + s.Home, "HOME=" + s.Home, "XDG_CONFIG_HOME=" + s.Home, "APPDATA=" + s.Home, handshake.PinVariable + "=",
	}
	cmd.Env = slices.Concat(os.Environ(), own, s.Env)
	return cmd
}

// Engine is a running `caskfilm serve`.
type Engine struct {
	*os.Process
	exited chan struct{}
}

// Serve starts an engine and waits until it can be reached.
func (s Installation) Serve(args ...string) (*Engine, error) {
	var log strings.Builder
	cmd := s.Command("caskfilm", append([]string{"serve"}, args...)...)
	cmd.Stderr = &log
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	engine := &Engine{cmd.Process, make(chan struct{})}
	go func() {
		defer close(engine.exited)
		cmd.Wait()
	}()
	dir := handshake.ForAgents(filmapp.App, home.At(s.Home))
	if settings, _ := home.At(s.Home).Settings().Read(); settings.AccessOff {
		dir = handshake.ForPerson(filmapp.App, home.At(s.Home))
	}
	published := func() bool {
		return slices.ContainsFunc(dir.Running(), func(e handshake.Entry) bool { return e.PID == engine.Pid })
	}
	for giveUp := time.After(30 * time.Second); !published(); {
		select {
		case <-engine.exited:
			return nil, fmt.Errorf("the engine exited: %s", log.String())
		case <-giveUp:
			engine.Stop(os.Kill)
			return nil, errors.New("the engine did not publish its handshake")
		case <-time.After(5 * time.Millisecond):
		}
	}
	return engine, nil
}

// Stop sends the engine a signal and waits for it to exit.
func (e *Engine) Stop(signal os.Signal) {
	e.Signal(signal)
	<-e.exited
}

// Close ends the engine in good order.
func (e *Engine) Close() { e.Stop(syscall.SIGTERM) }

// WithEngine does some work as a client of a new engine, whose home is thrown away afterwards.
func WithEngine(ctx context.Context, bin, name string, work func(client.Caller) error) error {
	scratch, err := os.MkdirTemp("", "caskfilm-"+name+"-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	installation := Installation{Bin: bin, Home: scratch}
	engine, err := installation.Serve()
	if err != nil {
		return err
	}
	defer engine.Close()
	session, err := installation.Connect(ctx, name, nil)
	if err != nil {
		return err
	}
	defer session.Close()
	return work(client.ForSession(session))
}

// Connect starts a bridge and a client on it. The options may be nil.
func (s Installation) Connect(
	ctx context.Context, name string, options *mcp.ClientOptions, bridgeArgs ...string,
) (*mcp.ClientSession, error) {
	client := mcp.NewClient(&mcp.Implementation{Name: name, Version: release.Version}, options)
	return client.Connect(ctx, &mcp.CommandTransport{Command: s.Command("cask-mcp", bridgeArgs...)}, nil)
}
