package raster

import (
	"image"

	"caskfilm/media/raster/kernel"
)

// dimming returns the sum that multiplies a row by a fraction.
func dimming(fraction int16) kernel.Sum { return kernel.Filter([]int16{fraction}) }

// Matted returns the frame, kept only so far as a matte says.
func (f *Frame) Matted(matte Matte) *Frame { return f.Developed().matted(matte) }

func (f *Frame) matted(matte Matte) *Frame {
	out := f.mapped(func(i int, plane Plane) Plane { return plane.times(matte.of(i)) })
	if f.Opaque() {
		out.planes = append(out.planes, matte.full, matte.half)
	}
	return out
}

// Painted returns the frame with a colour laid on as thickly as a matte says. What is transparent stays so.
func (f *Frame) Painted(colour RGB, matte Matte) *Frame {
	f = f.Developed()
	paint := f.Workspace().Solid(f.Size(), colour)
	return f.mapped(func(i int, plane Plane) Plane {
		if i >= opaquePlanes {
			return plane
		}
		coat := paint.planes[i]
		if !f.Opaque() {
			coat = coat.times(f.planes[alphaOf[i]])
		}
		return plane.blank().lerp(plane, coat, matte.of(i))
	})
}

// Mix returns a frame that is some of the way from one to another of the same size.
func Mix(from, to *Frame, part float64) *Frame {
	switch cover(part) {
	case 0:
		return from
	case One:
		return to
	}
	everywhere := from.Workspace().flat(from.Size(), cover(part))
	return Reveal(from, to, Matte{full: everywhere, half: everywhere})
}

// Reveal is Mix with a matte that says how far each pixel has come.
func Reveal(from, to *Frame, matte Matte) *Frame {
	from, to = from.Developed(), to.Developed()
	if from.Opaque() != to.Opaque() {
		from, to = from.withAlpha(), to.withAlpha()
	}
	out := from.mapped(func(i int, plane Plane) Plane { return plane.blank().lerp(plane, to.planes[i], matte.of(i)) })
	out.highlights = from.highlights || to.highlights
	return out
}

// cover lays another frame over a part of this one, which is developed and not shared.
func (f *Frame) cover(over *Frame, at image.Point, opacity float64) {
	f.highlights = f.highlights || over.highlights
	replaces := over.Opaque() && cover(opacity) == One
	over = over.Developed().withAlpha()
	for i, plane := range f.Part(over.Bounds().Add(at)).planes {
		if replaces {
			plane.copyFrom(over.planes[i])
			continue
		}
		for y := range plane.H {
			kernel.Over(plane.Row(y), plane.Row(y), over.planes[i].Row(y), over.planes[alphaOf[i]].Row(y), cover(opacity))
		}
	}
}
