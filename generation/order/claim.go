package order

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"caskfilm/generation"
	"caskfilm/generation/provider"
	"caskfilm/internal/fault"
)

// Claim is an order that only this process may move on.
type Claim struct {
	Order
	store Store
	lock  *flock.Flock
}

// Release leaves the order for anyone to take up. It does no harm to one that is closed.
func (c *Claim) Release() { c.lock.Close() }

func (c *Claim) save() error {
	c.store.beforeWrite()
	return c.store.openRecord(c.Job).Write(c.Order)
}

func (c *Claim) remove() {
	c.store.beforeWrite()
	os.Remove(c.store.openRecord(c.Job).Path)
	os.RemoveAll(c.store.folder(c.Job))
	if os.Remove(c.lock.Path()) != nil { // Windows removes no file that is open
		defer os.Remove(c.lock.Path())
	}
	c.Release()
}

// InputPath is where the file for one of the task's inputs goes: an MP4 for a guide, and otherwise a JPEG.
func (c *Claim) InputPath(i int) string {
	ext := ".jpg"
	if c.Task.Request.Inputs[i].Role == generation.Guide {
		ext = ".mp4"
	}
	return filepath.Join(c.store.folder(c.Job), fmt.Sprint("input", i+1, ext))
}

// ResultPath is where the result is, once the order has succeeded.
func (c *Claim) ResultPath() string { return filepath.Join(c.store.folder(c.Job), "result") }

var errCancelled = fault.New(fault.Cancelled, "it was cancelled")

// UntilCancelled returns a context that also ends when the order is cancelled, from any process.
func (c *Claim) UntilCancelled(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	store, job := c.store, c.Job
	if store.Cancelled(job) {
		cancel(errCancelled)
	}
	go func() {
		for tick := time.Tick(50 * time.Millisecond); ; {
			select {
			case <-ctx.Done():
				return
			case <-tick:
				if store.Cancelled(job) {
					cancel(errCancelled)
				}
			}
		}
	}()
	return ctx, func() { cancel(nil) }
}

// Fail gives the verdict on work that ended without a result, and says what became of the money.
func (c *Claim) Fail(cause error, billing provider.Billing) error {
	if c.Task != nil {
		c.Owed = c.Price
	}
	if errors.Is(cause, context.Canceled) {
		cause = errCancelled
	} else if c.store.Cancelled(c.Job) && !errors.Is(cause, errCancelled) {
		cause = fmt.Errorf("%w: %v", errCancelled, cause)
	}
	c.Step = Failed
	c.Error = fault.From(cause)
	c.Unsure = billing == provider.Unsure
	if billing == provider.Unbilled {
		c.Owed = 0
	}
	switch {
	case c.Price == 0:
	case c.Owed == 0:
		c.Error.Message += "; nothing was charged"
	case c.Unsure:
		c.Error.Message += fmt.Sprintf("; the provider may have charged for it, so %s counts against the budget, and it was not sent again", c.Owed)
	default:
		c.Error.Message += fmt.Sprintf("; %s was charged", c.Owed)
	}
	return c.save()
}

// settle carries the verdict into the ledger.
func (c *Claim) settle() error {
	if c.Quote == "" {
		return nil
	}
	c.store.beforeWrite()
	return c.store.Ledger.Settle(c.Quote, c.Owed, !c.Unsure)
}

// HoldResult gives an order that has succeeded a result for the time being, and leaves it open with its file.
func (c *Claim) HoldResult(result json.RawMessage) error {
	c.Result = result
	return c.save()
}

// Close settles an order that has its verdict, and keeps only what is needed to answer for its job. One that failed has no result.
func (c *Claim) Close(result json.RawMessage) error {
	if err := c.settle(); err != nil {
		return err
	}
	if result != nil {
		c.Link = provider.Link{}
	}
	c.Order = Order{
		Job: c.Job, Kind: c.Kind, Label: c.Label, Quote: c.Quote, Offer: c.Offer, For: c.For,
		Step: Closed, Ticket: provider.Ticket{ID: c.Ticket.ID}, Link: c.Link,
		Owed: c.Owed, Unsure: c.Unsure, Result: result, Error: c.Error,
	}
	c.store.beforeWrite()
	if err := c.store.closedRecord(c.Job).Write(c.Order); err != nil {
		return err
	}
	c.remove()
	return nil
}
