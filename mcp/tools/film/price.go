package film

import (
	"context"

	"caskfilm/common/orders"
	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/film/generate"
)

var priceTools = []tool{
	read(spec{
		Name: "generation_balance", Title: "Check the balance", Profile: all,
		Description: "In dollars: the budget, what is spent, what is held for running jobs and what is `available`, with the recent charges. Only a person can set the budget.",
	}, func(_ context.Context, c edit.Call, page session.Page) (orders.Balance, error) {
		return generate.Service(c).ReadBalance(page)
	}),

	read(spec{
		Name: "generation_estimate", Title: "Estimate a generation's cost", Profile: all,
		Description: "Spends and sends nothing. Give the `kind`, and the arguments that you will give its start tool, or clip_transcribe. " +
			"The answer has the price in `dollars`, what the defaults came to, and a `quote_id` that is bound to that exact request and buys one job.",
	}, generate.EstimateCost),
}
