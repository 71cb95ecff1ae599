package opticalflow

import "caskfilm/media/raster"

// IsJump reports whether the middle two of four frames in a row have a jump cut between them.
// By themselves they would pass for motion, but no motion comes and goes within one frame.
func IsJump(frames [4]*raster.Frame) bool {
	const leastChange, timesMotion = 3 * level / 2, 5
	times := halvingsTo(frames[0].Luma(), cutSide)
	var small [4]*picture
	for i, frame := range frames {
		small[i] = shrunk(frame.Luma(), times)
	}
	across := small[1].difference(small[2])
	around := max(small[0].difference(small[1]), small[2].difference(small[3]))
	return across >= leastChange*small[0].width*small[0].height && across > timesMotion*around
}

// difference is the sum of those between the samples of two pictures of one size.
func (p *picture) difference(other *picture) (sum int) {
	for y := range p.height {
		for x, sample := range other.row(y) {
			sum += int(abs(int32(sample - p.row(y)[x])))
		}
	}
	return sum
}
