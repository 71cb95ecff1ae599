package compile

import (
	"slices"

	"caskfilm/flow/evaluate"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
)

// hasOpaqueBackground reports whether the root's fill hides all that is behind it, at all times.
func hasOpaqueBackground(scene *evaluate.Scene) bool {
	root := scene.State.Node(model.Root)
	fills := []property.Value{root.Value("fill")}
	if keys := root.Tracks["fill"]; keys != nil {
		fills = nil
		for _, key := range keys {
			fills = append(fills, key.Value)
		}
	}
	return !slices.ContainsFunc(fills, func(fill property.Value) bool {
		paint, err := property.ParsePaint(fill.String(), scene.Composition.Theme)
		return err != nil || !paint.Opaque()
	})
}
