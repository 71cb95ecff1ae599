package film

import (
	"context"

	"caskfilm/engine/jobs"
	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/film/generate"
	"caskfilm/generation"
	"caskfilm/mcp/host"
)

const (
	needsQuote = "A paid model needs a `quote_id` for exactly these arguments, good for one job. "
	makesTake  = "The job's result has the `asset_id`, and the `take_id` on its card."
)

var generationTools = []tool{
	read(spec{
		Name: "generation_list_models", Title: "List the generation models", Profile: all,
		Description: "Each model's kind, provider and price, and whether it is `ready`: its key is set, or its program installed.",
	}, func(ctx context.Context, c edit.Call, in struct {
		Kind generation.Kind `json:"kind,omitempty"`
		session.Page
	}) (generate.ModelList, error) {
		return generate.ListModels(ctx, c, in.Kind, in.Page)
	}),

	read(spec{
		Name: "generation_get_model", Title: "Inspect a generation model", Profile: all,
		Description: "The pictures that a model works from, its aspects, sizes, durations, `params` and limits, and its prices with their date and source.",
	}, func(ctx context.Context, c edit.Call, in struct {
		Model generation.ModelID `json:"model"`
	}) (generate.ModelDetail, error) {
		return generate.DescribeModel(ctx, c, in.Model)
	}),

	read(spec{
		Name: "generation_balance", Title: "Check the balance", Profile: all,
		Description: "In dollars: the budget, what is spent, what is held for running jobs and what is `available`, with the recent charges. Only a person can set the budget.",
	}, generate.ReadBalance),

	read(spec{
		Name: "generation_estimate", Title: "Estimate a generation's cost", Profile: all,
		Description: "Spends and sends nothing. Give the `kind`, and the arguments that you will give its start tool, or clip_transcribe. " +
			"The answer has the price in `dollars`, what the defaults came to, and a `quote_id` that is bound to that exact request and buys one job.",
	}, generate.EstimateCost),

	declare(host.Job, spec{
		Name: "generation_start_image", Title: "Generate an image (spends credits)", Profile: all, Flags: idempotent | backend,
		Description: "Makes a still from text, and any references. " + needsQuote + makesTake,
	}, func(ctx context.Context, c edit.Call, in struct {
		generate.PromptArg
		generate.PictureArg
		generate.ModelArg
		session.QuoteArg
	}) (jobs.Status, error) {
		return generate.Start(ctx, c, generation.Image, generate.StartArgs{
			ModelArg:   in.ModelArg,
			PromptArg:  in.PromptArg,
			PictureArg: in.PictureArg,
		}, in.QuoteArg)
	}),

	declare(host.Job, spec{
		Name: "generation_start_video", Title: "Generate a video (spends credits)", Profile: all, Flags: idempotent | backend,
		Description: "Makes a shot from text, a first and a last frame, or a `guide` such as a rendered shot. " + needsQuote + makesTake,
	}, func(ctx context.Context, c edit.Call, in struct {
		generate.PromptArg
		generate.DurationArg
		generate.VideoArg
		generate.PictureArg
		generate.ModelArg
		session.QuoteArg
	}) (jobs.Status, error) {
		g := generate.StartArgs{
			ModelArg:    in.ModelArg,
			PromptArg:   in.PromptArg,
			DurationArg: in.DurationArg,
			PictureArg:  in.PictureArg,
			VideoArg:    in.VideoArg,
		}
		return generate.Start(ctx, c, generation.Video, g, in.QuoteArg)
	}),

	declare(host.Job, spec{
		Name: "generation_start_speech", Title: "Generate speech (may spend credits)", Profile: all, Flags: idempotent | backend,
		Description: "Says a text, and attaches it as a timed transcript. It is a free scratch voice on this machine, unless a model or a saved voice is named. " + needsQuote + makesTake,
	}, func(ctx context.Context, c edit.Call, in struct {
		generate.SpeechArg
		generate.ModelArg
		session.QuoteArg
	}) (jobs.Status, error) {
		return generate.Start(ctx, c, generation.Speech, generate.StartArgs{ModelArg: in.ModelArg, SpeechArg: in.SpeechArg}, in.QuoteArg)
	}),

	declare(host.Job, spec{
		Name: "generation_start_sound", Title: "Generate music or a sound (spends credits)", Profile: all, Flags: idempotent | backend,
		Description: "Makes a sound effect or music, as the `model` does. " + needsQuote + makesTake,
	}, func(ctx context.Context, c edit.Call, in struct {
		generate.PromptArg
		generate.DurationArg
		generate.ModelArg
		session.QuoteArg
	}) (jobs.Status, error) {
		return generate.Start(ctx, c, generation.Sound, generate.StartArgs{
			ModelArg:    in.ModelArg,
			PromptArg:   in.PromptArg,
			DurationArg: in.DurationArg,
		}, in.QuoteArg)
	}),
}
