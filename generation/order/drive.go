package order

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"caskfilm/generation/provider"
	"caskfilm/internal/atomicfile"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/remote"
	"caskfilm/library/probe"
)

// Driver moves orders on.
type Driver struct {
	Prober *probe.Prober
	Cache  *cache.Cache
	// RetryPause is the first pause before a service is asked again.
	RetryPause time.Duration
}

// run is one process's turn at an order. Of the two contexts that its methods take, ctx ends when the process is to stop,
// and untilCancelled also when the order is cancelled.
type run struct {
	Driver
	*Claim
	report func(stage string)
}

// Drive takes an order to its verdict, and settles that. Prepare makes its input files, and is nil for an order that was found.
// After an error, such as the end of the context, the order is as it was last written, and can be driven again.
func (d Driver) Drive(ctx context.Context, claim *Claim, prepare func(context.Context, *Claim) error, report func(stage string)) error {
	untilCancelled, stop := claim.UntilCancelled(ctx)
	defer stop()
	r := run{Driver: d, Claim: claim, report: report}
	for {
		var err error
		switch r.Step {
		case Succeeded, Failed:
			return r.settle()
		case Placed:
			err = r.prepare(ctx, untilCancelled, prepare)
		case Ready:
			if prepare == nil && len(r.Task.Request.Inputs) > 0 { // its pictures may have been redacted since they were rendered
				err = r.prepare(ctx, untilCancelled, nil)
			} else {
				err = r.send(ctx, untilCancelled)
			}
		case Sending:
			err = r.recover()
		case Waiting:
			err = r.collect(ctx, untilCancelled)
		default:
			err = fmt.Errorf("%s is at a step that this version does not know, %q", r.Job, r.Step)
		}
		if err != nil {
			return err
		}
	}
}

func (r run) advance(to Step) error {
	r.Step = to
	r.report(r.Stage(""))
	return r.save()
}

// giveUp ends an order that has not been sent, unless it is only this process that is stopping.
func (r run) giveUp(ctx context.Context, cause error) error {
	if r.store.Cancelled(r.Job) {
		cause = errCancelled
	} else if ctx.Err() != nil {
		return ctx.Err()
	}
	return r.Fail(cause, provider.Unbilled)
}

func (r run) prepare(ctx, untilCancelled context.Context, prepare func(context.Context, *Claim) error) error {
	if prepare == nil {
		return r.giveUp(ctx, fault.New(fault.NoEngine, "its engine stopped before it was sent"))
	}
	r.report(r.Stage(""))
	if err := prepare(untilCancelled, r.Claim); err != nil {
		return r.giveUp(ctx, err)
	}
	return r.advance(Ready)
}

// recover deals with an order whose process died while sending it.
func (r run) recover() error {
	if exists(r.ResultPath()) {
		return r.advance(Waiting)
	}
	return r.Fail(fault.New(fault.ServiceFailed, "its engine stopped before the provider had answered"), provider.Unsure)
}

var inputTypes = map[string]string{".jpg": "image/jpeg", ".mp4": "video/mp4"}

func (r run) inputs() ([]remote.Body, error) {
	files := make([]remote.Body, len(r.Task.Request.Inputs))
	for i := range files {
		data, err := os.ReadFile(r.InputPath(i))
		if err != nil {
			return nil, err
		}
		files[i] = remote.Body{Type: inputTypes[filepath.Ext(r.InputPath(i))], Data: data}
	}
	return files, nil
}

func (r run) send(ctx, untilCancelled context.Context) error {
	files, err := r.inputs()
	if err != nil {
		return r.giveUp(ctx, err)
	}
	var submit provider.Submit
	err = remote.Retry(untilCancelled, r.RetryPause, func() (err error) {
		submit, err = r.Provider(r.store.keys).Prepare(untilCancelled, *r.Task, files)
		return err
	})
	if err != nil {
		return r.giveUp(ctx, err)
	}
	var outcome provider.Outcome
	err = remote.Retry(untilCancelled, r.RetryPause, func() (err error) {
		outcome, err = r.sendOnce(ctx, untilCancelled, submit)
		if remote.ErrorOf(err).Busy() {
			r.report("waiting, since the provider is busy")
		}
		return err
	})
	switch {
	case err == nil:
		return r.saveOutcome(ctx, outcome)
	case r.Step == Ready:
		return r.giveUp(ctx, err)
	}
	failure := provider.Classify(err)
	return r.Fail(failure, failure.Billing)
}

// sendOnce leaves the order Ready only if it is safe to send again, as free work always is.
func (r run) sendOnce(ctx, untilCancelled context.Context, submit provider.Submit) (provider.Outcome, error) {
	if r.store.Cancelled(r.Job) || ctx.Err() != nil {
		return provider.Outcome{}, errCancelled
	}
	if r.Price == 0 {
		r.report("generating")
		return submit(untilCancelled)
	}
	if err := r.advance(Sending); err != nil {
		r.Step = Ready
		return provider.Outcome{}, err
	}
	// To hang up would lose what is being paid for, so a cancellation waits for the answer, and a process that is stopping waits a while.
	ctx, hangUp := remote.WithGracePeriod(ctx, r.RetryPause)
	defer hangUp()
	outcome, err := submit(ctx)
	if remote.ErrorOf(err).Busy() {
		saveErr := r.advance(Ready)
		return outcome, errors.Join(err, saveErr)
	}
	return outcome, err
}

// saveOutcome writes down an answer, which may be the only copy of what was paid for. So a full disk is waited out.
func (r run) saveOutcome(ctx context.Context, outcome provider.Outcome) error {
	if r.Ticket.ID == "" {
		r.Ticket = outcome.Ticket
	}
	r.Link, r.Words = outcome.Link, outcome.Words
	for {
		var err error
		if r.Link.URL == "" && outcome.Ticket.ID == "" {
			r.store.beforeWrite()
			err = atomicfile.WriteFile(r.ResultPath(), outcome.File, 0o600)
		}
		if err == nil {
			err = r.advance(Waiting)
		}
		if err == nil {
			return nil
		}
		r.report("cannot save the answer, and will try again: " + fault.From(err).Message)
		if remote.Sleep(ctx, r.RetryPause) != nil {
			return err
		}
	}
}
