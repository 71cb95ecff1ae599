package editor

import (
	"context"
	"encoding/json"

	"caskfilm/common/orders"
	"caskfilm/engine/session"
	"caskfilm/flow"
	"caskfilm/flow/assets"
	"caskfilm/flow/edit"
	"caskfilm/flow/generate"
	"caskfilm/generation/order"
)

// receiver hands each job's result to the feature that it belongs to.
type receiver struct{ *edit.Editor }

type sessionCall = session.Call[*flow.State]

type heldOutput struct {
	session.Envelope
	assets.ImportOutput
}

func (receiver) NewHeld() session.Held { return &heldOutput{} }

func (r receiver) AddOutput(ctx context.Context, call sessionCall, open *flow.Project, held session.Held) error {
	_, err := r.NewCall(call).Commit(ctx, open, open.CommitJobResult, held.(*heldOutput).Apply)
	return err
}

func (r receiver) AddGenerated(ctx context.Context, call sessionCall, open *flow.Project, claim *order.Claim) (json.RawMessage, error) {
	result, err := generate.AddResult(ctx, r.NewCall(call), open, claim)
	if err != nil {
		return nil, err
	}
	return json.Marshal(result)
}

func (receiver) DescribeHeld(claim *order.Claim, why error) json.RawMessage {
	encoded, _ := json.Marshal(generate.Result{Report: edit.HeldReport(why), Result: orders.ResultOf(claim)}) // it is plain data
	return encoded
}
