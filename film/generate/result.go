package generate

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"caskfilm/canvas"
	"caskfilm/captions"
	"caskfilm/common/imports"
	"caskfilm/common/orders"
	"caskfilm/engine/session"
	"caskfilm/film"
	"caskfilm/film/edit"
	"caskfilm/generation"
	"caskfilm/generation/order"
	"caskfilm/internal/id"
	"caskfilm/library"
)

// Result is what a generation's job ends with.
type Result struct {
	edit.Report
	AssetID id.Asset `json:"asset_id,omitempty"`
	CardID  id.Card  `json:"card_id,omitempty"`
	TakeID  id.Take  `json:"take_id,omitempty"`
	orders.Result
}

const estimatedWordsCaveat = "The voice gave no word times, so they are estimated from its pauses. Highlights and cuts inside a phrase will be loose."

// AddResult copies an order's file into its project, and adds it as one undo entry. After a crash it finds that it has.
func AddResult(ctx context.Context, c edit.Call, open *film.Project, claim *order.Claim, result *Result) error {
	fingerprint, err := library.FingerprintOf(claim.ResultPath())
	if err != nil {
		return err
	}
	state := open.Snapshot()
	for _, take := range state.Canvas.TakesWhere(func(take canvas.Take) bool { return take.Job == claim.Job }) {
		if asset, _ := state.Assets.Get(take.Asset); asset.Matches(fingerprint) {
			result.Revision = state.Revision
			result.AssetID, result.CardID, result.TakeID = asset.ID, take.Card, take.ID
			result.Path = asset.Path
			return nil
		}
	}
	return orders.Admit(ctx, c.Call, open, claim, func(file imports.File) error {
		added := *result
		added.Path = file.Path
		if err := admitResult(ctx, c, open, claim.Order, file, &added); err != nil {
			return err
		}
		*result = added
		return nil
	})
}

func admitResult(ctx context.Context, c edit.Call, open *film.Project, o order.Order, probed imports.File, result *Result) error {
	addTo := func(card id.Card, warnings ...string) (err error) {
		result.Report, err = c.Commit(ctx, open, open.CommitJobResult, func(e *edit.Edit) error {
			e.Report.Warnings = warnings
			return addGenerated(e, o, probed, card, result)
		})
		return err
	}
	err := addTo(id.Card(o.For.Target))
	if err != nil && !session.Transient(err) && o.For.Target != "" {
		return addTo("", fmt.Sprintf("It is on a new card, since %s could not take it: %v.", o.For.Target, err))
	}
	return err
}

func addGenerated(e *edit.Edit, o order.Order, probed imports.File, card id.Card, result *Result) error {
	model, request := o.Task.Model, o.Task.Request
	asset := orders.AddAsset(e.Library(), probed, model)
	if request.Kind == generation.Speech {
		language := cmp.Or(request.Language, cmp.Or(model.Languages...))
		transcript := captions.Transcript{Asset: asset.ID, Language: language, Source: string(model.ID)}
		if o.Estimated {
			transcript.Caveat = estimatedWordsCaveat
		}
		var lines []captions.Line
		for _, sentence := range captions.Sentences(slices.Clone(o.Words)) {
			lines = append(lines, captions.Line{Words: sentence})
		}
		if err := e.Captions.Attach(transcript, lines); err != nil {
			return err
		}
	}
	take, err := addTake(e, canvas.Take{
		Card: card, Asset: asset.ID, Model: string(model.ID), Prompt: request.Prompt, Seed: request.Seed, Cost: o.Owed, Job: o.Job,
	})
	result.AssetID, result.CardID, result.TakeID = asset.ID, take.Card, take.ID
	return err
}
