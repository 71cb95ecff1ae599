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

// A sign that a result is lost is believed only when it has come so many times, and for so many retry pauses.
const minFailures, minFailureIntervals = 6, 300

// streak is a run of failures.
type streak struct {
	count int
	since time.Time
}

func (s *streak) add() {
	s.count++
	if s.count == 1 {
		s.since = time.Now()
	}
}

func (s streak) lasted(length time.Duration) bool {
	return s.count >= minFailures && time.Since(s.since) >= length
}

// collect polls, downloads and checks until there is a verdict.
// None of that costs, so a fault that may pass is waited out for as long as it takes.
func (r run) collect(ctx, untilCancelled context.Context) error {
	const maxBackoff, maxRetryAfter, aDay = 10, 600, 86400 // in retry pauses
	var lost, troubles streak
	for pause := r.RetryPause / 4; ; {
		attempt := untilCancelled
		cancelled := r.store.Cancelled(r.Job)
		var done bool
		var err error
		if cancelled {
			attempt = ctx
			err = r.cancelAtProvider(ctx)
		}
		if err == nil {
			done, err = r.fetchResult(ctx, attempt, lost.count > 0)
		}
		failure, final := errors.AsType[*provider.Failure](err)
		switch {
		case done:
			r.Owed = r.Price
			return r.advance(Succeeded)
		case final && !failure.Doubtful:
			return r.fail(failure)
		case ctx.Err() != nil:
			return ctx.Err()
		case attempt.Err() != nil: // it has just been cancelled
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
		if final && lost.lasted(minFailureIntervals*r.RetryPause) {
			return r.fail(failure)
		}
		// A provider that cannot be told to cancel is given up on soon.
		// One that is known to be making the result, or to have made it, is not.
		if cancelled && (troubles.lasted(aDay*r.RetryPause) || troubles.lasted(0) && r.stoppable()) {
			return r.fail(&provider.Failure{Err: err, Billing: provider.Unsure})
		}
		retryAfter := *cmp.Or(remote.ErrorOf(err).RetryAfter, new(time.Duration))
		remote.Sleep(attempt, max(pause, min(retryAfter, maxRetryAfter*r.RetryPause)))
		pause = min(2*pause, maxBackoff*r.RetryPause)
	}
}

// fail leaves a person whatever could still lead to a result that was paid for.
func (r run) fail(failure *provider.Failure) error {
	var cause error = failure
	if exists(r.ResultPath()) {
		kept := filepath.Join(r.store.dir, "unusable", string(r.Job))
		if err := os.MkdirAll(filepath.Dir(kept), 0o700); err != nil {
			return err
		}
		if err := os.Rename(r.ResultPath(), kept); err != nil {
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
func (r run) cancelAtProvider(ctx context.Context) error {
	if !r.stoppable() {
		return nil
	}
	withdrawn, err := r.Provider(r.store.keys).Cancel(ctx, r.Ticket)
	if err != nil {
		return err
	}
	if withdrawn {
		return &provider.Failure{Err: errCancelled, Billing: provider.Unbilled}
	}
	r.Unstoppable = true
	return r.advance(Waiting)
}

// fetchResult goes as far as it can towards a checked result. What is in doubt is fetched afresh.
// The attempt may be cut short, but an answer that has come is saved unless the process is to stop.
func (r run) fetchResult(ctx, attempt context.Context, afresh bool) (done bool, err error) {
	wanting := afresh || !exists(r.ResultPath())
	if wanting && r.Ticket.ID != "" && (afresh || r.Link.URL == "") {
		outcome, err := r.Provider(r.store.keys).Poll(attempt, r.Ticket)
		if outcome.Link.URL != "" || outcome.File != nil {
			if err := r.saveOutcome(ctx, outcome); err != nil {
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
		err := atomicfile.Write(r.ResultPath(), 0o600, func(file io.Writer) error {
			return r.service().Download(attempt, r.Link.URL, r.Link.Size, file)
		})
		if err != nil {
			return false, asMaybeLost(err, provider.Billed, deadLinkStatuses...)
		}
	}
	r.report("checking")
	err = r.checkResult(attempt)
	if fault.Is(err, fault.BadMedia) {
		return false, &provider.Failure{Err: err, Billing: provider.Billed, Doubtful: r.Link.URL != ""}
	}
	return err == nil, err
}

var deadLinkStatuses = []int{
	http.StatusBadRequest, http.StatusUnauthorized, http.StatusForbidden,
	http.StatusNotFound, http.StatusGone, http.StatusRequestEntityTooLarge,
}

// asMaybeLost takes some refusals as signs that the result is no longer to be had.
func asMaybeLost(err error, billing provider.Billing, signs ...int) error {
	if _, judged := errors.AsType[*provider.Failure](err); judged || !slices.Contains(signs, remote.ErrorOf(err).Status) {
		return err
	}
	return &provider.Failure{Err: fmt.Errorf("the result cannot be fetched, and may have expired: %w", err), Billing: billing, Doubtful: true}
}
