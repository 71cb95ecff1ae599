// Package session is a running engine's side of any app: the one open project, calls to it, its history, and the jobs that work for it.
package session

import (
	"cmp"
	"context"
	"os"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"caskfilm/engine/jobs"
	"caskfilm/engine/project"
	"caskfilm/generation/order"
	"caskfilm/internal/cache"
	"caskfilm/internal/home"
	"caskfilm/internal/process"
	"caskfilm/internal/release"
	"caskfilm/library/probe"
)

// Options say how a session is run.
type Options struct {
	Home home.Home
	Log  zerolog.Logger
	// Config tells this copy from others that are running.
	Config string
	// OneOff is for a single command: opening a project does not take its lease, though writing to it does.
	OneOff bool
	// MaxWait is how long a call waits for slow work before it answers with a job. The default is 40 s.
	MaxWait time.Duration
	// RetryPause is the first pause before a hosted service is asked again. The default is a second.
	RetryPause time.Duration
}

// Session has at most one project open.
type Session[S project.State[S]] struct {
	Options
	Format project.Format[S]
	Jobs   *jobs.Manager
	Orders order.Store
	Cache  *cache.Cache
	Prober *probe.Prober
	// Analyses can take minutes, so they wait apart from looks.
	Analyses *process.Queue

	// switching is held while a project is opened or closed, and mu only to read or set which.
	switching sync.Mutex
	mu        sync.Mutex
	open      *project.Project[S]
	// lost says why no project is open, if one was and nobody closed it.
	lost error

	receiver Receiver[S]
	// ordering is held while an order is placed or resumed.
	ordering sync.Mutex
	// adding is held while held results are added.
	adding sync.Mutex
	// copies holds the folders that were found to have the same project as the open one.
	copies sync.Map
	// retryAt holds, for each order whose result the open project would not take, when to try again.
	retryAt sync.Map

	// lifetime ends when the session is closed, and its background work with it.
	lifetime   context.Context
	cancel     context.CancelFunc
	background sync.WaitGroup
}

// New returns a session with no project open.
func New[S project.State[S]](format project.Format[S], options Options) (*Session[S], error) {
	options.MaxWait = cmp.Or(options.MaxWait, 40*time.Second)
	options.RetryPause = cmp.Or(options.RetryPause, time.Second)
	shared, err := OpenCache(options.Home)
	if err != nil {
		return nil, err
	}
	s := &Session[S]{
		Options:  options,
		Format:   format,
		Jobs:     jobs.NewManager(options.Home, options.Log),
		Orders:   order.StoreOf(options.Home),
		Cache:    shared,
		Prober:   probe.NewProber(shared),
		Analyses: process.NewQueue(),
	}
	s.Prober.Fonts.Index = options.Home.Path("fonts")
	s.lifetime, s.cancel = context.WithCancel(context.Background())
	return s, nil
}

// Own returns the part of the user's home that is this app's alone.
func (s *Session[S]) Own() home.Own { return s.Home.Of(s.Format.App) }

// OpenCache returns a user's cache.
func OpenCache(user home.Home) (*cache.Cache, error) {
	limit, err := user.CacheLimit()
	return cache.New(user.Cache, limit), err
}

// every repeats a task for as long as the session is open.
func (s *Session[S]) every(pause time.Duration, task func()) {
	s.background.Go(func() {
		for tick := time.Tick(pause); ; {
			select {
			case <-s.lifetime.Done():
				return
			case <-tick:
				task()
			}
		}
	})
}

// Busy reports whether any job is queued or running.
func (s *Session[S]) Busy() bool { return len(s.Jobs.Active()) > 0 }

// Close stops the jobs and closes the project. Generations are left for the next engine.
func (s *Session[S]) Close() error {
	s.ordering.Lock()
	s.cancel()
	s.ordering.Unlock()
	s.background.Wait()
	s.Jobs.Close()
	s.Cache.Close()
	s.switching.Lock()
	defer s.switching.Unlock()
	return s.replace(nil)
}

// Identity tells a running copy from the others.
type Identity struct {
	PID     int    `json:"pid"`
	Config  string `json:"config"`
	Version string `json:"version"`
	Machine string `json:"machine"`
}

// Identity returns this one's.
func (s *Session[S]) Identity() Identity {
	return Identity{PID: os.Getpid(), Config: s.Config, Version: release.Version, Machine: process.Machine()}
}
