package film

import "caskfilm/film/generate"

var priceTools = []tool{
	read(spec{
		Name: "generation_balance", Title: "Check the balance", Profile: all,
		Description: "In dollars: the budget, what is spent, what is held for running jobs and what is `available`, with the recent charges. Only a person can set the budget.",
	}, generate.ReadBalance),

	read(spec{
		Name: "generation_estimate", Title: "Estimate a generation's cost", Profile: all,
		Description: "Spends and sends nothing. Give the `kind`, and the arguments that you will give its start tool, or clip_transcribe. " +
			"The answer has the price in `dollars`, what the defaults came to, and a `quote_id` that is bound to that exact request and buys one job.",
	}, generate.EstimateCost),
}
