package order

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"caskfilm/generation"
	"caskfilm/generation/provider"
	"caskfilm/internal/money"
	"caskfilm/internal/remote"
	"caskfilm/media/mediatime"
)

// Meter charges an order that has no task for the sound that its caller sends, in parts.
type Meter struct {
	Claim      *Claim
	PerMinute  money.Amount
	RetryPause time.Duration

	mu   sync.Mutex
	sent mediatime.Ticks
	// answered is the part of that which the service is known to have done.
	answered mediatime.Ticks
}

// Send writes down what a part may cost, in whole seconds as services count, and sends it. Once it is on its way, its answer is waited for.
func (m *Meter) Send(ctx context.Context, sound mediatime.Ticks, send func(context.Context) error) error {
	sound = (sound + mediatime.Second - 1).Floor(mediatime.Second)
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := m.count(sound, 0); err != nil {
		return err
	}
	ctx, hangUp := remote.WithGracePeriod(ctx, m.RetryPause)
	defer hangUp()
	// If what follows cannot be written down, too much is counted, which is safe.
	err := send(ctx)
	if err == nil {
		m.count(0, sound)
	} else if remote.ErrorOf(err).Declined() {
		m.count(-sound, 0)
	}
	return err
}

func (m *Meter) count(sent, answered mediatime.Ticks) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.sent += sent
	m.answered += answered
	m.Claim.Step = Sending
	m.Claim.Owed = min(generation.Prorate(m.PerMinute, int64(m.sent), int64(mediatime.Minute)), m.Claim.Price)
	return m.Claim.save()
}

// Fail gives the verdict on work that stopped short.
func (m *Meter) Fail(cause error) error {
	if m.sent == m.answered {
		return m.Claim.Fail(cause, provider.Billed)
	}
	return m.Claim.Fail(cause, provider.Unsure)
}

// Succeed gives the verdict on work that is done.
func (m *Meter) Succeed(result json.RawMessage) error {
	m.Claim.Step, m.Claim.Result = Succeeded, result
	return m.Claim.save()
}
