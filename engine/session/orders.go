package session

import (
	"cmp"
	"context"
	"errors"
	"time"

	"caskfilm/engine/jobs"
	"caskfilm/engine/project"
	"caskfilm/generation"
	"caskfilm/generation/order"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/remote"
)

// QuoteArg is for a call that may cost money.
type QuoteArg struct {
	QuoteID generation.Quote `json:"quote_id,omitempty" doc:"From generation_estimate. The same one again gives the same job."`
}

// Destination addresses an order to a project, and to the target in it that the result is for, if any.
func (c Call[S]) Destination(open *project.Project[S], target string) order.Destination {
	return order.Destination{
		App: c.Format.App.Program, Project: open.Identity, Dir: open.Dir, Target: target,
		Label: c.Origin.Label, Tool: c.Origin.Tool, Who: c.Origin.Who,
	}
}

// LockOrders keeps any other order from being placed or resumed here, while a caller makes sure that its own is new.
func (s *Session[S]) LockOrders() (unlock func()) {
	s.ordering.Lock()
	return s.ordering.Unlock
}

// FindBought returns the job that a quote has bought, if it has.
// That goes by the call's arguments, since its target or files may have changed since.
func (c Call[S]) FindBought(quote generation.Quote, call cache.Key) (status jobs.Status, bought bool, err error) {
	if quote == "" {
		return status, false, nil
	}
	accounts, err := c.Orders.Ledger.Read()
	entry, bought := accounts.Find(quote)
	if err != nil || !bought {
		return status, false, err
	}
	if entry.Call != call {
		return status, true, fault.New(fault.NeedsQuote, "%s has bought %s (%s), with other arguments; call generation_estimate for a new quote", quote, entry.Job, entry.For)
	}
	o, found, err := c.Orders.Find(entry.Job)
	if !found {
		if err == nil {
			err = fault.New(fault.NotFound, "%s has bought %s (%s), whose record has been deleted", quote, entry.Job, entry.For)
		}
		return status, true, err
	}
	return c.StatusOf(o), true, nil
}

// OrderWork works on an order until it has succeeded or failed.
type OrderWork func(ctx context.Context, claim *order.Claim, report func(jobs.Progress)) error

// PlaceOrder records an order, holds its price and starts its job.
func (c Call[S]) PlaceOrder(o order.Order, model string, call cache.Key, work OrderWork) (status jobs.Status, err error) {
	var claim *order.Claim
	for err = order.ErrTaken; errors.Is(err, order.ErrTaken); {
		if o.Job, err = c.Jobs.NextID(); err == nil {
			claim, err = c.Orders.Place(o, model, call)
		}
	}
	if err != nil {
		return status, err
	}
	if claim == nil { // another call with the quote came first
		status, _, err = c.FindBought(o.Quote, call)
		return status, err
	}
	status = claim.Status()
	c.runOrder(claim, work)
	return status, nil
}

// runOrder runs an order as a job of this engine. If that stops short, the order stays open for resumeOrders.
func (s *Session[S]) runOrder(claim *order.Claim, work OrderWork) {
	run := func(ctx context.Context, report func(jobs.Progress)) (struct{}, error) {
		defer claim.Release()
		if err := work(ctx, claim, report); err != nil {
			return struct{}{}, err
		}
		return struct{}{}, s.closeOrder(claim)
	}
	jobs.StartAs(s.Jobs, claim.Job, jobs.Kind{Name: claim.Kind}, claim.Label, run)
}

// GenerationWork is the work for an order with a task. Prepare is nil for one that was placed by another call.
func (s *Session[S]) GenerationWork(prepare func(context.Context, *order.Claim) error) OrderWork {
	return func(ctx context.Context, claim *order.Claim, report func(jobs.Progress)) error {
		driver := order.Driver{Prober: s.Prober, Cache: s.Cache, RetryPause: s.RetryPause}
		return driver.Drive(ctx, claim, prepare, func(stage string) { report(jobs.Progress{Stage: stage}) })
	}
}

// resumeOrders goes on with those that no engine has.
func (s *Session[S]) resumeOrders() {
	for _, name := range s.Orders.ListOpen() {
		s.resume(name)
	}
}

