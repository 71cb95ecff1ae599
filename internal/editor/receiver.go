package editor

import (
	"context"
	"encoding/json"

	"caskfilm/engine/session"
	"caskfilm/film"
	"caskfilm/generation/order"
)

// New returns an editor with no project open.
func New(options session.Options) (*Editor, error) {
	s, err := session.New(film.Format, options)
	if err != nil {
		return nil, err
	}
	e := NewEditor(s)
	s.Receive(receiver{e})
	return e, nil
}

// receiver hands each job's result to the feature that it belongs to.
type receiver struct{ *Editor }

type sessionCall = session.Call[*film.State]

func (r receiver) AddOutput(ctx context.Context, call sessionCall, open *film.Project, stored json.RawMessage) error {
	// What is stored does not say which of these it is. The others find nothing of theirs in it, and do nothing.
	outputs := []JobOutput{&ImportOutput{}, &CollectOutput{}, &RenderOutput{}, &TranscriptOutput{}}
	for _, output := range outputs {
		if err := json.Unmarshal(stored, output); err != nil {
			return err
		}
	}
	_, err := r.Answer(ctx, call).Commit(open, open.Contribute, func(e *Edit) error {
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
	result := GeneratedOf(claim)
	if err := AddResult(r.Answer(ctx, call), open, claim, &result); err != nil {
		return nil, err
	}
	return json.Marshal(result)
}

func (receiver) DescribeHeld(claim *order.Claim, why error) json.RawMessage {
	result := GeneratedOf(claim)
	result.Report = HeldReport(why)
	encoded, _ := json.Marshal(result) // it is plain data
	return encoded
}
