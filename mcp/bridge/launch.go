package bridge

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"caskfilm/internal/app"
	"caskfilm/internal/fault"
	"caskfilm/internal/home"
	"caskfilm/internal/process"
	"caskfilm/mcp/engineclient"
	"caskfilm/mcp/handshake"
)

const (
	// idleExit is how long a launched engine outlives its last client and job.
	idleExit      = 5 * time.Minute
	launchTimeout = 8 * time.Second
	launchPoll    = 20 * time.Millisecond
)

// launch starts an engine and waits until it can be reached. Bridges that start together share one.
func launch(ctx context.Context, a app.App, user home.Home) error {
	ctx, cancel := context.WithTimeout(ctx, launchTimeout)
	defer cancel()
	own := user.Of(a)
	logPath := own.Path("engine.log")
	failed := func(cause error) error {
		return fault.New(fault.NoEngine, "the app is closed and could not be launched (%v); see %s, or run `%s serve` in a terminal",
			cause, logPath, a.Program)
	}
	if err := os.MkdirAll(own.State, 0o700); err != nil {
		return failed(err)
	}
	lock := flock.New(own.Path("launch.lock"))
	if _, err := lock.TryLockContext(ctx, launchPoll); err != nil {
		return failed(err)
	}
	defer lock.Close()
	reachable := func() bool {
		running := handshake.ForAgents(a, user).Running()
		return slices.ContainsFunc(running, func(e handshake.Entry) bool { return engineclient.Listening(ctx, e) })
	}
	if reachable() {
		return nil
	}
	exited, err := start(a, logPath)
	if err != nil {
		return failed(err)
	}
	for !reachable() {
		select {
		case err := <-exited:
			return failed(err)
		case <-ctx.Done():
			return failed(ctx.Err())
		case <-time.After(launchPoll):
		}
	}
	return nil
}

func start(a app.App, logPath string) (<-chan error, error) {
	program, err := process.Sibling(a.Program)
	if err != nil {
		return nil, err
	}
	log, err := os.OpenFile(logPath, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	cmd := exec.Command(program, "serve", "--idle-exit", idleExit.String())
	cmd.Stderr = log
	if err := process.StartDetached(cmd); err != nil {
		return nil, err
	}
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	return exited, nil
}
