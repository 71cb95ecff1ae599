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

func newPlan(ctx context.Context, c edit.Call, open *film.Project, kind generation.Kind, g StartArgs) (made plan, err error) {
	v := c.ViewOf(open, open.Snapshot())
	wish, inputs, err := intentOf(v, kind, g)
	if err != nil {
		return made, err
	} else if kind == generation.Speech {
		if g.Model, err = applyVoice(v, g.VoiceArg, g.Model, &wish.Request); err != nil {
			return made, err
		}
	}
	task, err := chooseTask(ctx, c, g.Model, wish)
	return plan{Offer: generation.Offer{Request: cache.KeyOf(open.Identity, g.CardID, task), Price: task.Price()}, task: task, inputs: inputs, view: v}, err
}

// intentOf fills in what a call leaves to its card and to the film.
func intentOf(v edit.View, kind generation.Kind, g StartArgs) (w generation.Intent, inputs []input, err error) {
	var card canvas.Card
	if g.CardID != "" {
		card, err = v.Canvas.Cards.Find(g.CardID)
	}
	subject, noFilm := v.Subject("")
	if err := cmp.Or(err, noFilm); err != nil {
		return w, nil, err
	}
	w.Request = generation.Request{Kind: kind, Prompt: cmp.Or(g.Prompt, g.Text, card.Text), Aspect: g.Aspect, Seed: g.Seed, Params: g.Params}
	if strings.TrimSpace(w.Prompt) == "" {
		return w, nil, fault.Invalid("give %s, or the card_id of a card that has text", map[bool]string{false: "prompt", true: "text"}[kind == generation.Speech])
	}
	w.Duration, w.Slot, w.FrameRatio = g.Duration, slotOf(v, card, kind), ratioOf(edit.FrameSize(subject))
	inputs, err = findInputs(v, kind, g, card)
	for _, in := range inputs {
		if w.Inputs = append(w.Inputs, in.Input); in.Role == generation.Guide {
			w.Slot = in.span.Length()
		}
		if in.Role != generation.Reference {
			w.FrameRatio = ratioOf(edit.DisplaySize(in.asset))
		}
	}
	return w, inputs, err
}

// slotOf returns how long a card lasts, whatever takes of a kind it has: each take would otherwise lengthen the next.
func slotOf(v edit.View, card canvas.Card, kind generation.Kind) mediatime.Ticks {
	if card.ID == "" {
		return 0
	}
	cast := v.Canvas.ActiveAssets(card, v.Extent)
	if sound, _ := v.Extent(cast.Sound); kind == generation.Video {
		return cmp.Or(max(card.Duration, sound.Length), canvas.DefaultLength)
	} else if picture, _ := v.Extent(cast.Picture); !picture.Still {
		return cmp.Or(card.Duration, max(picture.Length-card.In, 0), canvas.DefaultLength)
	}
	return cmp.Or(card.Duration, canvas.DefaultLength)
}

// chooseTask returns the task for a wish, on the model that is named or else on the first that can grant it. One that is ready is preferred.
func chooseTask(ctx context.Context, c edit.Call, name generation.ModelID, wish generation.Intent) (generation.Task, error) {
	catalog, err := loadCatalog(c)
	if err != nil {
		return generation.Task{}, err
	}
	models, err := catalog.Candidates(name, wish.Kind)
	if err != nil {
		return generation.Task{}, err
	}
	var fitting []generation.Task
	var refusals []error
	for _, model := range models {
		request, err := model.Fit(wish)
		task := catalog.Task(model, request)
		if err == nil && wish.Kind == generation.Speech {
			task.Request.Voice, err = voiceFor(ctx, c, task)
		}
		if err != nil {
			refusals = append(refusals, err)
		} else if fitting = append(fitting, task); providerOf(c, task).Ready(ctx) == nil {
			return task, nil
		}
	}
	switch {
	case fitting != nil:
		return fitting[0], nil
	case len(refusals) == 1:
		return generation.Task{}, refusals[0]
	}
	return generation.Task{}, fault.Invalid("no model that is chosen unasked can do that: %s. generation_list_models has them all", fault.List(refusals, 6, func(err error) string { return "(" + err.Error() + ")" }))
}

func providerOf(c edit.Call, task generation.Task) provider.Provider {
	return provider.Open(task.Model.Provider, task.Provider, c.Home.Keys())
}

const generationJob = "generation"

// Start starts a job that makes a take.
func Start(ctx context.Context, c edit.Call, kind generation.Kind, g StartArgs, quoted session.QuoteArg) (jobs.Status, error) {
	open, err := c.Project()
	if err != nil {
		return jobs.Status{}, err
	}
	call := cache.KeyOf(open.Identity, kind, g)
	if status, bought, err := c.FindBought(quoted.QuoteID, call); bought || err != nil {
		return status, err
	} else if err := open.AcquireLease(ctx); err != nil {
		return jobs.Status{}, err
	}
	made, err := newPlan(ctx, c, open, kind, g)
	if err != nil {
		return jobs.Status{}, err
	} else if err := cmp.Or(made.Accept(quoted.QuoteID), providerOf(c, made.task).Ready(ctx)); err != nil {
		return jobs.Status{}, err
	}
	defer c.LockOrders()()
	if quoted.QuoteID == "" {
		if same, found := findSameOrder(c, open, made); found {
			return c.StatusOf(same), nil
		}
	}
	if made.task.Model.Seeded && made.task.Request.Seed == nil { // so that the take can be made again
		made.task.Request.Seed = new(rand.Int64N(generation.MaxSeed))
	}
	what := string(kind)
	if made.task.Model.Scratch {
		what = "a " + scratchTag
	}
	placed := order.Order{
		Kind: generationJob, Label: fmt.Sprintf("Generate %s: %s", what, canvas.Truncate(made.task.Request.Prompt, 60)),
		Quote: quoted.QuoteID, Offer: made.Offer, Task: &made.task, For: c.Destination(open, string(g.CardID)),
	}
	return c.PlaceOrder(placed, string(made.task.Model.ID), call, c.GenerationWork(func(ctx context.Context, claim *order.Claim) error { return renderInputs(ctx, c, made, claim) }))
}

// findSameOrder finds free work that is being done already, or whose take the project has. A quote is what asks for the same again.
func findSameOrder(c edit.Call, open *film.Project, made plan) (order.Order, bool) {
	running := c.Orders.ListOpen() // first, so that one which closes now is among the takes
	var done []jobs.ID
	for _, take := range open.Snapshot().Canvas.TakesWhere(func(take canvas.Take) bool { return take.Prompt == made.task.Request.Prompt }) {
		done = append(done, take.Job)
	}
	for _, name := range slices.Concat(running, done) {
		o, found, _ := c.Orders.Find(name)
		if found && o.Request == made.Request && o.Error == nil && (slices.Contains(done, name) || o.For.Dir == open.Dir && !c.Orders.Cancelled(name)) {
			return o, true
		}
	}
	return order.Order{}, false
}
