package generate

import (
	"cmp"
	"context"

	"caskfilm/common/orders"
	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/generation"
)

// ListModels reads a page of the models of a kind, or of all.
func ListModels(ctx context.Context, c edit.Call, kind generation.Kind, page session.Page) (orders.ModelList, error) {
	return Service(c).ListModels(ctx, func(model generation.Model) bool { return cmp.Or(kind, model.Kind) == model.Kind }, page)
}

// DescribeModel reads one in full.
func DescribeModel(ctx context.Context, c edit.Call, name generation.ModelID) (orders.ModelDetail, error) {
	return Service(c).DescribeModel(ctx, name)
}
