package generate

import (
	"context"
	"reflect"

	"caskfilm/captions/recognise"
	"caskfilm/common/orders"
	"caskfilm/engine/session"
	"caskfilm/film"
	"caskfilm/film/edit"
	"caskfilm/film/transcripts"
	"caskfilm/generation"
	"caskfilm/internal/fault"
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

// EstimateCost prices some work, and writes nothing.
func EstimateCost(ctx context.Context, c edit.Call, e EstimateCostArgs) (orders.Estimate, error) {
	open, err := c.Project()
	if err != nil {
		return orders.Estimate{}, err
	}
	price, takes := priceGeneration, "the arguments of generation_start_"+string(e.Kind)
	if e.Kind == transcriptKind {
		price, takes = priceTranscript, "clip_id or asset_id, recogniser and language"
	}
	if e.hasStrayArgs() {
		return orders.Estimate{}, fault.Invalid("the kind %s takes only %s", e.Kind, takes)
	}
	return price(ctx, c, open, e)
}

func priceGeneration(ctx context.Context, c edit.Call, open *film.Project, e EstimateCostArgs) (orders.Estimate, error) {
	p, err := newPlan(ctx, c, open, generation.Kind(e.Kind), e.StartArgs)
	if err != nil {
		return orders.Estimate{}, err
	}
	return Service(c).Estimate(ctx, p)
}

func priceTranscript(ctx context.Context, c edit.Call, open *film.Project, e EstimateCostArgs) (orders.Estimate, error) {
	planned, err := transcripts.NewPlan(c, open, e.RecognitionArg, e.Language)
	if err != nil {
		return orders.Estimate{}, err
	}
	if err := transcripts.PricePlan(ctx, c, &planned, e.Recogniser); err != nil {
		return orders.Estimate{}, err
	}
	estimate := orders.Estimate{
		QuoteID: planned.Quote(), Dollars: planned.Price, Model: planned.Recogniser.Info().Name, Rate: planned.Rate.String(),
		Duration: edit.Seconds(planned.Source.Media.Duration),
	}
	if planned.Price > 0 {
		estimate.Notes = []string{"That is the most. Long silences and parts that were heard before are not sent, and are not charged."}
	}
	if hosted, ok := planned.Recogniser.(recognise.Hosted); ok {
		estimate.Warn(hosted.Service().Ready())
	}
	return Service(c).AgainstBudget(estimate)
}

// ReadBalance reads the budget, and a page of the charges.
func ReadBalance(_ context.Context, c edit.Call, page session.Page) (orders.Balance, error) {
	return Service(c).ReadBalance(page)
}
