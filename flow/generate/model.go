package generate

import (
	"context"

	"caskfilm/common/orders"
	"caskfilm/engine/session"
	"caskfilm/flow/edit"
	"caskfilm/generation"
	"caskfilm/generation/provider"
	"caskfilm/internal/lists"
)

// ListArgs narrows the models, or names one.
type ListArgs struct {
	Kind  Kind               `json:"kind,omitempty"`
	Model generation.ModelID `json:"model,omitempty" doc:"Gives this one in full, and a page of its voices."`
	session.Page
}

// Models is a page of the models, or else one in full with a page of its voices.
type Models struct {
	Models []orders.Model      `json:"models,omitempty"`
	Model  *orders.ModelDetail `json:"model,omitempty"`
	Voices []provider.Voice    `json:"voices,omitempty"`
	session.Paging
	session.Remarks
}

// ListModels asks a provider only for the voices of a model that is named and ready.
func ListModels(ctx context.Context, c edit.Call, args ListArgs) (list Models, err error) {
	service := Service(c)
	if args.Model == "" {
		wanted := func(model generation.Model) bool {
			return args.Kind == "" || model.Kind == args.Kind.ofModels() && (args.Kind != music || model.Music)
		}
		page, err := service.ListModels(ctx, wanted, args.Page)
		return Models{Models: page.Models, Paging: page.Paging}, err
	}
	detail, err := service.DescribeModel(ctx, args.Model)
	if err != nil {
		return list, err
	}
	list.Model = &detail
	if detail.Kind == generation.Speech && detail.Ready {
		voices, err := service.ListVoices(ctx, args.Model)
		if err != nil {
			list.Warn("Its voices could not be listed: %v.", err)
		}
		list.Voices, list.Paging = session.PageOf(voices, args.Page, lists.Identity)
	}
	return list, nil
}

// ReadBalance reads the user's ledger.
func ReadBalance(_ context.Context, c edit.Call, page session.Page) (orders.Balance, error) {
	return Service(c).ReadBalance(page)
}
