package host

import (
	"context"
	"crypto/rand"
	"errors"
	"net"
	"net/http"
	"os"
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

// Run serves until the context ends or the engine has been idle for long enough.
func (e *Engine) Run(ctx context.Context) error {
	e.Host.afterChange = e.refresh
	handshake.ForAgents(e.Host.App, e.Home).Sweep()
	for _, dead := range handshake.ForPerson(e.Host.App, e.Home).Sweep() {
		removeSocket(e.Host.App, dead.Socket)
	}
	defer e.shutDown()
	if err := e.listenForPerson(); err != nil {
		return err
	}
	if err := e.sync(); err != nil {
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

// sync opens or closes the agents' listener as the setting says, and publishes what has changed.
func (e *Engine) sync() error {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.person == nil {
		return nil
	}
	switch allowed, unreadable := e.Home.Of(e.Host.App).AccessOn(e.Config); {
	case allowed && e.agents == nil:
		socket, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return err
		}
		token := rand.Text()
		handler := requireToken(e.Host.App, token, e.whileAllowed(e.Host.handler()))
		e.agents = e.listen(handshake.ForAgents(e.Host.App, e.Home), socket, handler)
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
		if allowed, _ := e.Home.Of(e.Host.App).AccessOn(e.Config); !allowed {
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

func (e *Engine) shutDown() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.agents.close()
	e.person.close()
	e.agents, e.person = nil, nil
}
