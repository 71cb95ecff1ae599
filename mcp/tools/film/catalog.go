package film

import (
	"context"

	"caskfilm/film/edit"
	"caskfilm/film/effects"
	"caskfilm/media/effect"
)

var catalogTools = []tool{
	read(spec{
		Name: "modifier_catalog", Title: "List the kinds of modifier", Profile: core,
		Description: "Each kind's parameters with their units, ranges and defaults, and which can be animated; and the presets. Give `kind` for just one.",
	}, func(ctx context.Context, _ edit.Call, in struct {
		Kind effect.Kind `json:"kind,omitempty"`
	}) (effects.Catalog, error) {
		return effects.ListModifierKinds(in.Kind), nil
	}),
}
