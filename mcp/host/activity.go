package host

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"caskfilm/internal/fault"
)

// Activity records who is attached and what they have called.
type Activity struct {
	mu       sync.Mutex
	clients  []*Client
	calls    []*Record
	busy     int
	lastBusy time.Time
	// agentActed means that an agent has done more than read, and agentSeen is when one was last known to be here.
	agentActed bool
	agentSeen  time.Time
}

// Client is an attached client.
type Client struct {
	Name  string    `json:"name"`
	Since time.Time `json:"since"`
	// Person is true of the monitor page.
	Person bool `json:"person,omitempty"`
}

// Record is one call. Its arguments are not kept.
type Record struct {
	Tool   string    `json:"tool"`
	Client string    `json:"client"`
	At     time.Time `json:"at"`
	// Outcome is "running", "ok" or the code of an error.
	Outcome      string `json:"outcome"`
	Milliseconds int64  `json:"milliseconds"`
}

// Recent is the attached clients, and the latest calls with the newest first.
type Recent struct {
	Clients []Client `json:"clients"`
	Calls   []Record `json:"calls"`
}

const maxRecords = 50

func newActivity() *Activity { return &Activity{lastBusy: time.Now()} }

func (a *Activity) locked(do func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	do()
}

func (a *Activity) attach(name string, person bool) (detach func()) {
	client := &Client{Name: name, Since: time.Now().UTC().Truncate(time.Second), Person: person}
	a.locked(func() {
		a.clients = append(a.clients, client)
		a.busy++
	})
	return func() {
		a.locked(func() {
			a.clients = slices.DeleteFunc(a.clients, func(c *Client) bool { return c == client })
			a.busy--
			a.lastBusy = time.Now()
		})
	}
}

func (a *Activity) begin(client, tool string) (finish func(error)) {
	began := time.Now()
	record := &Record{Tool: fmt.Sprintf("%.80s", tool), Client: client, At: began.UTC().Truncate(time.Second), Outcome: "running"}
	a.locked(func() {
		a.calls = append(a.calls[max(len(a.calls)+1-maxRecords, 0):], record)
		a.busy++
	})
	return func(err error) {
		a.locked(func() {
			record.Outcome = "ok"
			if err != nil {
				record.Outcome = string(fault.From(err).Code)
			}
			record.Milliseconds = time.Since(began).Milliseconds()
			a.busy--
			a.lastBusy = time.Now()
		})
	}
}

// Recent returns what is going on.
func (a *Activity) Recent() Recent {
	recent := Recent{[]Client{}, []Record{}}
	a.locked(func() {
		for _, client := range a.clients {
			recent.Clients = append(recent.Clients, *client)
		}
		for _, record := range slices.Backward(a.calls) {
			recent.Calls = append(recent.Calls, *record)
		}
	})
	return recent
}

func (a *Activity) agentActs() { a.locked(func() { a.agentActed, a.agentSeen = true, time.Now() }) }

// AgentAtWork reports whether an agent has done more than read, and has not left since.
func (a *Activity) AgentAtWork() (working bool) {
	const reconnecting = 2 * time.Second // a bridge attaches anew when it learns of a project
	a.locked(func() {
		if slices.ContainsFunc(a.clients, func(c *Client) bool { return !c.Person }) {
			a.agentSeen = time.Now()
		}
		a.agentActed = a.agentActed && time.Since(a.agentSeen) < reconnecting
		working = a.agentActed
	})
	return working
}

// idleFor returns how long there has been no client, no call and no other work.
func (a *Activity) idleFor(otherWork bool) (idle time.Duration) {
	a.locked(func() {
		if a.busy > 0 || otherWork {
			a.lastBusy = time.Now()
		}
		idle = time.Since(a.lastBusy)
	})
	return idle
}
