package generate

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"

	"caskfilm/captions/recognise"
	"caskfilm/engine/session"
	"caskfilm/film"
	"caskfilm/film/edit"
	"caskfilm/film/transcripts"
	"caskfilm/generation"
	"caskfilm/generation/ledger"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/internal/money"
	"caskfilm/library"
)

// EstimateKind is a kind of work that can be estimated.
type EstimateKind string

const transcriptKind EstimateKind = "transcript"

// EstimateKinds lists them all.
func EstimateKinds() (kinds []EstimateKind) {
	for _, kind := range generation.Kinds {
		kinds = append(kinds, EstimateKind(kind))
	}
	return append(kinds, transcriptKind)
}

// EstimateCostArgs is a kind, and the arguments of the call that would start it.
type EstimateCostArgs struct {
	Kind EstimateKind `json:"kind"`
	StartArgs
	transcripts.RecognitionArg
}

// hasStrayArgs reports whether it has arguments that the call for its kind does not take.
func (e EstimateCostArgs) hasStrayArgs() bool {
	own := EstimateCostArgs{Kind: e.Kind}
	switch e.Kind {
	case transcriptKind:
		own.RecognitionArg, own.Language = e.RecognitionArg, e.Language
	case EstimateKind(generation.Speech):
		own.ModelArg, own.SpeechArg = e.ModelArg, e.SpeechArg
	case EstimateKind(generation.Sound):
		own.ModelArg, own.PromptArg, own.DurationArg = e.ModelArg, e.PromptArg, e.DurationArg
	case EstimateKind(generation.Image):
		own.ModelArg, own.PromptArg, own.PictureArg = e.ModelArg, e.PromptArg, e.PictureArg
	default:
		own.StartArgs, own.SpeechArg = e.StartArgs, SpeechArg{}
	}
	return !reflect.DeepEqual(own, e)
}

// Estimate is a price, and exactly what it is for.
type Estimate struct {
	QuoteID   generation.Quote `json:"quote_id"`
	Dollars   money.Amount     `json:"dollars"`
	Available money.Amount     `json:"available"`
	Model     string           `json:"model"`
	Rate      string           `json:"rate"`
	PriceRead string           `json:"price_read,omitempty"`

	Duration edit.Seconds      `json:"duration,omitempty"`
	Aspect   generation.Aspect `json:"aspect,omitempty"`
	Voice    string            `json:"voice,omitempty"`
	Params   generation.Params `json:"params,omitempty"`
	Sends    []SentPicture     `json:"sends,omitempty"`

	Notes    []string `json:"notes,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
}

// SentPicture is a picture that would leave the machine.
type SentPicture struct {
	As    generation.Role `json:"as"`
	Asset id.Asset        `json:"asset_id"`
	Time  *edit.Seconds   `json:"time,omitempty"`
}

// EstimateCost prices some work, and writes nothing.
func EstimateCost(ctx context.Context, c edit.Call, e EstimateCostArgs) (Estimate, error) {
	open, err := c.Project()
	if err != nil {
		return Estimate{}, err
	} else if e.hasStrayArgs() {
		takes := map[bool]string{true: "clip_id or asset_id, recogniser and language", false: "the arguments of generation_start_" + string(e.Kind)}
		return Estimate{}, fault.Invalid("the kind %s takes only %s", e.Kind, takes[e.Kind == transcriptKind])
	}
	price := func(open *film.Project, e EstimateCostArgs) (Estimate, error) {
		return priceGeneration(ctx, c, open, e)
	}
	if e.Kind == transcriptKind {
		price = func(open *film.Project, e EstimateCostArgs) (Estimate, error) {
			return priceTranscript(ctx, c, open, e)
		}
	}
	estimate, err := price(open, e)
	accounts, unreadable := c.Orders.Ledger.Read()
	balance := accounts.Balance()
	estimate.Available = balance.Available
	estimate.warn(balance.CheckPrice(estimate.Dollars))
	return estimate, cmp.Or(err, unreadable)
}

func (e *Estimate) warn(obstacle error) {
	if obstacle != nil {
		e.Warnings = append(e.Warnings, fmt.Sprintf("It cannot be started yet: %v.", obstacle))
	}
}

func priceGeneration(ctx context.Context, c edit.Call, open *film.Project, e EstimateCostArgs) (Estimate, error) {
	made, err := newPlan(ctx, c, open, generation.Kind(e.Kind), e.StartArgs)
	if err != nil {
		return Estimate{}, err
	}
	model, r := made.task.Model, made.task.Request
	estimate := Estimate{
		QuoteID: made.Quote(), Dollars: made.Price, Model: string(model.ID), Rate: model.Price.String(),
		Duration: r.Length, Aspect: r.Aspect, Voice: r.Voice, Params: r.Params,
	}
	if model.Price != nil {
		estimate.PriceRead, estimate.Notes = model.Price.Read, slices.DeleteFunc([]string{model.Price.Note}, func(note string) bool { return note == "" })
	}
	for _, in := range made.inputs {
		sent := SentPicture{As: in.Role, Asset: in.asset.ID}
		if in.asset.Media.Kind == library.Video {
			sent.Time = new(edit.Seconds(in.at()))
		}
		if estimate.Sends = append(estimate.Sends, sent); in.Role == generation.Guide && in.span.Length() > r.Length.Ticks() {
			estimate.Notes = append(estimate.Notes, fmt.Sprintf("Only the first %s of the guide's %s are sent.", r.Length.Ticks(), in.span.Length()))
		}
	}
	estimate.warn(providerOf(c, made.task).Ready(ctx))
	return estimate, nil
}

func priceTranscript(ctx context.Context, c edit.Call, open *film.Project, e EstimateCostArgs) (Estimate, error) {
	h, err := transcripts.NewPlan(c, open, e.RecognitionArg, e.Language)
	if err == nil {
		err = transcripts.PricePlan(ctx, c, &h, e.Recogniser)
	}
	if err != nil {
		return Estimate{}, err
	}
	estimate := Estimate{QuoteID: h.Quote(), Dollars: h.Price, Model: h.Recogniser.Info().Name, Rate: h.Rate.String(), Duration: edit.Seconds(h.Source.Media.Duration)}
	if h.Price > 0 {
		estimate.Notes = []string{"That is the most. Long silences and parts that were heard before are not sent, and are not charged."}
	}
	if hosted, ok := h.Recogniser.(recognise.Hosted); ok {
		estimate.warn(hosted.Service().Ready())
	}
	return estimate, nil
}

// Balance is the budget, and a page of what has been set against it, newest first.
type Balance struct {
	ledger.Balance
	Recent []ledger.Charge `json:"recent"`
	session.Paging
}

// ReadBalance reads the user's ledger.
func ReadBalance(_ context.Context, c edit.Call, page session.Page) (balance Balance, err error) {
	const usual = 20
	accounts, err := c.Orders.Ledger.Read()
	balance.Balance, page.Limit = accounts.Balance(), cmp.Or(page.Limit, usual)
	balance.Recent, balance.Paging = session.PageOf(accounts.Charges(), page, lists.Identity)
	return balance, err
}
