// Package ledger is a user's budget, and all that has been held or charged against it.
//
// It is one file, which is replaced whole under a lock that all of the user's processes share. So a check and its hold
// are one step, a crash leaves the old file or the new, and to lose the file is to lose the budget with it.
package ledger

import (
	"slices"
	"time"

	"caskfilm/engine/jobs"
	"caskfilm/generation"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/home"
	"caskfilm/internal/money"
	"caskfilm/internal/release"
)

// State is what became of an entry's money.
type State string

const (
	Held    State = "held"
	Charged State = "charged"
	// Unconfirmed counts as charged, though the provider may not have.
	Unconfirmed State = "unconfirmed"
	Released    State = "released"
)

// Entry is what a quote bought. It is kept for good, so that the quote never buys again.
type Entry struct {
	Quote generation.Quote `json:"quote"`
	// Call stands for the arguments that the quote came with.
	Call cache.Key `json:"call"`
	Charge
}

// Charge is an entry as a person reads it.
type Charge struct {
	Job    jobs.ID      `json:"job_id"`
	For    string       `json:"for"`
	Model  string       `json:"model"`
	Amount money.Amount `json:"dollars"`
	State  State        `json:"state"`
	At     time.Time    `json:"at"`
}

// Balance is where the budget stands, in dollars.
type Balance struct {
	Budget money.Amount `json:"budget"`
	Spent  money.Amount `json:"spent"`
	// Unconfirmed is the part of that which may not have been charged.
	Unconfirmed money.Amount `json:"of_which_unconfirmed,omitempty"`
	Held        money.Amount `json:"held"`
	Available   money.Amount `json:"available"`
}

// Accounts is the ledger at one moment.
type Accounts struct {
	Budget  money.Amount `json:"budget"`
	Entries []Entry      `json:"entries"`
}

// Balance adds the entries up.
func (a Accounts) Balance() Balance {
	sums := map[State]money.Amount{}
	for _, entry := range a.Entries {
		sums[entry.State] += entry.Amount
	}
	b := Balance{Budget: a.Budget, Spent: sums[Charged] + sums[Unconfirmed], Unconfirmed: sums[Unconfirmed], Held: sums[Held]}
	b.Available = max(b.Budget-b.Spent-b.Held, 0)
	return b
}

// CheckPrice refuses a price that would pass the budget.
func (b Balance) CheckPrice(price money.Amount) error {
	if price <= b.Available {
		return nil
	}
	return fault.New(fault.OverBudget, "this costs %s, and %s is left of a budget of %s (%s spent, %s held for running jobs); "+
		"only a person can raise that, with `%s budget set DOLLARS`", price, b.Available, b.Budget, b.Spent, b.Held, release.Program)
}

// Find returns the entry of a quote that has been used.
func (a Accounts) Find(quote generation.Quote) (Entry, bool) {
	if i := a.index(quote); i >= 0 {
		return a.Entries[i], true
	}
	return Entry{}, false
}

func (a Accounts) index(quote generation.Quote) int {
	return slices.IndexFunc(a.Entries, func(e Entry) bool { return e.Quote == quote })
}

// Charges lists the entries that had a price, newest first.
func (a Accounts) Charges() (charges []Charge) {
	for _, entry := range slices.Backward(a.Entries) {
		if entry.Amount > 0 {
			charges = append(charges, entry.Charge)
		}
	}
	return charges
}

// Ledger is the file.
type Ledger struct{ file home.Document[Accounts] }

// Of returns a user's ledger.
func Of(user home.Home) Ledger {
	return Ledger{home.Document[Accounts]{Path: user.Path("ledger.json")}}
}

// Read returns what it holds now.
func (l Ledger) Read() (Accounts, error) { return l.file.Read() }

// SetBudget sets the most that may be spent in all, counting what has been. It is for a person's own command, and no tool may reach it.
func (l Ledger) SetBudget(budget money.Amount) error {
	if budget < 0 {
		return fault.New(fault.OutOfRange, "a budget cannot be under $0")
	}
	return l.file.Update(func(a *Accounts) { a.Budget = budget })
}

// Hold sets an entry's amount aside, and returns the entry. If its quote has bought something already, it returns that instead.
func (l Ledger) Hold(entry Entry) (Entry, error) {
	entry.State, entry.At = Held, time.Now().UTC().Truncate(time.Second)
	err := l.file.TryUpdate(func(a *Accounts) error {
		if earlier, used := a.Find(entry.Quote); used {
			entry = earlier
			return nil
		}
		refusal := a.Balance().CheckPrice(entry.Amount)
		a.Entries = append(a.Entries, entry)
		return refusal
	})
	return entry, err
}

// Settle ends a hold, with a charge of no more than was held. Doing so again changes nothing.
func (l Ledger) Settle(quote generation.Quote, owed money.Amount, confirmed bool) error {
	return l.file.Update(func(a *Accounts) {
		i := a.index(quote)
		if i < 0 || a.Entries[i].State != Held {
			return
		}
		switch entry := &a.Entries[i]; {
		case owed == 0:
			entry.State = Released
		case confirmed:
			entry.State, entry.Amount = Charged, min(owed, entry.Amount)
		default:
			entry.State, entry.Amount = Unconfirmed, min(owed, entry.Amount)
		}
	})
}
