package editor

import (
	"cmp"
	"context"
	"errors"
	"time"

	"caskfilm/engine/jobs"
	"caskfilm/film"
	"caskfilm/generation"
	"caskfilm/generation/order"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/remote"
)

// Quoted is for a call that may cost money.
type Quoted struct {
	QuoteID generation.Quote `json:"quote_id,omitempty" doc:"From generation_estimate. The same one again gives the same job."`
}

func (c Call) destination(open *film.Project, card id.Card) order.Destination {
	return order.Destination{Project: open.Identity, Dir: open.Dir, Card: card, Label: c.Origin.Label, Tool: c.Origin.Tool, Who: c.Origin.Who}
}

// bought returns the job that a quote has bought, if it has. That goes by the call's arguments, since its card or files may have changed since.
func (c Call) bought(quote generation.Quote, call cache.Key) (status jobs.Status, bought bool, err error) {
	if quote == "" {
		return status, false, nil
	}
	accounts, err := c.orders.Ledger.Read()
	entry, bought := accounts.Bought(quote)
	if err != nil || !bought {
		return status, false, err
	} else if entry.Call != call {
		return status, true, fault.New(fault.NeedsQuote, "%s has bought %s (%s), with other arguments; call generation_estimate for a new quote", quote, entry.Job, entry.For)
	}
	o, found, err := c.orders.Find(entry.Job)
	if !found {
		return status, true, cmp.Or(err, fault.New(fault.NotFound, "%s has bought %s (%s), whose record has been deleted", quote, entry.Job, entry.For))
	}
	return c.statusOf(o), true, nil
}

// orderWork takes an order to its verdict.
type orderWork func(ctx context.Context, claim *order.Claim, report func(jobs.Progress)) error

// place records an order, holds its price and starts its job.
func (c Call) place(o order.Order, model string, call cache.Key, work orderWork) (status jobs.Status, err error) {
	var claim *order.Claim
	for err = order.ErrTaken; errors.Is(err, order.ErrTaken); {
		if o.Job, err = c.Jobs.NextID(); err == nil {
			claim, err = c.orders.Place(o, model, call)
		}
	}
	if err != nil {
		return status, err
	} else if claim == nil { // another call with the quote came first
		status, _, err = c.bought(o.Quote, call)
		return status, err
	}
	status = claim.Status()
	c.drive(claim, work)
	return status, nil
}

// drive runs an order as a job of this engine. If that stops short, the order stays open for tendOrders.
func (e *Editor) drive(claim *order.Claim, work orderWork) {
	jobs.StartAs(e.Jobs, claim.Job, jobs.Kind{Name: claim.Kind}, claim.Label, func(ctx context.Context, report func(jobs.Progress)) (struct{}, error) {
		defer claim.Release()
		if err := work(ctx, claim, report); err != nil {
			return struct{}{}, err
		}
		return struct{}{}, e.conclude(claim)
	})
}

// generate is the work for an order with a task. Prepare is nil for one that was placed by another call.
func (e *Editor) generate(prepare func(context.Context, *order.Claim) error) orderWork {
	return func(ctx context.Context, claim *order.Claim, report func(jobs.Progress)) error {
		driver := order.Driver{Examiner: e.renderer.Examiner, Cache: e.renderer.Cache, Pace: e.Pace}
		return driver.Drive(ctx, claim, prepare, func(stage string) { report(jobs.Progress{Stage: stage}) })
	}
}

// tendOrders takes up those that no engine has.
func (e *Editor) tendOrders() {
	for _, name := range e.orders.Open() {
		e.takeUp(name)
	}
}

// takeUp goes on with an order, unless another has it or this engine could do nothing for it.
func (e *Editor) takeUp(name jobs.ID) {
	e.ordering.Lock()
	defer e.ordering.Unlock()
	if e.life.Err() != nil || e.driving(name) != nil {
		return
	}
	o, _, err := e.orders.Find(name)
	if kept := o.Step == order.Made && o.Task != nil && o.Result != nil; err != nil || e.lacks(o) != nil {
		return
	} else if kept {
		if until, refused := e.refused.Load(name); refused && time.Now().Before(until.(time.Time)) {
			return
		} else if _, err := e.projectFor(o.For); err != nil {
			return
		}
	}
	if claim, _ := e.orders.Claim(name); claim != nil { // job_status reports what cannot be read
		e.drive(claim, e.generate(nil))
	}
}

// lacks says what keeps this engine from going on with an order. Another may have that key.
func (e *Editor) lacks(o order.Order) error {
	if o.Step == order.Ready && !e.orders.Cancelled(o.Job) || o.Step == order.Waiting && o.Ticket.ID != "" && o.Link.URL == "" {
		return o.Provider(e.Home.Keys()).Ready(e.life)
	}
	return nil
}

// driving returns this engine's job for an order, while it runs.
func (e *Editor) driving(name jobs.ID) *jobs.Job {
	if job, err := e.Jobs.Find(name); err == nil && !job.Status().Ended() {
		return job
	}
	return nil
}

// orderOf returns the order that a job is, if it is one.
func (e *Editor) orderOf(name jobs.ID) (o order.Order, found bool, err error) {
	o, found, err = e.orders.Find(name)
	if job, unknown := e.Jobs.Find(name); found && unknown == nil && job.Status().Label != o.Label { // the id has been given out again
		return o, false, nil
	}
	return o, found, err
}

// statusOf adds what this engine knows to what is written of an order.
func (e *Editor) statusOf(o order.Order) jobs.Status {
	status := o.Status()
	if o.Step == order.Closed || o.Result != nil {
		return status
	}
	job, err := e.Jobs.Find(o.Job)
	if err == nil {
		if own := job.Status(); !own.Ended() {
			own.State, own.Stage = jobs.Running, cmp.Or(own.Stage, status.Stage)
			return own
		} else if own.Error != nil {
			status.Stage = "will be tried again, after: " + own.Error.Message
		}
	}
	if err := e.lacks(o); err != nil {
		status.Stage = "waiting for an engine that can go on with it: " + err.Error()
	}
	return status
}

// awaitOrder returns how an order stands once it has ended or is as wanted, or when the time is up. Any engine may be driving it.
func (c Call) awaitOrder(name jobs.ID, longest time.Duration, wanted func(order.Order) bool) (jobs.Status, error) {
	ctx, cancel := context.WithTimeout(c.Ctx, longest)
	defer cancel()
	for {
		if ctx.Err() == nil {
			c.takeUp(name)
		}
		job := c.driving(name)
		o, found, err := c.orders.Find(name)
		if !found {
			return jobs.Status{}, cmp.Or(err, fault.New(fault.NotFound, "%s was never begun, and nothing was charged for it", name))
		}
		status := c.statusOf(o)
		if status.Ended() && job == nil || wanted(o) || ctx.Err() != nil {
			return status, nil
		} else if pause := c.Pace / 4; job != nil {
			job.Wait(ctx, pause, func(jobs.Status) {})
		} else {
			remote.Sleep(ctx, pause)
		}
		c.watch(status)
	}
}
