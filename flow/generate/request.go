// Package generate prices and orders generated images, video, speech and music, and adds them to Flow's library.
package generate

import (
	"cmp"
	"context"
	"strings"

	"caskfilm/common/orders"
	"caskfilm/engine/jobs"
	"caskfilm/engine/session"
	"caskfilm/flow"
	"caskfilm/flow/edit"
	"caskfilm/generation"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/speech"
)

// Kind is what can be asked for. Music and effects are both sound to the models.
type Kind string

const music Kind = "music"

// Kinds lists them all.
var Kinds = []Kind{Kind(generation.Image), Kind(generation.Video), Kind(generation.Speech), music, Kind(generation.Sound)}

func (k Kind) ofModels() generation.Kind {
	if k == music {
		return generation.Sound
	}
	return generation.Kind(k)
}

// Args is all that can be asked of a model.
type Args struct {
	Kind       Kind               `json:"kind"`
	Prompt     string             `json:"prompt,omitempty" max:"10000"`
	Text       string             `json:"text,omitempty" max:"10000" doc:"What to say."`
	Model      generation.ModelID `json:"model,omitempty" doc:"Default: the first that is ready and fits. For speech, a free scratch voice."`
	Duration   *edit.Seconds      `json:"duration,omitempty" doc:"Music fills the composition by default."`
	Aspect     generation.Aspect  `json:"aspect,omitempty" doc:"Like 16:9. Default: the nearest to the composition's."`
	References []id.Asset         `json:"references,omitempty" max:"16"`
	FirstFrame id.Asset           `json:"first_frame,omitempty" doc:"A video gives its last frame."`
	LastFrame  id.Asset           `json:"last_frame,omitempty"`
	Voice      string             `json:"voice,omitempty"`
	Language   string             `json:"language,omitempty" doc:"Like en."`
	Seed       *int64             `json:"seed,omitempty" min:"0" max:"2147483647"`
	Params     generation.Params  `json:"params,omitempty" doc:"Those that the model lists."`
}

// Service returns the user's models and ledger.
func Service(c edit.Call) orders.Service {
	const list = "generation_list_models with `model`"
	return orders.ServiceOf(c.Session, orders.VoiceWording{List: list, Unknown: "; " + list + " has its voices"})
}

// Estimate prices a request, and writes nothing.
func Estimate(ctx context.Context, c edit.Call, args Args) (orders.Estimate, error) {
	open, err := c.Project()
	if err != nil {
		return orders.Estimate{}, err
	}
	p, err := newPlan(ctx, c, open, args)
	if err != nil {
		return orders.Estimate{}, err
	}
	return Service(c).Estimate(ctx, p)
}

// StartArgs is a request, and the quote that pays for it.
type StartArgs struct {
	Args
	session.QuoteArg
}

// Start starts a job that makes an asset.
func Start(ctx context.Context, c edit.Call, args StartArgs) (jobs.Status, error) {
	open, err := c.Project()
	if err != nil {
		return jobs.Status{}, err
	}
	return orders.Start(ctx, c.Call, open, orders.Purchase{
		Service: Service(c),
		Quote:   args.QuoteID,
		Call:    cache.KeyOf(open.Identity, args.Args),
		Plan:    func(ctx context.Context) (orders.Plan, error) { return newPlan(ctx, c, open, args.Args) },
		Made: func(prompt string) (made []jobs.ID) {
			for take := range open.Snapshot().Takes.Values() {
				if take.Prompt == prompt {
					made = append(made, take.Job)
				}
			}
			return made
		},
	})
}

func newPlan(ctx context.Context, c edit.Call, open *flow.Project, args Args) (orders.Plan, error) {
	v := c.ViewOf(open.Dir, open.Snapshot())
	intent, err := args.intent(v)
	if err != nil {
		return orders.Plan{}, err
	}
	inputs, err := args.inputs(v)
	if err != nil {
		return orders.Plan{}, err
	}
	return Service(c).Plan(ctx, orders.Brief{
		Model: args.Model, Intent: intent, Project: open.Identity, Frame: v.Composition().Format.Size(),
		Inputs: inputs, Pictures: picturesOf(v),
		Render: func(ctx context.Context, _ generation.Task, in orders.Input, path string) error {
			return renderStill(ctx, c, v, in, path)
		},
	})
}

func (args Args) intent(v edit.View) (generation.Intent, error) {
	kind, prompt := args.Kind.ofModels(), cmp.Or(args.Prompt, args.Text)
	switch {
	case args.Prompt != "" && args.Text != "":
		return generation.Intent{}, fault.Invalid("give either prompt or text")
	case strings.TrimSpace(prompt) == "":
		return generation.Intent{}, fault.Invalid("give prompt, or for speech, text")
	case kind != generation.Speech && args.Voice+args.Language != "":
		return generation.Intent{}, fault.Invalid("only speech takes a voice or a language")
	}
	language, err := speech.ParseLanguage(args.Language)
	if err != nil {
		return generation.Intent{}, err
	}
	intent := generation.Intent{
		Request: generation.Request{
			Kind: kind, Prompt: prompt, Aspect: args.Aspect, Seed: args.Seed,
			Voice: strings.TrimSpace(args.Voice), Language: language, Params: args.Params,
		},
		Duration: args.Duration,
		Music:    args.Kind == music,
	}
	if intent.Music {
		intent.Slot = v.Composition().Duration
	}
	return intent, nil
}
