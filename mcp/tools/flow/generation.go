package flow

import (
	"caskfilm/flow/generate"
	"caskfilm/mcp/host"
)

var generationTools = []tool{
	read(spec{
		Name: "generation_list_models", Title: "List the generation models", Profile: all,
		Description: "Each model's kind, provider and price, and whether it is `ready`: its key is set, or its program installed. " +
			"With `model`, that one in full: the pictures that it works from, its aspects, durations, `params` and voices.",
	}, generate.ListModels),

	read(spec{
		Name: "generation_balance", Title: "Check the balance", Profile: all,
		Description: "In dollars: the budget, what is spent, what is held for running jobs and what is `available`, with the recent charges. Only a person can set the budget.",
	}, generate.ReadBalance),

	read(spec{
		Name: "generation_estimate", Title: "Estimate a generation's cost", Profile: all,
		Description: "Spends and sends nothing. Give the arguments that you will give generation_start. " +
			"The answer has the price in `dollars`, what the defaults came to, and a `quote_id` that is bound to that exact request and buys one job.",
	}, generate.Estimate),

	declare(host.Job, spec{
		Name: "generation_start", Title: "Generate an image, video, speech or music (may spend credits)", Profile: all, Flags: idempotent | backend,
		Description: "Makes an asset from a `prompt`, or says a `text`; the kind sound is an effect. A paid model needs a `quote_id` for exactly these arguments, good for one job. " +
			"The job's result has the `asset_id`, for node_add_image or audio_add.",
	}, generate.Start),
}
