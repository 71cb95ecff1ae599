// Package order carries a job that may cost money from its hold to its result, through any crash.
//
// These hold at every moment, on the disk:
//
//  1. Each hold has an order, so whoever finds that will settle it.
//  2. Nothing is sent for an order without its hold.
//  3. An order says Sending before it is sent, and one that is found so is never sent again.
//  4. An order says what is owed before the ledger does, and is not closed until the ledger does.
//  5. A result stays in its order's folder until a project has it.
//  6. Only the process that has an order's lock writes to it. The system frees the lock of one that dies.
//
// So the writes go: the order, the hold, Sending, the ticket, the result, the verdict, the charge, the project, the closed record.
package order

import (
	"encoding/json"

	"caskfilm/engine/jobs"
	"caskfilm/generation"
	"caskfilm/generation/provider"
	"caskfilm/internal/fault"
	"caskfilm/internal/home"
	"caskfilm/internal/money"
	"caskfilm/media/speech"
)

// Step is how far an order has come.
type Step string

const (
	// Placed lacks its input files, which only the call that placed it can make.
	Placed  Step = "placed"
	Ready   Step = "ready"
	Sending Step = "sending"
	// Waiting has a ticket, a link or a file that is not checked yet.
	Waiting Step = "waiting"
	// Succeeded and Failed are verdicts.
	Succeeded Step = "made"
	Failed    Step = "failed"
	Closed    Step = "closed"
)

// Order is a job as it is kept on the disk.
type Order struct {
	Job   jobs.ID `json:"job"`
	Kind  string  `json:"kind"`
	Label string  `json:"label"`
	// Quote is empty for free work that was not quoted.
	Quote generation.Quote `json:"quote,omitempty"`
	generation.Offer
	// Task is nil for work that its caller does and meters.
	Task *generation.Task `json:"task,omitempty"`
	For  Destination      `json:"for"`

	Step   Step            `json:"step"`
	Ticket provider.Ticket `json:"ticket,omitzero"`
	Link   provider.Link   `json:"link,omitzero"`
	// Unstoppable means that the order was cancelled too late, and goes on.
	Unstoppable bool `json:"unstoppable,omitempty"`

	// Extension is the one that suits the result's file.
	Extension string        `json:"ending,omitempty"`
	Words     []speech.Word `json:"words,omitempty"`
	// Estimated is about the times of the words.
	Estimated bool         `json:"estimated,omitempty"`
	Owed      money.Amount `json:"owed,omitempty"`
	// Unsure means that the provider may not have charged that.
	Unsure bool `json:"unsure,omitempty"`

	// Result is the job's. An order has one before it is closed if its project cannot take the file yet.
	Result json.RawMessage `json:"result,omitempty"`
	Error  *fault.Error    `json:"error,omitempty"`
}

// Destination is where a result goes, and in whose name.
type Destination struct {
	// App is the program whose project it is.
	App     string `json:"app,omitempty"`
	Project string `json:"project"`
	Dir     string `json:"dir"`
	// Target is the id of the thing in the project that the result is for, if there is one.
	Target string `json:"card,omitempty"`
	Label  string `json:"label"`
	Tool   string `json:"tool"`
	Who    string `json:"who"`
}

// Status returns the order as a job.
func (o Order) Status() jobs.Status {
	status := jobs.Status{ID: o.Job, Kind: o.Kind, Label: o.Label, State: jobs.Running}
	switch {
	case o.Result != nil:
		status.State, status.Progress, status.Result = jobs.Done, 1, o.Result
	case o.Step != Closed:
		status.Stage = o.Stage("")
	case o.Error != nil && o.Error.Code == fault.Cancelled:
		status.State, status.Error = jobs.Cancelled, o.Error
	default:
		status.State, status.Error = jobs.Failed, o.Error
	}
	return status
}

// Stage says what the order is doing, given the latest report of it.
func (o Order) Stage(report string) string {
	if o.Unstoppable && o.Step == Waiting {
		return "it may be too late to stop; if it finishes, it is charged and its result is kept"
	}
	if report != "" {
		return report
	}
	return map[Step]string{Placed: "preparing", Ready: "sending", Sending: "sending", Waiting: "generating"}[o.Step]
}

// Provider returns the one that has the task.
func (o Order) Provider(keys home.Keys) provider.Provider {
	return provider.Open(o.Task.Model.Provider, o.Task.Provider, keys)
}
