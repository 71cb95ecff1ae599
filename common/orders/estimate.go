package orders

import (
	"context"
	"fmt"

	"caskfilm/generation"
	"caskfilm/internal/id"
	"caskfilm/internal/money"
	"caskfilm/library"
	"caskfilm/media/mediatime"
)

// Estimate is a price, and exactly what it is for.
type Estimate struct {
	QuoteID   generation.Quote `json:"quote_id"`
	Dollars   money.Amount     `json:"dollars"`
	Available money.Amount     `json:"available"`
	Model     string           `json:"model"`
	Rate      string           `json:"rate"`
	PriceRead string           `json:"price_read,omitempty"`

	Duration mediatime.Seconds `json:"duration,omitempty"`
	Aspect   generation.Aspect `json:"aspect,omitempty"`
	Voice    string            `json:"voice,omitempty"`
	Params   generation.Params `json:"params,omitempty"`
	Sends    []SentPicture     `json:"sends,omitempty"`

	Notes    []string `json:"notes,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
}

// SentPicture is a picture that would leave the machine.
type SentPicture struct {
	As    generation.Role    `json:"as"`
	Asset id.Asset           `json:"asset_id"`
	Time  *mediatime.Seconds `json:"time,omitempty"`
}

// Warn notes what would keep the work from starting, if anything would.
func (e *Estimate) Warn(obstacle error) {
	if obstacle != nil {
		e.Warnings = append(e.Warnings, fmt.Sprintf("It cannot be started yet: %v.", obstacle))
	}
}

// Estimate quotes for a plan, and writes nothing.
func (s Service) Estimate(ctx context.Context, p Plan) (Estimate, error) {
	model, r := p.Task.Model, p.Task.Request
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
	for _, in := range p.Inputs {
		sent := SentPicture{As: in.Role, Asset: in.Asset.ID}
		if in.Asset.Media.Kind == library.Video {
			sent.Time = new(mediatime.Seconds(in.At()))
		}
		estimate.Sends = append(estimate.Sends, sent)
		if in.Role == generation.Guide && in.Span.Length() > r.Length.Ticks() {
			note := fmt.Sprintf("Only the first %s of the guide's %s are sent.", r.Length.Ticks(), in.Span.Length())
			estimate.Notes = append(estimate.Notes, note)
		}
	}
	estimate.Warn(s.providerOf(p.Task).Ready(ctx))
	return s.AgainstBudget(estimate)
}

// AgainstBudget completes an estimate with what is left to spend.
func (s Service) AgainstBudget(estimate Estimate) (Estimate, error) {
	accounts, err := s.Orders.Ledger.Read()
	if err != nil {
		return Estimate{}, err
	}
	balance := accounts.Balance()
	estimate.Available = balance.Available
	estimate.Warn(balance.CheckPrice(estimate.Dollars))
	return estimate, nil
}
