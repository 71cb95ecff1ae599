package compile

import (
	"image"
	"reflect"

	"caskfilm/export/picture"
)

// blendedTransition returns the layers of a transition, from the bottom up. A blend mode has nothing to act on inside one,
// so it goes on the whole. Sides with different modes each make a layer of their own, to or from nothing.
func blendedTransition(whole picture.Transition, size image.Point) []picture.Layer {
	layerOf := func(t picture.Transition, blend []picture.Step) picture.Layer {
		layer := picture.FullLayer(picture.Picture{Transition: &t})
		layer.Steps = blend
		return layer
	}
	from, to := blendOf(whole.From), blendOf(whole.To)
	if reflect.DeepEqual(from, to) {
		return []picture.Layer{layerOf(whole, from)}
	}
	leaving, coming := whole, whole
	leaving.To, coming.From = picture.Stack{Size: size}.Picture(), picture.Stack{Size: size}.Picture()
	if from == nil { // the plain side goes on top, where it hides the least that it should not
		return []picture.Layer{layerOf(coming, to), layerOf(leaving, from)}
	}
	return []picture.Layer{layerOf(leaving, from), layerOf(coming, to)}
}
