// Package lease holds the rules for who may write to a project. It does no I/O.
//
// The rules only decide when to try. Safety comes from the generation that every
// write checks, so a wrong guess here can take editing from someone but never mixes two writers.
package lease

import (
	"fmt"
	"time"
)

const (
	// RenewEvery is how often a holder shows that it is alive.
	RenewEvery = 5 * time.Second
	// TTL is how long a holder may be silent before its lease counts as free.
	TTL = 30 * time.Second
)

// Holder is the process that may write.
type Holder struct {
	Machine string    `json:"machine"`
	PID     int       `json:"pid"`
	Since   time.Time `json:"since"`
	// Heartbeat changes at each renewal. It is never compared with a clock, because machines' clocks differ.
	Heartbeat int64 `json:"heartbeat"`
}

func (h Holder) String() string {
	return fmt.Sprintf("%s (pid %d) since %s", h.Machine, h.PID, h.Since.Format(time.RFC3339))
}

// Observer judges a lease from what it has itself seen of it, by its own clock.
type Observer struct {
	// Machine is where the observer runs, and Alive tells whether a process there does.
	Machine string
	Alive   func(pid int) bool

	holder    *Holder
	changedAt time.Time
}

// See notes who holds the lease now. A nil holder means nobody.
func (o *Observer) See(holder *Holder, now time.Time) {
	same := holder != nil && o.holder != nil && holder.String() == o.holder.String() && holder.Heartbeat == o.holder.Heartbeat
	if !same {
		o.holder, o.changedAt = holder, now
	}
}

// Blocker returns the holder that stands in the observer's way, and how much more silence
// would free the lease. It returns nil when the lease is free.
func (o *Observer) Blocker(now time.Time) (holder *Holder, expiresIn time.Duration) {
	expiresIn = TTL - now.Sub(o.changedAt)
	if o.holder == nil || expiresIn <= 0 || (o.holder.Machine == o.Machine && !o.Alive(o.holder.PID)) {
		return nil, 0
	}
	return o.holder, expiresIn
}
