package effect

import (
	"image"

	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

// Lays reports whether the modifier changes only how a picture is laid in its frame, and none of its pixels.
func (m Modifier) Lays() bool { return m.Kind == Transform || m.Kind == Crop || m.Kind == Opacity }

// Lay applies only those modifiers, so the layer needs no frame.
func (s Stack) Lay(layer *raster.Layer, frame image.Point, time mediatime.Ticks) {
	for _, m := range s {
		if m.Lays() && m.ActsAt(time) {
			m.definition().paint(layer, moment{Modifier: m, Stage: Stage{Frame: frame}, time: time})
		}
	}
}
