// Package generate prices and orders generated pictures, video and sound, and keeps them as takes.
package generate

import (
	"cmp"
	"context"
	"strings"

	"caskfilm/canvas"
	"caskfilm/common/orders"
	"caskfilm/engine/jobs"
	"caskfilm/engine/session"
	"caskfilm/film"
	"caskfilm/film/edit"
	"caskfilm/generation"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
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

// Service returns the user's models and ledger.
func Service(c edit.Call) orders.Service {
	return orders.ServiceOf(c.Session, orders.VoiceWording{List: "voice_list", Unknown: ", and none is saved under that name; voice_list has both"})
}

func newPlan(ctx context.Context, c edit.Call, open *film.Project, kind generation.Kind, args StartArgs) (orders.Plan, error) {
	v := c.ViewOf(open, open.Snapshot())
	brief, err := briefOf(v, kind, args)
	if err != nil {
		return orders.Plan{}, err
	}
	if kind == generation.Speech {
		if brief.Model, err = applyVoice(v, args.VoiceArg, args.Model, &brief.Intent.Request); err != nil {
			return orders.Plan{}, err
		}
	}
	brief.Project = open.Identity
	brief.Render = func(ctx context.Context, task generation.Task, in orders.Input, path string) error {
		if in.Role == generation.Guide {
			return renderGuide(ctx, c, v, task, in, path)
		}
		return renderStill(ctx, c, v, in, path)
	}
	return Service(c).Plan(ctx, brief)
}

// briefOf fills in what a call leaves to its card and to the film.
func briefOf(v edit.View, kind generation.Kind, args StartArgs) (brief orders.Brief, err error) {
	var card canvas.Card
	if args.CardID != "" {
		if card, err = v.Canvas.Cards.Find(args.CardID); err != nil {
			return brief, err
		}
	}
	subject, err := v.Subject("")
	if err != nil {
		return brief, err
	}
	prompt := cmp.Or(args.Prompt, args.Text, card.Text)
	if strings.TrimSpace(prompt) == "" {
		argument := "prompt"
		if kind == generation.Speech {
			argument = "text"
		}
		return brief, fault.Invalid("give %s, or the card_id of a card that has text", argument)
	}
	inputs, err := findInputs(v, kind, args, card)
	if err != nil {
		return brief, err
	}
	intent := generation.Intent{
		Request:  generation.Request{Kind: kind, Prompt: prompt, Aspect: args.Aspect, Seed: args.Seed, Params: args.Params},
		Duration: args.Duration,
		Slot:     slotOf(v, card, kind),
	}
	return orders.Brief{
		Model: args.Model, Intent: intent, Target: string(args.CardID),
		Frame: edit.FrameSize(subject), Inputs: inputs, Pictures: picturesOf(v),
	}, nil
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

// Start starts a job that makes a take.
func Start(ctx context.Context, c edit.Call, kind generation.Kind, args StartArgs, quoted session.QuoteArg) (jobs.Status, error) {
	open, err := c.Project()
	if err != nil {
		return jobs.Status{}, err
	}
	return orders.Start(ctx, c.Call, open, orders.Purchase{
		Service: Service(c),
		Quote:   quoted.QuoteID,
		Call:    cache.KeyOf(open.Identity, kind, args),
		Plan:    func(ctx context.Context) (orders.Plan, error) { return newPlan(ctx, c, open, kind, args) },
		Made: func(prompt string) []jobs.ID {
			takes := open.Snapshot().Canvas.TakesWhere(func(take canvas.Take) bool { return take.Prompt == prompt })
			return lists.Map(takes, func(take canvas.Take) jobs.ID { return take.Job })
		},
	})
}
