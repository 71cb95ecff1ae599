package raster

import (
	"image"

	"caskfilm/media/colourspace"
	"caskfilm/media/raster/kernel"
)

// multiplier returns the sum that multiplies a row by a fraction.
func multiplier(fraction int16) kernel.Sum { return kernel.Filter([]int16{fraction}) }

// Matted returns the frame, kept only so far as a matte says.
func (f *Frame) Matted(matte Matte) *Frame { return f.Resolved().matted(matte) }

func (f *Frame) matted(matte Matte) *Frame {
	out := f.mapped(func(i int, plane Plane) Plane { return plane.times(matte.of(i)) })
	if f.Opaque() {
		out.planes = append(out.planes, matte.full, matte.half)
	}
	return out
}

// Tinted returns the frame with a colour laid on as thickly as a matte says. What is transparent stays so.
func (f *Frame) Tinted(colour colourspace.RGB, matte Matte) *Frame {
	f = f.Resolved()
	paint := f.Workspace().Solid(f.Size(), colour)
	return f.mapped(func(i int, plane Plane) Plane {
		if i >= opaquePlanes {
			return plane
		}
		coat := paint.planes[i]
		if !f.Opaque() {
			coat = coat.times(f.planes[alphaOf[i]])
		}
		return plane.lerp(coat, matte.of(i))
	})
}

// Mix returns a frame that is some of the way from one to another of the same size.
func Mix(from, to *Frame, part float64) *Frame {
	switch coverage(part) {
	case 0:
		return from
	case One:
		return to
	}
	everywhere := from.Workspace().flat(from.Size(), coverage(part))
	return MixByMatte(from, to, Matte{full: everywhere, half: everywhere})
}

// MixByMatte is Mix with a matte that says how far each pixel has come.
func MixByMatte(from, to *Frame, matte Matte) *Frame {
	from, to = from.Resolved(), to.Resolved()
	if from.Opaque() != to.Opaque() {
		from, to = from.withAlpha(), to.withAlpha()
	}
	out := from.mapped(func(i int, plane Plane) Plane { return plane.lerp(to.planes[i], matte.of(i)) })
	out.highlights = from.highlights || to.highlights
	return out
}

// compositeOver overwrites a part of a frame that is not shared with one frame laid over another, which may be itself.
func (f *Frame) compositeOver(under, over *Frame, at image.Point, opacity float64) {
	f.highlights = under.highlights || over.highlights
	replaces, area := over.Opaque() && coverage(opacity) == One, over.Bounds().Add(at)
	under, over = under.SubFrame(area), over.Resolved().withAlpha()
	for i, plane := range f.SubFrame(area).planes {
		if replaces {
			plane.copyFrom(over.planes[i])
			continue
		}
		for y := range plane.H {
			kernel.Over(plane.Row(y), under.planes[i].Row(y), over.planes[i].Row(y), over.planes[alphaOf[i]].Row(y), coverage(opacity))
		}
	}
}

// cloneExcept returns a copy that may be changed, in which one area is left undefined.
func (f *Frame) cloneExcept(area image.Rectangle) *Frame {
	return f.mapped(func(i int, plane Plane) Plane {
		out, hole := plane.blank(), sampled(area, i)
		for y := range out.H {
			if y < hole.Min.Y || y >= hole.Max.Y {
				copy(out.Row(y), plane.Row(y))
				continue
			}
			copy(out.Row(y), plane.Row(y)[:hole.Min.X])
			copy(out.Row(y)[hole.Max.X:], plane.Row(y)[hole.Max.X:])
		}
		return out
	})
}
