package generate

import (
	"cmp"
	"context"
	"fmt"
	"reflect"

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
	}
	price, takes := priceGeneration, "the arguments of generation_start_"+string(e.Kind)
	if e.Kind == transcriptKind {
		price, takes = priceTranscript, "clip_id or asset_id, recogniser and language"
	}
	if e.hasStrayArgs() {
		return Estimate{}, fault.Invalid("the kind %s takes only %s", e.Kind, takes)
	}
	estimate, err := price(ctx, c, open, e)
	if err != nil {
		return Estimate{}, err
	}
	accounts, err := c.Orders.Ledger.Read()
	if err != nil {
		return Estimate{}, err
	}
	balance := accounts.Balance()
	estimate.Available = balance.Available
	estimate.warn(balance.CheckPrice(estimate.Dollars))
	return estimate, nil
}

func (e *Estimate) warn(obstacle error) {
	if obstacle != nil {
		e.Warnings = append(e.Warnings, fmt.Sprintf("It cannot be started yet: %v.", obstacle))
	}
}

func priceGeneration(ctx context.Context, c edit.Call, open *film.Project, e EstimateCostArgs) (Estimate, error) {
	p, err := newPlan(ctx, c, open, generation.Kind(e.Kind), e.StartArgs)
	if err != nil {
		return Estimate{}, err
	}
	model, r := p.task.Model, p.task.Request
	estimate := Estimate{
		QuoteID: p.Quote(), Dollars: p.Price, Model: string(model.ID), Rate: model.Price.String(),
		Duration: r.Length, Aspect: r.Aspect, Voice: r.Voice, Params: r.Params,
	}
	if model.Price != nil {
		estimate.PriceRead = model.Price.Read
		if model.Price.Note != "" {
			estimate.Notes = []string{model.Price.Note}
		}
	}
	for _, in := range p.inputs {
		sent := SentPicture{As: in.Role, Asset: in.asset.ID}
		if in.asset.Media.Kind == library.Video {
			sent.Time = new(edit.Seconds(in.at()))
		}
		estimate.Sends = append(estimate.Sends, sent)
		if in.Role == generation.Guide && in.span.Length() > r.Length.Ticks() {
			note := fmt.Sprintf("Only the first %s of the guide's %s are sent.", r.Length.Ticks(), in.span.Length())
			estimate.Notes = append(estimate.Notes, note)
		}
	}
	estimate.warn(providerOf(c, p.task).Ready(ctx))
	return estimate, nil
}

func priceTranscript(ctx context.Context, c edit.Call, open *film.Project, e EstimateCostArgs) (Estimate, error) {
	planned, err := transcripts.NewPlan(c, open, e.RecognitionArg, e.Language)
	if err != nil {
		return Estimate{}, err
	}
	if err := transcripts.PricePlan(ctx, c, &planned, e.Recogniser); err != nil {
		return Estimate{}, err
	}
	estimate := Estimate{
		QuoteID: planned.Quote(), Dollars: planned.Price, Model: planned.Recogniser.Info().Name, Rate: planned.Rate.String(),
		Duration: edit.Seconds(planned.Source.Media.Duration),
	}
	if planned.Price > 0 {
		estimate.Notes = []string{"That is the most. Long silences and parts that were heard before are not sent, and are not charged."}
	}
	if hosted, ok := planned.Recogniser.(recognise.Hosted); ok {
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
	const defaultLimit = 20
	accounts, err := c.Orders.Ledger.Read()
	if err != nil {
		return balance, err
	}
	page.Limit = cmp.Or(page.Limit, defaultLimit)
	balance.Balance = accounts.Balance()
	balance.Recent, balance.Paging = session.PageOf(accounts.Charges(), page, lists.Identity)
	return balance, nil
}
