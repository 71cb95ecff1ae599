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

const needsQuote = "A paid model needs a `quote_id` for exactly these arguments, good for one job. "

const makesTake = "The job's result has the `asset_id`, and the `take_id` on its card."

var requestTools = []tool{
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
