package paint

import (
	"image"
	"math"

	"caskfilm/media/raster"
	"caskfilm/media/raster/kernel"
)

// videoTarget converts tiles to 4:2:0. It keeps them in a mosaic, or else packed as 8 bits.
type videoTarget struct {
	mosaic *raster.Mosaic
	packed *packedFrame
	alpha  bool
	// For Y, U and V: what the colours give, and black.
	mixes                  [3]kernel.Mix
	blacks                 [3]int16
	lumaNoise, chromaNoise *noise
}

func newVideoTarget(depth int, withAlpha bool) *videoTarget {
	tile, level := image.Pt(tileWidth, tileHeight), math.Ldexp(one, -depth)
	v := &videoTarget{
		alpha:     withAlpha,
		lumaNoise: newNoise(tile, level), chromaNoise: newNoise(tile.Div(2), level),
	}
	for i := range v.mixes {
		terms := raster.EncodingTerms(i)
		for c := range alpha {
			v.mixes[i].Weights[c] = int16(math.Round(terms[c].Weight * (1 << 15)))
		}
		v.blacks[i] = sample(terms[alpha].Weight)
		if !withAlpha {
			v.mixes[i].Bias = v.blacks[i]
		}
	}
	return v
}

func (v *videoTarget) put(w *worker, pixels image.Rectangle, t *tile) {
	v.encode(w, raster.Y, pixels, t, tileWidth, v.lumaNoise.of(w.at))
	const halfWidth = tileWidth / 2
	half, halfPixels := &w.source, image.Rectangle{Min: pixels.Min.Div(2), Max: pixels.Max.Div(2)}
	for c := range w.channels {
		if c != alpha || v.alpha {
			kernel.HalveRows(half[c][:tileArea/4], t[c][:], halfWidth)
		}
	}
	// Each has another part of the pattern, or together they would change the colour by more.
	v.encode(w, raster.U, halfPixels, half, halfWidth, v.chromaNoise.of(w.at))
	v.encode(w, raster.V, halfPixels, half, halfWidth, v.chromaNoise.of(w.at.Add(image.Pt(1, 3))))
	if v.alpha {
		copyRows(v.mosaic.Plane(raster.A), pixels, t[alpha][:], tileWidth)
		copyRows(v.mosaic.Plane(raster.HalfAlpha), halfPixels, half[alpha][:], halfWidth)
	}
}

// encode writes a part of Y, U or V from a tile whose rows lie a stride apart.
func (v *videoTarget) encode(w *worker, plane int, part image.Rectangle, t *tile, stride int, noise []int16) {
	in := [4][]int16{t[red][:], t[green][:], t[blue][:], zeros[:]}
	if w.channels > grain {
		in[3] = w.spare[0][:len(noise)]
		multiply(in[3], noise, t[grain][:])
	}
	if v.alpha {
		// Premultiplied video is nothing where it is transparent, so dither may not take it below that.
		base := w.spare[1][:len(noise)]
		multiply(base, in[3], t[alpha][:])
		kernel.Sum{Weights: []int16{one, v.blacks[plane]}, Bias: one / 2, Shift: kernel.Bits, Max: one}.Apply(base, base, t[alpha][:])
		in[3] = base
	}
	if v.packed == nil {
		v.mixes[plane].Apply(v.mosaic.Plane(plane).From(part.Min), part.Dx(), part.Dy(), &in, stride)
		return
	}
	samples := w.spare[2][:part.Dy()*stride]
	v.mixes[plane].Apply(kernel.Grid{Samples: samples, Stride: len(samples)}, len(samples), 1, &in, len(samples))
	kernel.Narrow8(w.levels[:], samples)
	v.packed.put(plane, part, w.levels[:], stride)
}

// packedFrame is ffmpeg's yuv420p.
type packedFrame struct {
	size  image.Point
	bytes []byte
}

func newPackedFrame(size image.Point) *packedFrame {
	return &packedFrame{size: size, bytes: make([]byte, size.X*size.Y*3/2)}
}

// put writes a part of a plane from rows that lie a stride apart.
func (f *packedFrame) put(plane int, part image.Rectangle, levels []byte, stride int) {
	out, width := f.bytes, f.size.X
	if area := f.size.X * f.size.Y; plane != raster.Y {
		out, width = out[area+(plane-raster.U)*area/4:], width/2
	}
	for y := range part.Dy() {
		copy(out[(part.Min.Y+y)*width+part.Min.X:], levels[y*stride:][:part.Dx()])
	}
}
