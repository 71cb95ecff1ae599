package film

import (
	"context"

	"caskfilm/common/orders"
	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/film/generate"
	"caskfilm/generation"
)

var modelTools = []tool{
	read(spec{
		Name: "generation_list_models", Title: "List the generation models", Profile: all,
		Description: "Each model's kind, provider and price, and whether it is `ready`: its key is set, or its program installed.",
	}, func(ctx context.Context, c edit.Call, in struct {
		Kind generation.Kind `json:"kind,omitempty"`
		session.Page
	}) (orders.ModelList, error) {
		return generate.ListModels(ctx, c, in.Kind, in.Page)
	}),

	read(spec{
		Name: "generation_get_model", Title: "Inspect a generation model", Profile: all,
		Description: "The pictures that a model works from, its aspects, sizes, durations, `params` and limits, and its prices with their date and source.",
	}, func(ctx context.Context, c edit.Call, in struct {
		Model generation.ModelID `json:"model"`
	}) (orders.ModelDetail, error) {
		return generate.DescribeModel(ctx, c, in.Model)
	}),
}
