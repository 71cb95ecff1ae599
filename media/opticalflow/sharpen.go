package opticalflow

import "caskfilm/media/raster/kernel"

// Drawing a frame from between its pixels blurs it by a known amount. Left in, that would make sharpness pulse with each real frame.

// drawnRow is a row with its end samples repeated, and how much each long run of it has been blurred along each axis.
type drawnRow struct {
	samples []int16
	blurs   []vector
}

func newDrawnRow(width int) drawnRow {
	return drawnRow{samples: make([]int16, width+2), blurs: make([]vector, (width+longRun-1)/longRun)}
}

// blurOf returns what part of the whole of a sample's second derivatives interpolation adds to it.
func (r *rowRenderer) blurOf(c cell) vector {
	along := func(move, part int32) int32 {
		fraction := int32(int64(move)*int64(part)*int64(r.perCell)/(2*pixel)) & (whole - 1)
		return fraction * (whole - fraction) / (2 * whole)
	}
	first := vector{along(c.move.x, r.part), along(c.move.y, r.part)}
	second := vector{along(c.move.x, whole-r.part), along(c.move.y, whole-r.part)}
	return first.after(whole - c.share).plus(second.after(c.share))
}

// sharpen takes the blur back out.
func (row drawnRow) sharpen(out []int16, above, below drawnRow) {
	for i, blur := range row.blurs {
		x := i * longRun
		run := out[x:min(x+longRun, len(out))]
		left, middle, right := row.samples[x:][:len(run)], row.samples[x+1:][:len(run)], row.samples[x+2:][:len(run)]
		if blur == (vector{}) {
			copy(run, middle)
			continue
		}
		upper, lower := above.samples[x+1:][:len(run)], below.samples[x+1:][:len(run)]
		for j := range run {
			sample := int32(middle[j])
			excess := blur.x*(int32(left[j])+int32(right[j])-2*sample) + blur.y*(int32(upper[j])+int32(lower[j])-2*sample)
			run[j] = int16(min(max(sample-excess>>wholeBits, 0), kernel.One))
		}
	}
}
