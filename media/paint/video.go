package paint

import (
	"image"
	"math"

	"caskfilm/media/raster"
	"caskfilm/media/raster/kernel"
)

// videoTarget converts tiles to 4:2:0.
type videoTarget struct {
	mosaic *raster.Mosaic
	alpha  bool
	// Each gives Y, U or V from red, green, blue, and then alpha and dither if there are any.
	plain, dithered [3]kernel.Sum
}

func newVideoTarget(size image.Point, depth int, alpha bool) *videoTarget {
	v := &videoTarget{mosaic: raster.NewMosaic(size, alpha), alpha: alpha}
	for i := range v.plain {
		terms, black := raster.EncodingTerms(i), 0.0
		if !alpha {
			terms, black = terms[:3], terms[3].Weight*one
		}
		v.plain[i] = kernel.Linear(black, terms...)
		v.dithered[i] = kernel.Linear(black, append(terms, kernel.Term{Weight: math.Ldexp(videoNoiseLevels, -depth)})...)
	}
	return v
}

func (v *videoTarget) put(w *worker, pixels image.Rectangle, t *tile) {
	sums, out := &v.plain, w.spare[1][:]
	var list [5][]int16
	inputs := append(list[:0], t[red][:], t[green][:], t[blue][:])
	if v.alpha {
		inputs = append(inputs, t[alpha][:])
		copyRows(v.mosaic.Plane(raster.A), pixels, t[alpha][:], tileWidth)
	}
	if dither := w.dither(t, videoNoise()); dither != nil {
		sums, inputs = &v.dithered, append(inputs, dither)
	}
	sums[raster.Y].Apply(out, inputs...)
	copyRows(v.mosaic.Plane(raster.Y), pixels, out, tileWidth)

	const halfWidth = tileWidth / 2
	for i, full := range inputs {
		inputs[i] = w.source[i][:tileArea/4]
		for y := range tileHeight / 2 {
			kernel.Halve(inputs[i][y*halfWidth:][:halfWidth], full[2*y*tileWidth:], full[(2*y+1)*tileWidth:])
		}
	}
	pixels = image.Rectangle{Min: pixels.Min.Div(2), Max: pixels.Max.Div(2)}
	for _, i := range [...]int{raster.U, raster.V} {
		sums[i].Apply(out[:tileArea/4], inputs...)
		copyRows(v.mosaic.Plane(i), pixels, out, halfWidth)
	}
	if v.alpha {
		copyRows(v.mosaic.Plane(raster.HalfAlpha), pixels, inputs[alpha], halfWidth)
	}
}
