// Package editor starts a session of Film, with the features that take its jobs' results.
package editor

import (
	"context"
	"encoding/json"

	"caskfilm/common/orders"
	"caskfilm/engine/session"
	"caskfilm/film"
	"caskfilm/film/assets"
	"caskfilm/film/edit"
	"caskfilm/film/framing"
	"caskfilm/film/generate"
	"caskfilm/film/shots"
	"caskfilm/film/transcripts"
	"caskfilm/generation/order"
)

// New returns an editor with no project open.
func New(options session.Options) (*edit.Editor, error) {
	s, err := session.New(film.Format, options)
	if err != nil {
		return nil, err
	}
	e := edit.NewEditor(s, framing.EditWithVersions)
	s.Receive(receiver{e})
	return e, nil
}

// receiver hands each job's result to the feature that it belongs to.
type receiver struct{ *edit.Editor }

type sessionCall = session.Call[*film.State]

// heldOutput has one of its outputs. The others are empty, and do nothing.
type heldOutput struct {
	session.Envelope
	assets.ImportOutput
	assets.CollectOutput
	shots.RenderOutput
	transcripts.Output
}

func (receiver) NewHeld() session.Held { return &heldOutput{} }

func (r receiver) AddOutput(ctx context.Context, call sessionCall, open *film.Project, held session.Held) error {
	read := held.(*heldOutput)
	outputs := []edit.JobOutput{&read.ImportOutput, &read.CollectOutput, &read.RenderOutput, &read.Output}
	_, err := r.NewCall(call).Commit(ctx, open, open.CommitJobResult, func(e *edit.Edit) error {
		for _, output := range outputs {
			if err := output.Apply(e); err != nil {
				return err
			}
		}
		return nil
	})
	return err
}

func (r receiver) AddGenerated(ctx context.Context, call sessionCall, open *film.Project, claim *order.Claim) (json.RawMessage, error) {
	result := generate.Result{Result: orders.ResultOf(claim)}
	if err := generate.AddResult(ctx, r.NewCall(call), open, claim, &result); err != nil {
		return nil, err
	}
	return json.Marshal(result)
}

func (receiver) DescribeHeld(claim *order.Claim, why error) json.RawMessage {
	result := generate.Result{Result: orders.ResultOf(claim)}
	result.Report = edit.HeldReport(why)
	encoded, _ := json.Marshal(result) // it is plain data
	return encoded
}
