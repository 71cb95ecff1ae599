package effect

import (
	"image"
	"maps"
	"slices"

	"caskfilm/media/anim"
	"caskfilm/media/raster"
)

// Motion is how a clip's picture comes in. It goes out the same way, backwards. The zero value is a fade.
type Motion string

// Fade is the plain one.
const Fade Motion = "fade"

// motions are given how far in the picture is, from 0 to 1, and the frame's shorter side.
var motions = map[Motion]func(l *raster.Layer, in, side float64){
	"rise": func(l *raster.Layer, in, side float64) {
		l.Opacity *= anim.EaseInOut.Of(in * 1.5)
		l.Move(raster.Translation(raster.Point{Y: side * 0.045 * (1 - anim.EaseOut.Of(in))}))
	},
	"slide": func(l *raster.Layer, in, side float64) {
		l.Opacity *= anim.EaseInOut.Of(in * 1.5)
		l.Move(raster.Translation(raster.Point{X: -side * 0.09 * (1 - anim.EaseOut.Of(in))}))
	},
	"pop": func(l *raster.Layer, in, _ float64) {
		const overshoot = 1.9
		scale := 1 + 0.45*(in-1)*(in-1)*((overshoot+1)*(in-1)+overshoot)
		l.Opacity *= min(in*3, 1)
		l.Move(raster.ScaleRotate(l.Transform.Apply(l.Visible().Centre()), raster.Point{X: scale, Y: scale}, 0))
	},
	"wipe": func(l *raster.Layer, in, _ float64) {
		l.Crop.Max.X = l.Visible().At(raster.Point{X: anim.EaseInOut.Of(in)}).X
	},
}

// Motions lists them all.
func Motions() []Motion { return append([]Motion{Fade}, slices.Sorted(maps.Keys(motions))...) }

// Apply shows a layer part of the way in.
func (m Motion) Apply(layer *raster.Layer, in float64, frame image.Point) {
	if move, ok := motions[m]; ok {
		move(layer, in, raster.PointOf(frame).MinSide())
	} else {
		layer.Opacity *= in
	}
}
