package orders

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"caskfilm/engine/session"
	"caskfilm/generation"
	"caskfilm/generation/provider"
	"caskfilm/internal/fault"
)

// Model is a model as it is listed.
type Model struct {
	ID       generation.ModelID    `json:"model"`
	Kind     generation.Kind       `json:"kind"`
	Provider generation.ProviderID `json:"provider"`
	About    string                `json:"about,omitempty"`
	Rate     string                `json:"rate"`
	// Ready means that its key is set, or its program installed.
	Ready bool   `json:"ready"`
	Needs string `json:"needs,omitempty"`
}

func (s Service) showModel(ctx context.Context, catalog generation.Catalog, model generation.Model) Model {
	shown := Model{ID: model.ID, Kind: model.Kind, Provider: model.Provider, About: model.About, Rate: model.Price.String(), Ready: true}
	if err := provider.Open(model.Provider, catalog.Providers[model.Provider], s.Home.Keys()).Ready(ctx); err != nil {
		shown.Ready, shown.Needs = false, err.Error()
	}
	return shown
}

// ModelList is a page of models, in the order of preference.
type ModelList struct {
	Models []Model `json:"models"`
	session.Paging
}

// ListModels reads a page of the models that are wanted.
func (s Service) ListModels(ctx context.Context, wanted func(generation.Model) bool, page session.Page) (list ModelList, err error) {
	catalog, err := s.Catalog()
	if err != nil {
		return list, err
	}
	models := slices.DeleteFunc(catalog.Models, func(model generation.Model) bool { return !wanted(model) })
	list.Models, list.Paging = session.PageOf(models, page, func(model generation.Model) Model { return s.showModel(ctx, catalog, model) })
	return list, nil
}

// ModelDetail is all that a caller can ask of a model.
type ModelDetail struct {
	Model
	Inputs []string `json:"works_from"`
	generation.Abilities
	Sizes map[generation.Aspect]string `json:"sizes,omitempty"`
	Price *generation.Price            `json:"price,omitempty"`
}

// DescribeModel reads what a model takes and costs.
func (s Service) DescribeModel(ctx context.Context, name generation.ModelID) (ModelDetail, error) {
	catalog, err := s.Catalog()
	if err != nil {
		return ModelDetail{}, err
	}
	model, err := catalog.Find(name)
	if err != nil {
		return ModelDetail{}, err
	}
	return ModelDetail{
		Model:     s.showModel(ctx, catalog, model),
		Inputs:    model.DescribeInputs(),
		Abilities: model.Abilities,
		Sizes:     model.Sizes,
		Price:     model.Price,
	}, nil
}

// Providers lists those that are ready, and what the rest lack.
func (s Service) Providers(ctx context.Context) (ready []generation.ProviderID, missing []fault.Missing) {
	catalog, err := s.Catalog()
	if err != nil {
		return nil, []fault.Missing{{What: "generation", How: err.Error()}}
	}
	for _, name := range slices.Sorted(maps.Keys(catalog.Providers)) {
		if err := provider.Open(name, catalog.Providers[name], s.Home.Keys()).Ready(ctx); err != nil {
			missing = append(missing, fault.Missing{What: "the provider " + string(name), How: err.Error()})
		} else {
			ready = append(ready, name)
		}
	}
	if accounts, err := s.Orders.Ledger.Read(); err != nil {
		missing = append(missing, fault.Missing{What: "a budget", How: err.Error()})
	} else if accounts.Budget == 0 {
		how := fmt.Sprintf("paid models need one, which only a person can set: `%s budget set 20`", s.App.Program)
		missing = append(missing, fault.Missing{What: "a budget", How: how})
	}
	return ready, missing
}
