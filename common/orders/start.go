package orders

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"caskfilm/engine/jobs"
	"caskfilm/engine/project"
	"caskfilm/engine/session"
	"caskfilm/generation"
	"caskfilm/generation/order"
	"caskfilm/internal/cache"
	"caskfilm/internal/naming"
)

// Purchase is a call that starts a generation.
type Purchase struct {
	Service Service
	Quote   generation.Quote
	// Call stands for its project and its arguments, by which a quote that has been used finds its job.
	Call cache.Key
	// Plan works out what it asks for.
	Plan func(context.Context) (Plan, error)
	// Made lists the jobs whose results for a prompt the project has now.
	Made func(prompt string) []jobs.ID
}

// Start places an order for a project, unless the same one has been placed already.
func Start[S project.State[S]](ctx context.Context, c session.Call[S], open *project.Project[S], buy Purchase) (jobs.Status, error) {
	if status, bought, err := c.FindBought(buy.Quote, buy.Call); bought || err != nil {
		return status, err
	}
	if err := open.AcquireLease(ctx); err != nil {
		return jobs.Status{}, err
	}
	p, err := buy.Plan(ctx)
	if err != nil {
		return jobs.Status{}, err
	}
	if err := p.Accept(buy.Quote); err != nil {
		return jobs.Status{}, err
	}
	if err := buy.Service.providerOf(p.Task).Ready(ctx); err != nil {
		return jobs.Status{}, err
	}
	defer c.LockOrders()()
	if buy.Quote == "" {
		if same, found := buy.findSameOrder(p, open.Dir); found {
			return c.StatusOf(same), nil
		}
	}
	if p.Task.Model.Seeded && p.Task.Request.Seed == nil { // so that the result can be made again
		p.Task.Request.Seed = new(rand.Int64N(generation.MaxSeed))
	}
	placed := order.Order{
		Kind: "generation", Label: labelOf(p.Task), Quote: buy.Quote, Offer: p.Offer, Task: &p.Task, For: c.Destination(open, p.Target),
	}
	return c.PlaceOrder(placed, string(p.Task.Model.ID), buy.Call, c.GenerationWork(p.renderInputs))
}

func labelOf(task generation.Task) string {
	what := string(task.Request.Kind)
	if task.Model.Scratch {
		what = "a " + ScratchTag
	}
	return fmt.Sprintf("Generate %s: %s", what, naming.Truncate(task.Request.Prompt, 60))
}

// findSameOrder finds free work that is being done already, or whose result the project has. A quote is what asks for the same again.
func (buy Purchase) findSameOrder(p Plan, projectDir string) (order.Order, bool) {
	store := buy.Service.Orders
	running := store.ListOpen() // first, so that one which closes now is among those made
	done := buy.Made(p.Task.Request.Prompt)
	for _, name := range slices.Concat(running, done) {
		o, found, _ := store.Find(name)
		if !found || o.Request != p.Request || o.Error != nil {
			continue
		}
		if slices.Contains(done, name) || o.For.Dir == projectDir && !store.Cancelled(name) {
			return o, true
		}
	}
	return order.Order{}, false
}
