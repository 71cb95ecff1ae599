// Package provider speaks to the services and programs that generate. Each API is one file, and one line in apis.
package provider

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	"caskfilm/generation"
	"caskfilm/internal/fault"
	"caskfilm/internal/home"
	"caskfilm/internal/release"
	"caskfilm/internal/remote"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
)

var apis = map[generation.API]api{
	"fal":        falAPI,
	"gemini":     geminiAPI,
	"vertex":     vertexAPI,
	"elevenlabs": elevenLabsAPI,
	"openai":     openAIAPI,
	"flite":      fliteAPI,
	"espeak-ng":  espeakAPI,
}

type api struct {
	generation.Protocol
	open func(hosted) Provider
}

// Provider is a service or a program.
type Provider interface {
	// Ready says what it lacks on this machine. It asks nothing of a service.
	Ready(ctx context.Context) error
	// Prepare does all that costs nothing, such as uploading the files of the task's inputs, and returns the one call that may cost.
	Prepare(ctx context.Context, task generation.Task, files []remote.Body) (Submit, error)
	// Poll asks after work that a Submit gave a ticket for. An error that is not a *Failure may pass.
	Poll(ctx context.Context, ticket Ticket) (Outcome, error)
	// Cancel reports whether the work was taken back before it began. If not, it may still stop, or still finish.
	Cancel(ctx context.Context, ticket Ticket) (withdrawn bool, err error)
	// Voices lists those of a model. The first is the best to use where none is named.
	Voices(ctx context.Context, model generation.Model) ([]Voice, error)
}

// Submit sends a request once. [Classify] says what its error means for the bill.
type Submit func(ctx context.Context) (Outcome, error)

// Ticket is what it takes to ask after work at a service.
type Ticket struct {
	ID     string `json:"id"`
	Status string `json:"status,omitempty"`
	Result string `json:"result,omitempty"`
	Cancel string `json:"cancel,omitempty"`
}

// Outcome is a file, a link to one, or word that the work goes on.
type Outcome struct {
	Ticket Ticket
	Stage  string

	Link Link
	File []byte
	// Words are those of speech, if the provider knows their times.
	Words []speech.Word
}

// Link is where a result can be fetched without a key, until it expires.
type Link struct {
	URL  string `json:"url"`
	Size int64  `json:"size,omitempty"`
}

// Voice is one that a provider has.
type Voice struct {
	ID    string `json:"voice"`
	About string `json:"about,omitempty"`
}

// Protocols describes the APIs to a catalog.
func Protocols() map[generation.API]generation.Protocol {
	protocols := map[generation.API]generation.Protocol{}
	for name, api := range apis {
		protocols[name] = api.Protocol
	}
	return protocols
}

// Variables lists the names of the keys and settings that an entry needs.
func Variables(entry generation.Provider) (names []string) {
	if entry.KeyVariable != "" {
		names = append(names, entry.KeyVariable)
	}
	if entry.API == "vertex" {
		names = append(names, projectVariable)
	}
	return names
}

// Open returns the provider for an entry of a catalog.
func Open(name generation.ProviderID, entry generation.Provider, keys home.Keys) Provider {
	if api, known := apis[entry.API]; known {
		return api.open(hosted{Service: Service(name, entry, keys), uploadURL: cmp.Or(entry.UploadURL, entry.URL)})
	}
	return unknown{api: entry.API}
}

// Service describes the host of an entry. Its key goes as a bearer token, unless its API says otherwise.
func Service(name generation.ProviderID, entry generation.Provider, keys home.Keys) remote.Service {
	const defaultTimeout = 5 * time.Minute
	timeout := time.Duration(entry.Timeout.Ticks()/mediatime.Millisecond) * time.Millisecond
	return remote.Service{
		Name: string(name), URL: entry.URL, Timeout: cmp.Or(timeout, defaultTimeout),
		KeyVariable: entry.KeyVariable, Keys: keys, Header: "Authorization", Prefix: "Bearer ",
	}
}

// synchronous is a provider that answers at once, and has the voices that its models list.
type synchronous struct{}

func (synchronous) Poll(context.Context, Ticket) (Outcome, error) {
	return Outcome{}, &Failure{Err: errors.New("this provider gives no tickets"), Billing: Unsure}
}

func (synchronous) Cancel(context.Context, Ticket) (bool, error) { return false, nil }

func (synchronous) Voices(_ context.Context, model generation.Model) (voices []Voice, err error) {
	for _, name := range model.Voices {
		voices = append(voices, Voice{ID: name})
	}
	return voices, nil
}

// hosted is a provider that is a service.
type hosted struct {
	synchronous
	remote.Service
	uploadURL string
}

func (h hosted) Ready(context.Context) error { return h.Service.Ready() }

func (h hosted) withAuthHeader(header, prefix string) hosted {
	h.Header, h.Prefix = header, prefix
	return h
}

// unknown stands for the API of an order that another version of caskfilm placed. It is never ready, so the order is left to that.
type unknown struct {
	synchronous
	api generation.API
}

func (u unknown) Ready(context.Context) error {
	return fault.New(fault.NotFound, "this version of %s does not speak %s", release.Program, u.api)
}

func (u unknown) Prepare(ctx context.Context, _ generation.Task, _ []remote.Body) (Submit, error) {
	return nil, u.Ready(ctx)
}

// Billing says whether a provider charges for an attempt.
type Billing int

const (
	// Unsure counts against the budget.
	Unsure Billing = iota
	Unbilled
	Billed
)

// Failure is work that ended without a result.
type Failure struct {
	Err     error
	Billing Billing
	// Doubtful means that it could also be a passing fault in fetching the result, so it is believed only if it keeps coming.
	Doubtful bool
}

func (f *Failure) Error() string { return f.Err.Error() }
func (f *Failure) Unwrap() error { return f.Err }

// Classify says what the error of a Submit means for the bill.
func Classify(err error) *Failure {
	if failure, ok := errors.AsType[*Failure](err); ok {
		return failure
	}
	if remote.ErrorOf(err).Declined() {
		return &Failure{Err: err, Billing: Unbilled}
	}
	return &Failure{Err: err, Billing: Unsure}
}

// unbilledOnServerError is for a provider which says that it never charges for its own errors.
// A 502 or a 504 is a gateway's, behind which the work may have gone on.
func unbilledOnServerError(err error) error {
	if status := remote.ErrorOf(err).Status; status == http.StatusInternalServerError || status == http.StatusServiceUnavailable {
		return &Failure{Err: err, Billing: Unbilled}
	}
	return err
}

func (h hosted) failed(billing Billing, said string) *Failure {
	return &Failure{Err: fault.New(fault.ServiceFailed, "%s made nothing: %s", h.Name, h.Excerpt(said)), Billing: billing}
}

func (h hosted) refused(billing Billing, said string) *Failure {
	return &Failure{Err: fault.New(fault.ContentRefused, "%s refused the content: %s", h.Name, h.Excerpt(said)), Billing: billing}
}
