// Package generate prices and orders generated pictures, video and sound, and keeps them as takes.
package generate

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"caskfilm/canvas"
	"caskfilm/engine/jobs"
	"caskfilm/engine/session"
	"caskfilm/film"
	"caskfilm/film/edit"
	"caskfilm/generation"
	"caskfilm/generation/order"
	"caskfilm/generation/provider"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// ModelArg is what any generation may say.
type ModelArg struct {
	CardID id.Card            `json:"card_id,omitempty" doc:"Gets the take, and gives the defaults. Without one, a card is made."`
	Model  generation.ModelID `json:"model,omitempty" doc:"Default: the first that is ready and fits."`
	Seed   *int64             `json:"seed,omitempty" min:"0" max:"2147483647"`
	Params generation.Params  `json:"params,omitempty" doc:"Those that generation_get_model lists."`
}

// PromptArg describes what to make.
type PromptArg struct {
	Prompt string `json:"prompt,omitempty" max:"10000" doc:"Default: the card's text."`
}

// DurationArg is for what has a length.
type DurationArg struct {
	Duration *edit.Seconds `json:"duration,omitempty" doc:"Default: enough for the card or the guide."`
}

// PictureArg is for stills and video.
type PictureArg struct {
	Aspect     generation.Aspect `json:"aspect,omitempty" doc:"Like 16:9. Default: the nearest to the film's."`
	References []PictureRef      `json:"references,omitempty" doc:"Assets or cards. Any picture that is given replaces all of the card's."`
}

// VideoArg is for video.
type VideoArg struct {
	FirstFrame PictureRef `json:"first_frame,omitempty" doc:"An asset or a card. A video gives its last frame."`
	LastFrame  PictureRef `json:"last_frame,omitempty" doc:"A video gives its first."`
	Guide      PictureRef `json:"guide,omitempty" doc:"A video to follow, such as a rendered shot."`
}

// SpeechArg is for speech.
type SpeechArg struct {
	Text string `json:"text,omitempty" max:"10000" doc:"What to say. Default: the card's text."`
	VoiceArg
}

// VoiceArg names a voice.
type VoiceArg struct {
	Voice    string `json:"voice,omitempty" doc:"From voice_list."`
	Language string `json:"language,omitempty" doc:"Like en."`
}

// StartArgs is all that can be asked of a model. Each kind takes a part of it.
type StartArgs struct {
	ModelArg
	PromptArg
	DurationArg
	PictureArg
	VideoArg
	SpeechArg
}

// plan is a generation that has been worked out and priced.
type plan struct {
	generation.Offer
	task generation.Task
	// inputs are those of the task's request.
	inputs []input
	view   edit.View
}

func loadCatalog(c edit.Call) (generation.Catalog, error) {
	return generation.Load(c.Home.Path("models.json"), provider.Protocols())
}

func newPlan(ctx context.Context, c edit.Call, open *film.Project, kind generation.Kind, args StartArgs) (plan, error) {
	v := c.ViewOf(open, open.Snapshot())
	intent, inputs, err := intentOf(v, kind, args)
	if err != nil {
		return plan{}, err
	}
	if kind == generation.Speech {
		if args.Model, err = applyVoice(v, args.VoiceArg, args.Model, &intent.Request); err != nil {
			return plan{}, err
		}
	}
	task, err := chooseTask(ctx, c, args.Model, intent)
	if err != nil {
		return plan{}, err
	}
	offer := generation.Offer{Request: cache.KeyOf(open.Identity, args.CardID, task), Price: task.Price()}
	return plan{Offer: offer, task: task, inputs: inputs, view: v}, nil
}

// intentOf fills in what a call leaves to its card and to the film.
func intentOf(v edit.View, kind generation.Kind, args StartArgs) (intent generation.Intent, inputs []input, err error) {
	var card canvas.Card
	if args.CardID != "" {
		if card, err = v.Canvas.Cards.Find(args.CardID); err != nil {
			return intent, nil, err
		}
	}
	subject, err := v.Subject("")
	if err != nil {
		return intent, nil, err
	}
	prompt := cmp.Or(args.Prompt, args.Text, card.Text)
	if strings.TrimSpace(prompt) == "" {
		argument := "prompt"
		if kind == generation.Speech {
			argument = "text"
		}
		return intent, nil, fault.Invalid("give %s, or the card_id of a card that has text", argument)
	}
	if inputs, err = findInputs(v, kind, args, card); err != nil {
		return intent, nil, err
	}
	intent = generation.Intent{
		Request:    generation.Request{Kind: kind, Prompt: prompt, Aspect: args.Aspect, Seed: args.Seed, Params: args.Params},
		Duration:   args.Duration,
		Slot:       slotOf(v, card, kind),
		FrameRatio: ratioOf(edit.FrameSize(subject)),
	}
	for _, in := range inputs {
		intent.Inputs = append(intent.Inputs, in.Input)
		if in.Role == generation.Guide {
			intent.Slot = in.span.Length()
		}
		if in.Role != generation.Reference {
			intent.FrameRatio = ratioOf(edit.DisplaySize(in.asset))
		}
	}
	return intent, inputs, nil
}

