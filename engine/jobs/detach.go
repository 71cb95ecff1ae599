package jobs

import (
	"context"
	"sync/atomic"
	"time"
)

// RunOrDetach does work that is usually quick. If it takes longer than maxWait it goes on as a job, whose id is returned instead.
// The label must say all that the work depends on: asking again while such a job runs gives that job, not a second one.
func RunOrDetach[Result any](
	ctx context.Context, m *Manager, maxWait time.Duration, kind Kind, label string, work Work[Result],
) (Result, ID, error) {
	var result, none Result
	for _, status := range m.Active() {
		if status.Kind == kind.Name && status.Label == label {
			return none, status.ID, nil
		}
	}
	var failure error
	var listener atomic.Pointer[func(Progress)]
	working, stop := context.WithCancel(context.WithoutCancel(ctx))
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer stop()
		result, failure = work.runGuarded(working, func(progress Progress) {
			if report := listener.Load(); report != nil {
				(*report)(progress)
			}
		}, m.log)
	}()

	select {
	case <-done:
	case <-ctx.Done():
	case <-time.After(maxWait):
		job, err := Start(m, kind, label, func(ctx context.Context, report func(Progress)) (Result, error) {
			listener.Store(&report)
			defer context.AfterFunc(ctx, stop)()
			<-done
			return result, failure
		})
		if err == nil {
			return none, job.ID(), nil
		}
		stop()
		<-done
		return none, "", err
	}
	stop()
	<-done
	return result, "", failure
}
