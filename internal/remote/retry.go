package remote

import (
	"context"
	"fmt"
	"time"
)

// Retry calls try again, a few times, for as long as the service is busy.
// It waits as long as it is told to, or else for a pause that doubles.
func Retry(ctx context.Context, pause time.Duration, try func() error) error {
	const tries, maxWait = 6, 5 * time.Minute
	for tried := 1; ; tried, pause = tried+1, 2*pause {
		err := try()
		refused, wait := ErrorOf(err), pause
		if refused.RetryAfter != nil {
			wait = *refused.RetryAfter
		}
		if refused.Busy() && wait > maxWait {
			return fmt.Errorf("%w (it asks for a wait of %s)", err, wait.Round(time.Second))
		}
		if !refused.Busy() || tried == tries || Sleep(ctx, wait) != nil {
			return err
		}
	}
}

// WithGracePeriod returns a context that ends sixty retry pauses after another does, for a request whose answer is being paid for.
func WithGracePeriod(ctx context.Context, retryPause time.Duration) (context.Context, context.CancelFunc) {
	extended, hangUp := context.WithCancel(context.WithoutCancel(ctx))
	forget := context.AfterFunc(ctx, func() {
		Sleep(extended, 60*retryPause)
		hangUp()
	})
	return extended, func() {
		forget()
		hangUp()
	}
}

// Sleep waits, unless its context ends.
func Sleep(ctx context.Context, length time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(length):
	}
	return ctx.Err()
}