// slotOf returns how long a card lasts, whatever takes of a kind it has: each take would otherwise lengthen the next.
func slotOf(v edit.View, card canvas.Card, kind generation.Kind) mediatime.Ticks {
	if card.ID == "" {
		return 0
	}
	active := v.Canvas.ActiveAssets(card, v.Extent)
	if kind == generation.Video {
		sound, _ := v.Extent(active.Sound)
		return cmp.Or(max(card.Duration, sound.Length), canvas.DefaultLength)
	}
	if picture, _ := v.Extent(active.Picture); !picture.Still {
		return cmp.Or(card.Duration, max(picture.Length-card.In, 0), canvas.DefaultLength)
	}
	return cmp.Or(card.Duration, canvas.DefaultLength)
}

// chooseTask returns the task for an intent, on the model that is named or else on the first that fits it.
// One that is ready is preferred.
func chooseTask(ctx context.Context, c edit.Call, name generation.ModelID, intent generation.Intent) (generation.Task, error) {
	catalog, err := loadCatalog(c)
	if err != nil {
		return generation.Task{}, err
	}
	models, err := catalog.Candidates(name, intent.Kind)
	if err != nil {
		return generation.Task{}, err
	}
	var fitting []generation.Task
	var refusals []error
	for _, model := range models {
		request, err := model.Fit(intent)
		task := catalog.Task(model, request)
		if err == nil && intent.Kind == generation.Speech {
			task.Request.Voice, err = voiceFor(ctx, c, task)
		}
		if err != nil {
			refusals = append(refusals, err)
			continue
		}
		if providerOf(c, task).Ready(ctx) == nil {
			return task, nil
		}
		fitting = append(fitting, task)
	}
	switch {
	case fitting != nil:
		return fitting[0], nil
	case len(refusals) == 1:
		return generation.Task{}, refusals[0]
	}
	reasons := fault.List(refusals, 6, func(err error) string { return "(" + err.Error() + ")" })
	return generation.Task{}, fault.Invalid("no model that is chosen unasked can do that: %s. generation_list_models has them all", reasons)
}

func providerOf(c edit.Call, task generation.Task) provider.Provider {
	return provider.Open(task.Model.Provider, task.Provider, c.Home.Keys())
}

const generationJob = "generation"

// Start starts a job that makes a take.
func Start(ctx context.Context, c edit.Call, kind generation.Kind, args StartArgs, quoted session.QuoteArg) (jobs.Status, error) {
	open, err := c.Project()
	if err != nil {
		return jobs.Status{}, err
	}
	call := cache.KeyOf(open.Identity, kind, args)
	if status, bought, err := c.FindBought(quoted.QuoteID, call); bought || err != nil {
		return status, err
	}
	if err := open.AcquireLease(ctx); err != nil {
		return jobs.Status{}, err
	}
	p, err := newPlan(ctx, c, open, kind, args)
	if err != nil {
		return jobs.Status{}, err
	}
	if err := p.Accept(quoted.QuoteID); err != nil {
		return jobs.Status{}, err
	}
	if err := providerOf(c, p.task).Ready(ctx); err != nil {
		return jobs.Status{}, err
	}
	defer c.LockOrders()()
	if quoted.QuoteID == "" {
		if same, found := findSameOrder(c, open, p); found {
			return c.StatusOf(same), nil
		}
	}
	if p.task.Model.Seeded && p.task.Request.Seed == nil { // so that the take can be made again
		p.task.Request.Seed = new(rand.Int64N(generation.MaxSeed))
	}
	what := string(kind)
	if p.task.Model.Scratch {
		what = "a " + scratchTag
	}
	placed := order.Order{
		Kind: generationJob, Label: fmt.Sprintf("Generate %s: %s", what, canvas.Truncate(p.task.Request.Prompt, 60)),
		Quote: quoted.QuoteID, Offer: p.Offer, Task: &p.task, For: c.Destination(open, string(args.CardID)),
	}
	prepare := func(ctx context.Context, claim *order.Claim) error { return renderInputs(ctx, c, p, claim) }
	return c.PlaceOrder(placed, string(p.task.Model.ID), call, c.GenerationWork(prepare))
}

// findSameOrder finds free work that is being done already, or whose take the project has. A quote is what asks for the same again.
func findSameOrder(c edit.Call, open *film.Project, p plan) (order.Order, bool) {
	running := c.Orders.ListOpen() // first, so that one which closes now is among the takes
	var done []jobs.ID
	samePrompt := func(take canvas.Take) bool { return take.Prompt == p.task.Request.Prompt }
	for _, take := range open.Snapshot().Canvas.TakesWhere(samePrompt) {
		done = append(done, take.Job)
	}
	for _, name := range slices.Concat(running, done) {
		o, found, _ := c.Orders.Find(name)
		if !found || o.Request != p.Request || o.Error != nil {
			continue
		}
		if slices.Contains(done, name) || o.For.Dir == open.Dir && !c.Orders.Cancelled(name) {
			return o, true
		}
	}
	return order.Order{}, false
}
