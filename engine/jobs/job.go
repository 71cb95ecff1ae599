package jobs

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"sync"
	"time"

	"caskfilm/internal/fault"
)

// State is where a job is in its life.
type State string

const (
	Queued    State = "queued"
	Running   State = "running"
	Done      State = "done"
	Failed    State = "failed"
	Cancelled State = "cancelled"
)

// Status is a job as clients see it.
type Status struct {
	ID          ID              `json:"job_id"`
	Kind        string          `json:"kind"`
	Label       string          `json:"label"`
	State       State           `json:"state"`
	Progress    float64         `json:"progress"`
	Stage       string          `json:"stage,omitempty"`
	SecondsLeft *float64        `json:"seconds_left,omitempty"`
	Result      json.RawMessage `json:"result,omitempty"`
	Error       *fault.Error    `json:"error,omitempty"`
}

// Ended reports whether the job will change no more.
func (s Status) Ended() bool { return s.State != Queued && s.State != Running }

// Summary says in a few words what the job is doing.
func (s Status) Summary() string {
	summary := cmp.Or(s.Stage, string(s.State))
	if s.SecondsLeft != nil {
		summary += fmt.Sprintf(", about %.0f s left", math.Ceil(*s.SecondsLeft))
	}
	return summary
}

// Job is one run of some work.
type Job struct {
	cancel context.CancelFunc
	done   chan struct{}

	mu     sync.Mutex
	status Status
	began  time.Time
}

// ID returns the job's id.
func (j *Job) ID() ID { return j.Status().ID }

// Status returns how the job stands now.
func (j *Job) Status() Status {
	j.mu.Lock()
	defer j.mu.Unlock()
	status := j.status
	if status.State == Running && status.Progress > 0.01 {
		status.SecondsLeft = new(math.Round(10*time.Since(j.began).Seconds()*(1-status.Progress)/status.Progress) / 10)
	}
	return status
}

// Wait returns when the job ends, the time is up or the context ends. Meanwhile it calls watch a few times a second.
func (j *Job) Wait(ctx context.Context, maxWait time.Duration, watch func(Status)) Status {
	ctx, cancel := context.WithTimeout(ctx, maxWait)
	defer cancel()
	for tick := time.Tick(250 * time.Millisecond); ; {
		select {
		case <-j.done:
			return j.Status()
		case <-ctx.Done():
			return j.Status()
		case <-tick:
			watch(j.Status())
		}
	}
}

// Cancel stops the job and waits until it has cleaned up. A job that has ended stays as it is.
func (j *Job) Cancel(ctx context.Context) Status {
	j.cancel()
	select {
	case <-j.done:
	case <-ctx.Done():
	}
	return j.Status()
}

func (j *Job) begin() {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.status.State = Running
	j.began = time.Now()
}

func (j *Job) report(progress Progress) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.status.Progress = max(j.status.Progress, math.Round(1000*min(progress.Fraction, 1))/1000)
	j.status.Stage = progress.Stage
}

func (j *Job) finish(ctx context.Context, result any, err error) {
	var encoded []byte
	if err == nil {
		encoded, err = json.Marshal(result)
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	defer close(j.done)
	j.status.Stage = ""
	switch {
	case err == nil:
		j.status.State, j.status.Progress, j.status.Result = Done, 1, encoded
	case ctx.Err() != nil:
		j.status.State = Cancelled
	default:
		j.status.State, j.status.Error = Failed, fault.From(err)
	}
}
