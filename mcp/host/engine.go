package host

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"caskfilm/internal/home"
	"caskfilm/mcp/handshake"
)

// Engine puts a host where it can be found. Agents reach it on a loopback port while Agent Access is on.
// The person's own commands reach it on a socket that only they can open, always.
type Engine struct {
	Host   *Host
	Home   home.Home
	Config string
	// PersonTools are served on the socket alone.
	PersonTools []Tool
	// Project returns the open project's name and folder, and Busy whether work is going on in the background.
	Project func() (name, path string)
	Busy    func() bool
	// IdleExit ends the engine after so long with no client and no work. At zero it runs until it is stopped.
	IdleExit time.Duration
	// Ready, if set, is called once the engine can be found.
	Ready func()
	// Unattended, if set, is called after each change and a few times a second, while no agent is at work.
	Unattended func()

	mu             sync.Mutex
	agents, person *listener
}

// listener is a server and the entry that leads to it.
type listener struct {
	server    *http.Server
	dir       handshake.Dir
	entry     handshake.Entry
	published bool
}

// Run serves until the context ends or the engine has been idle for long enough.
func (e *Engine) Run(ctx context.Context) error {
	e.Host.afterChange = e.refresh
	handshake.ForAgents(e.Host.App, e.Home).Sweep()
	for _, dead := range handshake.ForPerson(e.Host.App, e.Home).Sweep() {
		removeSocket(dead.Socket)
	}
	defer e.shutDown()
	if err := errors.Join(e.listenForPerson(), e.sync()); err != nil {
		return err
	}
	if e.Ready != nil {
		e.Ready()
	}
	for tick := time.Tick(250 * time.Millisecond); e.IdleExit == 0 || e.Host.Activity.idleFor(e.Busy()) < e.IdleExit; {
		select {
		case <-ctx.Done():
			return nil
		case <-tick:
			e.refresh()
		}
	}
	e.Host.log.Info().Msg("no client and no job for " + e.IdleExit.String() + "; exiting")
	return nil
}

func (e *Engine) listen(dir handshake.Dir, socket net.Listener, handler http.Handler) *listener {
	bundle, _ := os.Executable()
	d := &listener{
		server: &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second}, dir: dir,
		entry: handshake.Entry{PID: os.Getpid(), App: e.Host.App.Title, Config: e.Config, Bundle: bundle},
	}
	go d.server.Serve(socket)
	return d
}

const (
	// socketFolder starts the name of a folder that holds one socket, for when the user's own has too long a path.
	socketFolder = "caskfilm-socket-"
	// maxSocketPath is what every system allows.
	maxSocketPath = 100
)

func (e *Engine) listenForPerson() error {
	dir := handshake.ForPerson(e.Host.App, e.Home)
	if err := os.MkdirAll(dir.Path, 0o700); err != nil {
		return err
	}
	path := filepath.Join(dir.Path, fmt.Sprintf("%d.sock", os.Getpid()))
	if len(path) > maxSocketPath {
		short, err := os.MkdirTemp("/tmp", socketFolder)
		if err != nil {
			return err
		}
		path = filepath.Join(short, filepath.Base(path))
	}
	os.Remove(path)
	socket, err := net.Listen("unix", path)
	if err != nil {
		return err
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.person = e.listen(dir, socket, e.Host.ForPerson(e.PersonTools).handler())
	e.person.entry.Socket = path
	return os.Chmod(path, 0o600)
}

func removeSocket(path string) {
	if filepath.Ext(path) == ".sock" {
		os.Remove(path)
	}
	if folder := filepath.Dir(path); strings.HasPrefix(filepath.Base(folder), socketFolder) {
		os.Remove(folder)
	}
}

// sync opens or closes the agents' door as the setting says, and publishes what has changed.
func (e *Engine) sync() error {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.person == nil {
		return nil
	}
	switch allowed, unreadable := e.Home.AccessOn(); {
	case allowed && e.agents == nil:
		socket, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return err
		}
		token := rand.Text()
		e.agents = e.listen(handshake.ForAgents(e.Host.App, e.Home), socket, requireToken(e.Host.App, token, e.whileAllowed(e.Host.handler())))
		e.agents.entry.Port, e.agents.entry.Token = socket.Addr().(*net.TCPAddr).Port, token
		e.Host.log.Info().Int("pid", os.Getpid()).Str("address", socket.Addr().String()).Msg("Agent Access is on")
	case !allowed && e.agents != nil:
		e.agents.close()
		e.agents = nil
		e.Host.log.Info().AnErr("cause", unreadable).Msgf("Agent Access is off; `%s access on` turns it on", e.Host.App.Program)
	}
	name, path := e.Project()
	return errors.Join(e.person.publish(name, path), e.agents.publish(name, path))
}

// whileAllowed makes the switch act at once, even on calls that were sent while the engine was frozen.
func (e *Engine) whileAllowed(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if allowed, _ := e.Home.AccessOn(); !allowed {
			http.Error(w, "Agent Access is off", http.StatusServiceUnavailable)
			return
		}
		next.ServeHTTP(w, request)
	})
}

func (e *Engine) refresh() {
	if e.Unattended != nil && !e.Host.Activity.AgentAtWork() {
		e.Unattended()
	}
	if err := e.sync(); err != nil {
		e.Host.log.Debug().Err(err).Msg("the handshake was not published; trying again")
	}
}

func (d *listener) publish(project, path string) error {
	if d == nil || (d.published && d.entry.Project == project && d.entry.ProjectPath == path) {
		return nil
	}
	d.entry.Project, d.entry.ProjectPath = project, path
	err := d.dir.Publish(d.entry)
	d.published = err == nil
	return err
}

func (d *listener) close() {
	if d != nil {
		d.dir.Withdraw(d.entry.PID)
		d.server.Close()
		removeSocket(d.entry.Socket)
	}
}

func (e *Engine) shutDown() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.agents.close()
	e.person.close()
	e.agents, e.person = nil, nil
}
