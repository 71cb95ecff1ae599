package generate

import (
	"fmt"

	"caskfilm/common/orders"
	"caskfilm/flow/compile"
	"caskfilm/flow/edit"
	"caskfilm/flow/flowapp"
	"caskfilm/generation"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

func picturesOf(v edit.View) orders.Pictures {
	return orders.Pictures{Library: v.Library(), Remedies: flowapp.Remedies, ErrOffline: compile.ErrOffline}
}

// inputs finds the pictures that a request names.
func (args Args) inputs(v edit.View) (inputs []orders.Input, err error) {
	named := map[generation.Role][]id.Asset{
		generation.Reference:  args.References,
		generation.FirstFrame: {args.FirstFrame},
		generation.LastFrame:  {args.LastFrame},
	}
	for _, role := range generation.Roles {
		for _, name := range named[role] {
			if name == "" {
				continue
			}
			in, err := findInput(v, role, name)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", role, err)
			}
			inputs = append(inputs, in)
		}
	}
	return inputs, nil
}

func findInput(v edit.View, role generation.Role, name id.Asset) (orders.Input, error) {
	asset, err := v.Assets.Find(name)
	if err != nil {
		return orders.Input{}, err
	}
	if asset.Media.Picture == nil {
		return orders.Input{}, fault.Invalid("%s is of the kind %s, and this needs an image or a video", name, asset.Media.Kind)
	}
	return picturesOf(v).Input(role, asset, mediatime.Span(0, asset.Media.Duration))
}
