package order

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"time"

	"caskfilm/generation/provider"
	"caskfilm/internal/atomicfile"
	"caskfilm/internal/fault"
	"caskfilm/internal/remote"
)

// A sign that a result is lost is believed only when it has come so many times, and for so many paces.
const minFailures, minFailureIntervals = 6, 300

// streak is a run of failures.
type streak struct {
	count int
	since time.Time
}

func (s *streak) add() {
	if s.count++; s.count == 1 {
		s.since = time.Now()
	}
}

func (s streak) lasted(length time.Duration) bool {
	return s.count >= minFailures && time.Since(s.since) >= length
}

// collect polls, downloads and checks until there is a verdict. None of that costs, so a fault that may pass is waited out for as long as it takes.
func (r run) collect() error {
	const longestPause, longestRest, aDay = 10, 600, 86400 // in paces
	var lost, troubles streak
	for pause := r.RetryPause / 4; ; {
		ctx, cancelled := r.wanted, r.store.Cancelled(r.Job)
		var done bool
		var err error
		if cancelled {
			ctx, err = r.ctx, r.cancelAtProvider()
		}
		if err == nil {
			done, err = r.fetchResult(ctx, lost.count > 0)
		}
		failure, final := errors.AsType[*provider.Failure](err)
		switch {
		case done:
			r.Owed = r.Price
			return r.advance(Succeeded)
		case final && !failure.Doubtful:
			return r.fail(failure)
		case r.ctx.Err() != nil:
			return r.ctx.Err()
		case ctx.Err() != nil: // it has just been cancelled
			continue
		case err == nil:
			lost, troubles = streak{}, streak{}
		case final:
			lost.add()
			fallthrough
		default:
			troubles.add()
			r.report(r.Stage("trying again until it works or is cancelled, after: " + fault.From(err).Message))
		}
		// A provider that cannot be told to cancel is given up on soon. One that is known to be making the result, or to have made it, is not.
		if final && lost.lasted(minFailureIntervals*r.RetryPause) {
			return r.fail(failure)
		} else if cancelled && (troubles.lasted(aDay*r.RetryPause) || troubles.lasted(0) && r.stoppable()) {
			return r.fail(&provider.Failure{Err: err, Billing: provider.Unsure})
		}
		rest := *cmp.Or(remote.ErrorOf(err).RetryAfter, new(time.Duration))
		remote.Sleep(ctx, max(pause, min(rest, longestRest*r.RetryPause)))
		pause = min(2*pause, longestPause*r.RetryPause)
	}
}

// fail leaves a person whatever could still lead to a result that was paid for.
func (r run) fail(failure *provider.Failure) error {
	var cause error = failure
	if kept := filepath.Join(r.store.dir, "unusable", string(r.Job)); exists(r.ResultPath()) {
		if err := cmp.Or(os.MkdirAll(filepath.Dir(kept), 0o700), os.Rename(r.ResultPath(), kept)); err != nil {
			return err
		}
		cause = fmt.Errorf("%w (it is kept at %s)", cause, kept)
	} else if r.Link.URL != "" {
		cause = fmt.Errorf("%w (its link is in %s)", cause, r.store.closedRecord(r.Job).Path)
	}
	if r.Ticket.ID != "" {
		cause = fmt.Errorf("%w (the provider knows it as %s)", cause, r.service().Excerpt(r.Ticket.ID))
	}
	return r.Fail(cause, failure.Billing)
}

func (r run) service() remote.Service {
	return provider.Service(r.Task.Model.Provider, r.Task.Provider, r.store.keys)
}

func (r run) stoppable() bool { return !r.Unstoppable && r.Link.URL == "" && !exists(r.ResultPath()) }

// cancelAtProvider asks the provider to cancel, once. Work that has begun is followed to its end, which alone tells whether it was charged.
func (r run) cancelAtProvider() error {
	if !r.stoppable() {
		return nil
	}
	switch withdrawn, err := r.Provider(r.store.keys).Cancel(r.ctx, r.Ticket); {
	case err != nil:
		return err
	case withdrawn:
		return &provider.Failure{Err: errCancelled, Billing: provider.Unbilled}
	}
	r.Unstoppable = true
	return r.advance(Waiting)
}

// fetchResult goes as far as it can towards a checked result. What is in doubt is fetched afresh.
func (r run) fetchResult(ctx context.Context, afresh bool) (done bool, err error) {
	wanting := afresh || !exists(r.ResultPath())
	if wanting && r.Ticket.ID != "" && (afresh || r.Link.URL == "") {
		outcome, err := r.Provider(r.store.keys).Poll(ctx, r.Ticket)
		if outcome.Link.URL != "" || outcome.File != nil {
			if err := r.saveOutcome(outcome); err != nil {
				return false, err
			}
		} else if r.Link.URL == "" { // otherwise the link may outlast the provider's record
			if err == nil {
				r.report(r.Stage(outcome.Stage))
			}
			return false, asMaybeLost(err, provider.Unsure, http.StatusNotFound, http.StatusGone)
		}
	}
	if wanting && r.Link.URL != "" {
		r.report("downloading")
		r.store.beforeWrite()
		err := atomicfile.Write(r.ResultPath(), 0o600, func(file io.Writer) error { return r.service().Download(ctx, r.Link.URL, r.Link.Size, file) })
		if err != nil {
			return false, asMaybeLost(err, provider.Billed, http.StatusBadRequest, http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound, http.StatusGone, http.StatusRequestEntityTooLarge)
		}
	}
	r.report("checking")
	if err = r.checkResult(ctx); fault.Is(err, fault.BadMedia) {
		return false, &provider.Failure{Err: err, Billing: provider.Billed, Doubtful: r.Link.URL != ""}
	}
	return err == nil, err
}

// asMaybeLost takes some refusals as signs that the result is no longer to be had.
func asMaybeLost(err error, billing provider.Billing, signs ...int) error {
	if _, judged := errors.AsType[*provider.Failure](err); judged || !slices.Contains(signs, remote.ErrorOf(err).Status) {
		return err
	}
	return &provider.Failure{Err: fmt.Errorf("the result cannot be fetched, and may have expired: %w", err), Billing: billing, Doubtful: true}
}
