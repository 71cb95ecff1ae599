package raster

import (
	"image"
	"math"
)

// kernel weighs a sample by its distance, which is under reach.
type kernel struct {
	reach  float64
	weight func(distance float64) float64
}

// cubic is Catmull-Rom, widened to average what is shrunk. It puts a shifted edge exactly where it belongs.
func cubic(step float64) kernel {
	width := max(math.Abs(step), 1)
	return kernel{2 * width, func(d float64) float64 {
		if d /= width; d < 1 {
			return 1 + d*d*(1.5*d-2.5)
		}
		return 2 + d*(d*(2.5-0.5*d)-4)
	}}
}

func gaussian(sigma float64) kernel {
	return kernel{max(3*sigma, 1), func(d float64) float64 { return math.Exp(-d * d / (2 * sigma * sigma)) }}
}

const weightBits = 14

// taps says, for each output sample along one axis, which run of source samples makes it.
type taps struct {
	count   int
	first   []int
	weights []int32
}

// axis is where some output samples come from: the edge of the first lies at start in the source, and each is step wide.
type axis struct {
	samples     int
	start, step float64
	kernel      kernel
}

// taps repeats the source's end samples beyond its ends.
func (a axis) taps(sourceLength int) taps {
	span := int(math.Ceil(2*a.kernel.reach - hair))
	t := taps{count: min(span, sourceLength), first: make([]int, a.samples)}
	t.weights = make([]int32, a.samples*t.count)
	exact := make([]float64, t.count)
	for i := range a.samples {
		centre := a.start + (float64(i)+0.5)*a.step - 0.5
		from := int(math.Floor(centre-a.kernel.reach)) + 1
		t.first[i] = min(max(from, 0), sourceLength-t.count)
		clear(exact)
		var total, running float64
		for at := from; at < from+span; at++ {
			if d := math.Abs(float64(at) - centre); d < a.kernel.reach {
				weight := a.kernel.weight(d)
				exact[min(max(at, 0), sourceLength-1)-t.first[i]] += weight
				total += weight
			}
		}
		var given int32
		for k, weight := range exact { // rounding the running sum keeps the total exact, and so a flat area flat
			running += weight / total * (1 << weightBits)
			t.weights[i*t.count+k] = int32(math.Round(running)) - given
			given += t.weights[i*t.count+k]
		}
	}
	return t
}

func (p Plane) resampled(across, down axis) Plane {
	out, columns, rows := NewPlane(across.samples, down.samples), across.taps(p.W), down.taps(p.H)
	left := min(columns.first[0], columns.first[out.W-1])
	right := max(columns.first[0], columns.first[out.W-1]) + columns.count
	line := make([]int32, p.W)
	for y := range out.H {
		p.mixRows(line[left:right], left, rows.first[y], rows.weights[y*rows.count:][:rows.count])
		mixColumns(out.Row(y), line, columns)
	}
	return out
}

// spareBits of precision are dropped between the two passes, so that the second fits in 32 bits.
const spareBits = 8

func (p Plane) mixRows(line []int32, left, top int, weights []int32) {
	row := func(k int) []uint8 { return p.Row(top + k)[left:][:len(line)] }
	if len(weights) == 4 {
		a, b, c, d, wa, wb, wc, wd := row(0), row(1), row(2), row(3), weights[0], weights[1], weights[2], weights[3]
		for x := range line {
			line[x] = (int32(a[x])*wa + int32(b[x])*wb + int32(c[x])*wc + int32(d[x])*wd) >> spareBits
		}
		return
	}
	clear(line)
	for k, weight := range weights {
		for x, value := range row(k) {
			line[x] += int32(value) * weight
		}
	}
	for x := range line {
		line[x] >>= spareBits
	}
}

func mixColumns(out []uint8, line []int32, t taps) {
	const shift = 2*weightBits - spareBits
	if t.count == 4 {
		for x, first := range t.first[:len(out)] {
			v, w := (*[4]int32)(line[first:]), (*[4]int32)(t.weights[4*x:])
			out[x] = clampLevel((v[0]*w[0] + v[1]*w[1] + v[2]*w[2] + v[3]*w[3] + 1<<(shift-1)) >> shift)
		}
		return
	}
	for x, first := range t.first[:len(out)] {
		sum, values := int32(1<<(shift-1)), line[first:][:t.count]
		for k, weight := range t.weights[x*t.count:][:len(values)] {
			sum += values[k] * weight
		}
		out[x] = clampLevel(sum >> shift)
	}
}

// Stretched returns a frame of a size that shows a part of this one. The part may be inside out, which mirrors it.
func (f Frame) Stretched(part Rect, size image.Point) Frame {
	out, step := make(Frame, len(f)), part.Size().Div(PointOf(size))
	for i, plane := range f {
		n := subsampling[i]
		out[i] = plane.resampled(axis{size.X / n, part.Min.X / float64(n), step.X, cubic(step.X)}, axis{size.Y / n, part.Min.Y / float64(n), step.Y, cubic(step.Y)})
	}
	return out
}

// Blurred is a Gaussian blur. A wide one is worked out small and enlarged, so its cost does not grow with its width.
func (p Plane) Blurred(sigma float64) Plane {
	const finest, sharpest = 2, 0.2
	if sigma < sharpest {
		return p
	}
	step := max(sigma/finest, 1)
	shrink := func(length int) axis { return axis{int(math.Ceil(float64(length) / step)), 0, step, gaussian(sigma)} }
	small := p.resampled(shrink(p.W), shrink(p.H))
	if step == 1 {
		return small
	}
	return small.resampled(axis{p.W, 0, 1 / step, cubic(1)}, axis{p.H, 0, 1 / step, cubic(1)})
}

// Blurred blurs every plane by the same distance in pixels.
func (f Frame) Blurred(sigma float64) Frame {
	out := make(Frame, len(f))
	for i, plane := range f {
		out[i] = plane.Blurred(sigma / float64(subsampling[i]))
	}
	return out
}

// warped returns a frame of a size whose every pixel comes from where a map says. It interpolates, and does not average.
func (f Frame) warped(source Affine, size image.Point) Frame {
	const bits = 16
	fixed := func(v float64) int { return int(math.Round(v * (1 << bits))) }
	out := newFrame(size, len(f))
	for i, plane := range f {
		n := float64(subsampling[i])
		stepX, stepY := fixed(source.XX), fixed(source.YX)
		for y := range out[i].H {
			from := source.Of(Point{0.5, float64(y) + 0.5}.Times(n)).Times(1 / n)
			u, v, row := fixed(from.X-0.5), fixed(from.Y-0.5), out[i].Row(y)
			for x := range row {
				cu, cv := min(max(u+x*stepX, 0), (plane.W-1)<<bits), min(max(v+x*stepY, 0), (plane.H-1)<<bits)
				at, across, down := cv>>bits*plane.W+cu>>bits, cu>>8&255, cv>>8&255
				right, below := min(across, 1), min(down, 1)*plane.W
				upper := int(plane.Pix[at])*(256-across) + int(plane.Pix[at+right])*across
				lower := int(plane.Pix[at+below])*(256-across) + int(plane.Pix[at+below+right])*across
				row[x] = uint8((upper*(256-down) + lower*down + 1<<15) >> 16)
			}
		}
	}
	return out
}
