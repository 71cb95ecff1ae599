// Package jobs runs work that outlasts a call, with progress and cancellation.
package jobs

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/rs/zerolog"

	"caskfilm/internal/fault"
	"caskfilm/internal/home"
	"caskfilm/internal/id"
)

// ID names a job. It is unique among all of a user's engines, past and present.
type ID string

func (ID) Kind() string { return "job" }

// Kind is a sort of job.
type Kind struct {
	Name string
	// OneAtATime queues jobs of this kind, for work that already uses every core.
	OneAtATime bool
}

// Work does a job. It must return soon after its context ends, leaving nothing behind.
type Work[Result any] func(ctx context.Context, report func(Progress)) (Result, error)

// Progress is how far work has come.
type Progress struct {
	Fraction float64
	Stage    string
}

// maxRemembered is how many jobs can still be asked about after they end.
const maxRemembered = 200

// Manager runs an engine's jobs.
type Manager struct {
	counters home.Document[id.Counters]
	log      zerolog.Logger
	running  sync.WaitGroup

	mu   sync.Mutex
	jobs map[ID]*Job
	// last is the newest job of each one-at-a-time kind.
	last map[Kind]chan struct{}
}

// NewManager returns a manager that keeps its id counter in the user's home.
func NewManager(user home.Home, log zerolog.Logger) *Manager {
	return &Manager{
		counters: home.Document[id.Counters]{Path: user.Path("counters.json")},
		log:      log,
		jobs:     map[ID]*Job{},
		last:     map[Kind]chan struct{}{},
	}
}

// Start begins or queues a job.
func Start[Result any](m *Manager, kind Kind, label string, work Work[Result]) (*Job, error) {
	name, err := m.NextID()
	if err != nil {
		return nil, err
	}
	return StartAs(m, name, kind, label, work), nil
}

// StartAs is Start for a job that has its id already, perhaps from an engine that has gone.
func StartAs[Result any](m *Manager, name ID, kind Kind, label string, work Work[Result]) *Job {
	ctx, cancel := context.WithCancel(context.Background())
	job := &Job{status: Status{ID: name, Kind: kind.Name, Label: label, State: Queued}, cancel: cancel, done: make(chan struct{})}
	ahead, cleared := m.register(job, kind)
	m.running.Go(func() {
		defer close(cleared)
		defer func() { <-ahead }() // a job cancelled in the queue must not let the next one start early
		defer cancel()
		select {
		case <-ahead:
		case <-ctx.Done():
			if kind.OneAtATime { // other work never queues, and must be run so that it can clean up
				job.finish(ctx, nil, ctx.Err())
				return
			}
		}
		job.begin()
		result, err := work.runGuarded(ctx, job.report, m.log)
		job.finish(ctx, result, err)
	})
	return job
}

// NextID gives out an id.
func (m *Manager) NextID() (name ID, err error) {
	err = m.counters.Update(func(counters *id.Counters) {
		if *counters == nil {
			*counters = id.Counters{}
		}
		name = id.Next[ID](*counters)
	})
	return name, err
}

// register returns a channel that closes when the job may start, and one for it to close when the next may.
func (m *Manager) register(job *Job, kind Kind) (ahead, cleared chan struct{}) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, name := range slices.SortedFunc(maps.Keys(m.jobs), id.Compare) {
		if len(m.jobs) >= maxRemembered && m.jobs[name].Status().Ended() {
			delete(m.jobs, name)
		}
	}
	m.jobs[job.ID()] = job
	ahead = m.last[kind]
	cleared = make(chan struct{})
	if ahead == nil {
		ahead = make(chan struct{})
		close(ahead)
	}
	if kind.OneAtATime {
		m.last[kind] = cleared
	}
	return ahead, cleared
}

// runGuarded turns a panic into an error, so that one job's fault does not end the engine.
func (work Work[Result]) runGuarded(ctx context.Context, report func(Progress), log zerolog.Logger) (result Result, err error) {
	err = fault.Catch(func() (err error) {
		result, err = work(ctx, report)
		return err
	})
	if stack := fault.StackOf(err); stack != nil {
		log.Error().Bytes("stack", stack).Err(err).Send()
	}
	return result, err
}

// Find returns the job with the id.
func (m *Manager) Find(name ID) (*Job, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if job, ok := m.jobs[name]; ok {
		return job, nil
	}
	return nil, fmt.Errorf("%w (only generations and paid jobs outlast the engine that ran them)", fault.Unknown("job", name, maps.Keys(m.jobs)))
}

// List returns every remembered job, newest first.
func (m *Manager) List() []Status {
	m.mu.Lock()
	defer m.mu.Unlock()
	list := []Status{}
	for _, job := range m.jobs {
		list = append(list, job.Status())
	}
	slices.SortFunc(list, func(a, b Status) int { return id.Compare(b.ID, a.ID) })
	return list
}

// Active returns the jobs that are queued or running.
func (m *Manager) Active() []Status { return slices.DeleteFunc(m.List(), Status.Ended) }

// Close cancels every job and waits until they have cleaned up.
func (m *Manager) Close() {
	m.mu.Lock()
	for _, job := range m.jobs {
		job.cancel()
	}
	m.mu.Unlock()
	m.running.Wait()
}
