package generate

import (
	"context"

	"caskfilm/common/imports"
	"caskfilm/common/orders"
	"caskfilm/flow"
	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/generation/order"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/library"
	"caskfilm/media/speech"
)

// Result is what a generation's job ends with.
type Result struct {
	edit.Report
	AssetID id.Asset `json:"asset_id,omitempty"`
	orders.Result
}

// AddResult copies an order's file into its project, and adds it as one undo entry. After a crash it finds that it has.
func AddResult(ctx context.Context, c edit.Call, open *flow.Project, claim *order.Claim) (Result, error) {
	result := Result{Result: orders.ResultOf(claim)}
	fingerprint, err := library.FingerprintOf(claim.ResultPath())
	if err != nil {
		return result, err
	}
	state := open.Snapshot()
	for take := range state.Takes.Values() {
		if asset, _ := state.Assets.Get(take.Asset); take.Job == claim.Job && asset.Matches(fingerprint) {
			result.Revision, result.AssetID, result.Path = state.Revision, asset.ID, asset.Path
			return result, nil
		}
	}
	err = orders.Admit(ctx, c.Call, open, claim, func(file imports.File) (err error) {
		result.Path = file.Path
		result.Report, err = c.Commit(ctx, open, open.CommitJobResult, func(e *edit.Edit) error {
			result.AssetID = orders.AddAsset(e.Library(), file, claim.Task.Model).ID
			addTake(e, result.AssetID, claim.Order)
			return nil
		})
		return err
	})
	return result, err
}

func addTake(e *edit.Edit, asset id.Asset, o order.Order) {
	take := model.Take{
		ID: id.Next[id.Take](e.IDs), Asset: asset, Job: o.Job, Cost: o.Owed,
		Model: string(o.Task.Model.ID), Prompt: o.Task.Request.Prompt, Seed: o.Task.Request.Seed,
		Words: lists.Map(o.Words, func(word speech.Word) model.SpokenWord {
			return model.SpokenWord{Text: word.Text, Start: word.Start, End: word.End}
		}),
		Estimated: o.Estimated,
	}
	e.Takes.Put(take.ID, take)
}
