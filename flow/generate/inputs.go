package generate

import (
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
func (args Args) inputs(v edit.View) ([]orders.Input, error) {
	named := map[generation.Role][]id.Asset{
		generation.Reference:  args.References,
		generation.FirstFrame: {args.FirstFrame},
		generation.LastFrame:  {args.LastFrame},
	}
	return orders.FindInputs(named, func(role generation.Role, name id.Asset) (orders.Input, error) { return findInput(v, role, name) })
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
