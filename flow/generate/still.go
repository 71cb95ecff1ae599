package generate

import (
	"context"
	"image"

	"caskfilm/common/orders"
	"caskfilm/export/picture"
	"caskfilm/flow"
	"caskfilm/flow/compile"
	"caskfilm/flow/edit"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
)

// renderStill paints an input as the only node of a composition. What is transparent turns grey, on which black and white both show.
func renderStill(ctx context.Context, c edit.Call, v edit.View, in orders.Input, path string) error {
	size := in.StillSize()
	size = image.Pt(max(size.X&^1, mediatime.MinSide), max(size.Y&^1, mediatime.MinSide))
	composition := model.NewComposition()
	composition.Format.Width, composition.Format.Height = size.X, size.Y
	state, err := flow.Assemble(composition, func(draft *flow.State) error {
		draft.Assets.Put(in.Asset.ID, in.Asset)
		root := *draft.Node(model.Root)
		root.Values = property.Values{"fill": property.Text("#808080")}
		draft.Nodes.Put(root.ID, root)
		_, err := draft.Add(model.Node{Kind: property.ImageKind, Values: property.Values{
			"asset_id": property.Text(in.Asset.ID),
			"in":       property.Number(in.At().Over(mediatime.Second)),
			"width":    property.Number(float64(size.X)),
			"height":   property.Number(float64(size.Y)),
		}})
		return err
	})
	if err != nil {
		return err
	}
	renderer := *c.Renderer
	renderer.Scenes = &evaluate.Cache{}
	whole := picture.View{Region: image.Rectangle{Max: size}, Size: size}
	looks, err := renderer.Look(ctx, compile.Subject{State: state, Dir: v.Dir}, []mediatime.Ticks{0}, whole)
	if err != nil {
		return err
	}
	if len(looks.Warnings) > 0 { // a slate or a damaged frame is not what was paid for
		return fault.New(fault.BadMedia, "%s cannot be sent: %s", in.Asset.ID, looks.Warnings[0])
	}
	return orders.WriteStill(path, looks.Frames[0])
}
