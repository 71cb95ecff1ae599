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
	"caskfilm/internal/app"
	"caskfilm/internal/home"
	"caskfilm/internal/release"
	"caskfilm/mcp/client"
	"caskfilm/mcp/handshake"
)

// Installation is the built programs with a home of their own, so that they touch nothing of the user's.
type Installation struct {
	Bin, Home string
	// Env is more variables, as NAME=value.
	Env []string
}

// Command prepares a run of one of them.
func (s Installation) Command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(s.Bin, program), args...)
	own := []string{
		"CASKFILM_HOME=" + s.Home, "HOME=" + s.Home, "XDG_CONFIG_HOME=" + s.Home, "APPDATA=" + s.Home, handshake.PinVariable + "=",
	}
	cmd.Env = slices.Concat(os.Environ(), own, s.Env)
	return cmd
}

// Engine is a running `serve`.
type Engine struct {
	*os.Process
	exited chan struct{}
}

// Serve starts an engine of Film and waits until it can be reached.
func (s Installation) Serve(args ...string) (*Engine, error) { return s.ServeApp(filmapp.App, args...) }

// ServeApp is Serve for any app.
func (s Installation) ServeApp(a app.App, args ...string) (*Engine, error) {
	var log strings.Builder
	cmd := s.Command(a.Program, append([]string{"serve"}, args...)...)
	cmd.Stderr = &log
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	engine := &Engine{cmd.Process, make(chan struct{})}
	go func() {
		defer close(engine.exited)
		cmd.Wait()
	}()
	for giveUp := time.After(30 * time.Second); !s.published(a, engine.Pid); {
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

// published reports whether an engine can be found by all who are let in.
func (s Installation) published(a app.App, pid int) bool {
	user := home.At(s.Home)
	isEngine := func(e handshake.Entry) bool { return e.PID == pid }
	running := handshake.ForPerson(a, user).Running()
	i := slices.IndexFunc(running, isEngine)
	if i < 0 {
		return false
	}
	on, _ := user.Of(a).AccessOn(running[i].Config)
	return !on || slices.ContainsFunc(handshake.ForAgents(a, user).Running(), isEngine)
}

// Stop sends the engine a signal and waits for it to exit.
func (e *Engine) Stop(signal os.Signal) {
	e.Signal(signal)
	<-e.exited
}

// Close ends the engine in good order.
func (e *Engine) Close() { e.Stop(syscall.SIGTERM) }

// letAgentsIn does what a person must before an agent can use an app: it switches access on, and signs in where that is needed.
func (s Installation) letAgentsIn(a app.App) error {
	var steps [][]string
	if !a.OpenAtFirst {
		steps = append(steps, []string{"access", "on"})
	}
	if a.NeedsSignIn {
		steps = append(steps, []string{"signin", "Sandbox"})
	}
	for _, args := range steps {
		if output, err := s.Command(a.Program, args...).CombinedOutput(); err != nil {
			return fmt.Errorf("%s %s: %w: %s", a.Program, args[0], err, output)
		}
	}
	return nil
}

// WithEngine does some work as a client of a new engine, whose home is thrown away afterwards.
func WithEngine(ctx context.Context, a app.App, bin, name string, work func(client.Caller) error) error {
	scratch, err := os.MkdirTemp("", "caskfilm-"+name+"-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	installation := Installation{Bin: bin, Home: scratch}
	if err := installation.letAgentsIn(a); err != nil {
		return err
	}
	engine, err := installation.ServeApp(a)
	if err != nil {
		return err
	}
	defer engine.Close()
	session, err := installation.Connect(ctx, name, nil, a.BridgeArgs()...)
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
