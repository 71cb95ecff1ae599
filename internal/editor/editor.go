// Package editor is everything that can be asked of caskfilm, in terms that know nothing of MCP or the command line.
// It turns clients' seconds and names into exact edits, and states back into answers.
package editor

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"caskfilm/engine/jobs"
	"caskfilm/engine/project"
	"caskfilm/export"
	"caskfilm/film"
	"caskfilm/film/compile"
	"caskfilm/generation/order"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/home"
	"caskfilm/internal/id"
	"caskfilm/internal/process"
	"caskfilm/library"
	"caskfilm/media/draw"
	"caskfilm/media/woff"
)

// Options say how an editor is run.
type Options struct {
	Home home.Home
	Log  zerolog.Logger
	// Config tells this copy from others that are running.
	Config string
	// Visiting is for a one-off command: opening a project does not take its lease, though writing to it does.
	Visiting bool
	// Patience is how long a call waits for slow work before it answers with a job. The default is 40 s.
	Patience time.Duration
	// Pace is the first pause before a hosted service is asked again. The default is a second.
	Pace time.Duration
}

// Editor has at most one project open.
type Editor struct {
	Options
	Jobs     *jobs.Manager
	renderer *compile.Renderer
	// analyses can take minutes, so they wait apart from looks.
	analyses *process.Queue

	// switching is held while a project is opened or closed, and mu only to read or set which.
	switching sync.Mutex
	mu        sync.Mutex
	open      *film.Project
	// lost says why no project is open, if one was and nobody closed it.
	lost error

	orders order.Book
	// ordering is held while an order is placed or taken up.
	ordering sync.Mutex
	// twins holds the folders that were found to have the same project as the open one.
	twins sync.Map
	// refused holds, for each order whose result the open project would not take, when to try again.
	refused sync.Map

	captionsRead captionsRead

	// life ends when the editor is closed, and tending with it.
	life    context.Context
	end     context.CancelFunc
	tending sync.WaitGroup
}

// New returns an editor with no project open.
func New(options Options) (*Editor, error) {
	options.Patience, options.Pace = cmp.Or(options.Patience, 40*time.Second), cmp.Or(options.Pace, time.Second)
	fonts := &draw.Fonts{Index: options.Home.Path("fonts"), Unpack: woff.Unpack}
	renders, err := OpenCache(options.Home)
	if err != nil {
		return nil, err
	}
	e := &Editor{
		Options: options, Jobs: jobs.NewManager(options.Home, options.Log), orders: order.Of(options.Home),
		analyses: process.NewQueue(),
		renderer: &compile.Renderer{
			Exporter: &export.Exporter{Cache: renders, Fonts: fonts, Receipts: options.Home.Path("receipts")},
			Examiner: library.NewExaminer(renders),
		},
	}
	if e.life, e.end = context.WithCancel(context.Background()); !options.Visiting {
		e.tendOrders()
		e.every(options.Pace, e.tendOrders)
		e.every(250*time.Millisecond, e.deliverHeld)
	}
	return e, nil
}

// every does a chore for as long as the editor is open.
func (e *Editor) every(pause time.Duration, chore func()) {
	e.tending.Go(func() {
		for tick := time.Tick(pause); ; {
			select {
			case <-e.life.Done():
				return
			case <-tick:
				chore()
			}
		}
	})
}

// OpenCache returns a user's cache.
func OpenCache(user home.Home) (*cache.Cache, error) {
	limit, err := user.CacheLimit()
	return cache.New(user.Cache, limit), err
}

// Close stops the jobs and closes the project. Generations are left for the next engine.
func (e *Editor) Close() error {
	e.ordering.Lock()
	e.end()
	e.ordering.Unlock()
	e.tending.Wait()
	e.Jobs.Close()
	e.renderer.Cache.Close()
	e.switching.Lock()
	defer e.switching.Unlock()
	return e.replace(nil)
}

// Current returns the open project, or nil. One whose folder has been moved or replaced is closed first.
func (e *Editor) Current() *film.Project {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.open != nil {
		if e.lost = e.open.InPlace(); e.lost != nil {
			go e.open.Close()
			e.open = nil
		}
	}
	return e.open
}

func (e *Editor) replace(next *film.Project) error {
	e.mu.Lock()
	previous := e.open
	e.open, e.lost = next, nil
	e.twins.Clear()
	e.refused.Clear()
	e.mu.Unlock()
	if previous == nil {
		return nil
	}
	return previous.Close()
}

// Call is one request to the editor.
type Call struct {
	*Editor
	Ctx    context.Context
	Origin project.Origin
	// Progress tells the caller how a wait is going.
	Progress func(fraction float64, message string)
	// Expected is the folder of the project that the caller takes to be open, if it has seen one.
	Expected string
	// Saw, if set, is told the folder of the project that the call was about.
	Saw func(dir string)
}

var errNoProject = fault.New(fault.NoProject, "no project is open; find one with project_list and open it with project_open, or make one with project_create")

func (c Call) project() (*film.Project, error) {
	open := c.Current()
	switch {
	case open == nil:
		c.mu.Lock()
		defer c.mu.Unlock()
		return nil, cmp.Or(c.lost, errNoProject)
	case c.Expected != "" && c.Expected != open.Dir:
		// Ids are short, so an edit meant for one project would very likely succeed in the other.
		return nil, fault.New(fault.OtherProject, "you were working on %s, but the open project is now %s, so nothing was changed; "+
			"go back with project_open, or call observe to carry on with this one", c.Expected, open.Dir)
	}
	c.saw(open.Dir)
	return open, nil
}

func (c Call) saw(dir string) {
	if c.Saw != nil {
		c.Saw(dir)
	}
}

// view is a state of the open project.
type view struct {
	*film.State
	dir string
	// active is the timeline that the user last chose, which may be gone.
	active id.Timeline
}

func (e *Editor) viewOf(open *film.Project, state *film.State) view {
	own, _ := e.desk(open).Read() // selection_get reports a desk that cannot be read
	return view{state, open.Dir, own.Active}
}

func (c Call) view() (view, error) {
	open, err := c.project()
	if err != nil {
		return view{}, err
	}
	return c.viewOf(open, open.Snapshot()), nil
}

// subject returns a timeline of the open project: the one named, or else the active one.
func (c Call) subject(name id.Timeline) (compile.Subject, error) {
	v, err := c.view()
	if err != nil {
		return compile.Subject{}, err
	}
	return v.subject(name)
}

func (v view) subject(name id.Timeline) (compile.Subject, error) {
	if _, exists := v.Cut.Timelines.Get(v.active); name == "" && exists {
		name = v.active
	} else if name == "" {
		for name = range v.Cut.Timelines.Keys() {
			break
		}
	}
	film, err := v.Cut.Timelines.Find(name)
	return compile.Subject{State: v.State, Dir: v.dir, Timeline: film}, err
}
