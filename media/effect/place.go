package effect

import (
	"image"
	"slices"

	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

// PlacesOnly reports whether the modifier changes only how a picture is laid in its frame, and none of its pixels.
func (m Modifier) PlacesOnly() bool {
	return m.Kind == Transform || m.Kind == Follow || m.Kind == Crop || m.Kind == Opacity
}

// Place applies only those modifiers, so the layer needs no frame.
func (s Stack) Place(layer *raster.Layer, frame image.Point, time mediatime.Ticks) {
	for _, m := range slices.Concat(s.Split(Follow)) {
		if m.PlacesOnly() && m.ActsAt(time) {
			m.definition().paint(layer, painting{Modifier: m, PaintContext: PaintContext{Frame: frame}, time: time})
		}
	}
}
