package compile

import (
	"slices"

	"caskfilm/flow/evaluate"
	"caskfilm/flow/model"
	"caskfilm/media/mediatime"
)

// hasOpaqueBackground reports whether the root's fill hides all that is behind it, at all times.
func hasOpaqueBackground(scene *evaluate.Scene) bool {
	isClear := func(t mediatime.Ticks) bool { return !scene.Locate(model.Root, t).Properties.Fill.Opaque() }
	keys := scene.State.Node(model.Root).Tracks["fill"]
	return !isClear(0) && !slices.ContainsFunc(keys, func(key model.Key) bool { return isClear(key.Time) })
}