// resume goes on with an order, unless another has it or this engine could do nothing for it. It reports whether the result is held.
func (s *Session[S]) resume(name jobs.ID) (held bool) {
	defer s.LockOrders()()
	if s.lifetime.Err() != nil || s.runningJob(name) != nil {
		return false
	}
	o, found, err := s.Orders.Find(name)
	if err != nil || s.receiver == nil || found && !s.owns(o) || s.missingProvider(o) != nil {
		return false
	}
	if isHeld(o) {
		// A crash, or an engine from before orders joined the queue, may have left it with no place there.
		return s.holdOrder(o) == nil
	}
	claim, _ := s.Orders.Claim(name) // job_status reports what cannot be read
	if claim == nil {
		return false
	}
	if !s.owns(claim.Order) { // it was written only after it had been looked for
		claim.Release()
		return false
	}
	s.runOrder(claim, s.GenerationWork(nil))
	return false
}

// owns reports whether an order is this app's. One that names none was placed when there was only the original.
func (s *Session[S]) owns(o order.Order) bool {
	return o.For.App == s.Format.App.Program || o.For.App == "" && s.Format.App.Original
}

// missingProvider says what keeps this engine from going on with an order. Another may have that key.
func (s *Session[S]) missingProvider(o order.Order) error {
	if o.Step == order.Ready && !s.Orders.Cancelled(o.Job) || o.Step == order.Waiting && o.Ticket.ID != "" && o.Link.URL == "" {
		return o.Provider(s.Home.Keys()).Ready(s.lifetime)
	}
	return nil
}

// runningJob returns this engine's job for an order, while it runs.
func (s *Session[S]) runningJob(name jobs.ID) *jobs.Job {
	if job, err := s.Jobs.Find(name); err == nil && !job.Status().Ended() {
		return job
	}
	return nil
}

// orderOf returns the order that a job is, if it is one of this app's.
func (s *Session[S]) orderOf(name jobs.ID) (o order.Order, found bool, err error) {
	o, found, err = s.Orders.Find(name)
	if found && !s.owns(o) {
		return o, false, nil
	}
	if job, unknown := s.Jobs.Find(name); found && unknown == nil && job.Status().Label != o.Label { // the id has been given out again
		return o, false, nil
	}
	return o, found, err
}

// StatusOf adds what this engine knows to what is written of an order.
func (s *Session[S]) StatusOf(o order.Order) jobs.Status {
	status := o.Status()
	if o.Step == order.Closed || o.Result != nil {
		return status
	}
	job, err := s.Jobs.Find(o.Job)
	if err == nil {
		own := job.Status()
		if !own.Ended() {
			own.State = jobs.Running
			own.Stage = cmp.Or(own.Stage, status.Stage)
			return own
		}
		if own.Error != nil {
			status.Stage = "will be tried again, after: " + own.Error.Message
		}
	}
	if err := s.missingProvider(o); err != nil {
		status.Stage = "waiting for an engine that can go on with it: " + err.Error()
	}
	return status
}

// awaitOrder returns how an order stands once it has ended or is as wanted, or when the time is up. Any engine may be running it.
func (c Call[S]) awaitOrder(ctx context.Context, name jobs.ID, maxWait time.Duration, wanted func(order.Order) bool) (jobs.Status, error) {
	ctx, cancel := context.WithTimeout(ctx, maxWait)
	defer cancel()
	for {
		if ctx.Err() == nil && c.resume(name) {
			c.addHeld()
		}
		job := c.runningJob(name)
		o, found, err := c.Orders.Find(name)
		if !found {
			if err == nil {
				err = fault.New(fault.NotFound, "%s was never begun, and nothing was charged for it", name)
			}
			return jobs.Status{}, err
		}
		status := c.StatusOf(o)
		if status.Ended() && job == nil || wanted(o) || ctx.Err() != nil {
			return status, nil
		}
		if pause := c.RetryPause / 4; job != nil {
			job.Wait(ctx, pause, func(jobs.Status) {})
		} else {
			remote.Sleep(ctx, pause)
		}
		c.reportProgress(status)
	}
}
