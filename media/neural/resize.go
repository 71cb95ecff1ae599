package neural

func (r *Runner) maxPool(in Tensor) Tensor {
	out := r.newTensor(in.Width/2, in.Height/2, in.Channels)
	r.band = resized(r.band, in.Width*in.Channels)
	row := r.band
	for y := range out.Height {
		greater(row, in.Row(2*y), in.Row(2*y+1))
		for x := range out.Width {
			greater(out.Pixel(x, y), row[2*x*in.Channels:], row[(2*x+1)*in.Channels:])
		}
	}
	return out
}

// upsample puts pixels at their centres, so each new one is made of the nearest old one and a third as much of the next nearest.
func (r *Runner) upsample(in, residual Tensor) Tensor {
	const near, far = 0.75, 0.25
	out := r.newTensor(2*in.Width, 2*in.Height, in.Channels)
	r.band = resized(r.band, in.Width*in.Channels)
	row := r.band
	nextNearest := func(i, count int) int { return min(max(i/2+2*(i%2)-1, 0), count-1) }
	for y := range out.Height {
		weightedSum(row, in.Row(y/2), in.Row(nextNearest(y, in.Height)), near, far)
		for x := range out.Width {
			weightedSum(out.Pixel(x, y), row[x/2*in.Channels:], row[nextNearest(x, in.Width)*in.Channels:], near, far)
		}
		if residual.Values != nil {
			weightedSum(out.Row(y), out.Row(y), residual.Row(y), 1, 1)
		}
	}
	return out
}
