package raster

import "image"

// Matte returns a plane that has, for each pixel, the fraction that a function gives for its middle.
func Matte(size image.Point, cover func(Point) float64) Plane {
	matte := NewPlane(size.X, size.Y)
	for y := range size.Y {
		row := matte.Row(y)
		for x := range row {
			row[x] = Level(cover(Point{float64(x) + 0.5, float64(y) + 0.5}))
		}
	}
	return matte
}

// Enlarged returns a matte that was made for the colour planes at the size of the picture.
func (p Plane) Enlarged() Plane {
	linear := kernel{1, func(d float64) float64 { return 1 - d }}
	return p.resampled(axis{2 * p.W, 0, 0.5, linear}, axis{2 * p.H, 0, 0.5, linear})
}

// sized gives a matte at the size of each plane.
func (p Plane) sized() [allPlanes]Plane {
	half := p.halved()
	return [...]Plane{p, half, half, p, half}
}

// Matted returns the frame, kept only so far as a matte says.
func (f Frame) Matted(matte Plane) Frame {
	out := make(Frame, allPlanes)
	for i, keep := range matte.sized() {
		if i >= len(f) {
			out[i] = keep
			continue
		}
		out[i] = NewPlane(keep.W, keep.H)
		for at, value := range f[i].Pix {
			out[i].Pix[at] = times(value, keep.Pix[at])
		}
	}
	return out
}

// Painted returns the frame with a colour laid on as thickly as a matte says. What is transparent stays so.
func (f Frame) Painted(colour RGB, matte Plane) Frame {
	out, mattes := append(newFrame(f.Size(), opaquePlanes), f[opaquePlanes:]...), matte.sized()
	for i, paint := range colour.Coded() {
		for at, value := range f[i].Pix {
			level, thickness := paint, uint32(mattes[i].Pix[at])
			if !f.Opaque() {
				level = times(paint, f[alphaOf[i]].Pix[at])
			}
			out[i].Pix[at] = uint8((uint32(value)*(255-thickness) + uint32(level)*thickness + 127) / 255)
		}
	}
	return out
}

// alike gives two frames the same planes.
func alike(a, b Frame) (Frame, Frame) {
	if a.Opaque() && b.Opaque() {
		return a, b
	}
	return a.withAlpha(), b.withAlpha()
}

// Mix returns a frame that is some of the way from one to another of the same size.
func Mix(from, to Frame, part float64) Frame {
	from, to = alike(from, to)
	out, weight := newFrame(from.Size(), len(from)), int32(part*(1<<weightBits)+0.5)
	for i, plane := range out {
		a, b := from[i].Pix[:len(plane.Pix)], to[i].Pix[:len(plane.Pix)]
		for at := range plane.Pix {
			plane.Pix[at] = uint8(int32(a[at]) + ((int32(b[at])-int32(a[at]))*weight+1<<(weightBits-1))>>weightBits)
		}
	}
	return out
}

// Reveal is Mix with a matte that says how far each pixel has come.
func Reveal(from, to Frame, matte Plane) Frame {
	from, to = alike(from, to)
	out, mattes := newFrame(from.Size(), len(from)), matte.sized()
	for i, plane := range out {
		for at, part := range mattes[i].Pix {
			plane.Pix[at] = uint8((uint32(from[i].Pix[at])*uint32(255-part) + uint32(to[i].Pix[at])*uint32(part) + 127) / 255)
		}
	}
	return out
}

// Paste lays another frame over a part of one that is not shared.
func (f Frame) Paste(over Frame, at image.Point) { f.cover(over, at, 1) }

// cover lays another frame over a part of this one.
func (f Frame) cover(over Frame, at image.Point, opacity float64) {
	if !f.Opaque() {
		over = over.withAlpha()
	}
	const bits = 16
	weight := uint32(opacity*(1<<bits) + 0.5)
	for i, plane := range f {
		step := subsampling[i]
		for y := range over[i].H {
			above := over[i].Row(y)
			below := plane.Row(at.Y/step + y)[at.X/step:][:len(above)]
			switch {
			case over.Opaque() && weight == 1<<bits:
				copy(below, above)
			case over.Opaque():
				for x, value := range above {
					below[x] = uint8((uint32(value)*weight + uint32(below[x])*(1<<bits-weight) + 1<<(bits-1)) >> bits)
				}
			default:
				for x, alpha := range over[alphaOf[i]].Row(y)[:len(above)] {
					if alpha != 0 {
						kept := 1<<bits - uint32(alpha)*weight/255
						below[x] = uint8(min((uint32(above[x])*weight+uint32(below[x])*kept+1<<(bits-1))>>bits, 255))
					}
				}
			}
		}
	}
}

// Blend works out one channel of a layer from what is under it. Nil simply covers.
type Blend func(under, over float32) float32

// blended returns the frame with its colours worked out against what it will cover.
func (f Frame) blended(under Frame, blend Blend) Frame {
	beneath := make([]RGB, 2*f[Y].W)
	return f.recoloured(func(pair int, colours []RGB) {
		under.readPair(pair, beneath)
		for i := range colours {
			solid := float32(1)
			if !under.Opaque() {
				solid = float32(under[A].Pix[pair*len(colours)+i]) / 255
			}
			for c, own := range colours[i] {
				colours[i][c] = own + solid*(blend(beneath[i][c], own)-own)
			}
		}
	})
}
