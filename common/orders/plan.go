package orders

import (
	"context"
	"image"

	"caskfilm/generation"
	"caskfilm/generation/order"
	"caskfilm/internal/cache"
)

// Brief is what a call asks for, once its app has filled in the defaults.
type Brief struct {
	// Model may be empty.
	Model  generation.ModelID
	Intent generation.Intent
	// Project is the identity of the one that gets the result, and Target the thing in it that does, if any.
	Project, Target string
	// Frame is the size whose shape the result should have, unless it starts or ends on a picture.
	Frame image.Point

	Inputs   []Input
	Pictures Pictures
	// Render writes the file that is sent for an input.
	Render func(ctx context.Context, task generation.Task, in Input, path string) error
}

// Plan is a generation that has been worked out and priced.
type Plan struct {
	Brief
	generation.Offer
	Task generation.Task
}

// Plan chooses the model and the request for a brief.
func (s Service) Plan(ctx context.Context, brief Brief) (Plan, error) {
	intent, frame := brief.Intent, brief.Frame
	for _, in := range brief.Inputs {
		intent.Inputs = append(intent.Inputs, in.Input)
		if in.Role == generation.Guide {
			intent.Slot = in.Span.Length()
		}
		if in.Role != generation.Reference {
			frame = in.size()
		}
	}
	intent.FrameRatio = float64(frame.X) / float64(frame.Y)
	task, err := s.ChooseTask(ctx, brief.Model, intent)
	if err != nil {
		return Plan{}, err
	}
	offer := generation.Offer{Request: cache.KeyOf(brief.Project, brief.Target, task), Price: task.Price()}
	return Plan{Brief: brief, Offer: offer, Task: task}, nil
}

// renderInputs makes an order's files, and makes sure that they are of what was quoted.
func (p Plan) renderInputs(ctx context.Context, claim *order.Claim) error {
	for i, in := range p.Inputs {
		if err := p.Render(ctx, p.Task, in, claim.InputPath(i)); err != nil {
			return err
		}
		now, err := p.Pictures.content(in)
		if err != nil {
			return err
		}
		if now != in.Content {
			return errChanged(in.Asset)
		}
	}
	return nil
}
