package neural

import "math"

// Convolution makes each channel from a square of pixels. As in TensorFlow's SAME padding, there are zeros around the picture,
// and the odd one is at the right and the bottom. Channels are made in whole blocks.
type Convolution struct {
	Size, Stride int
	// Depthwise, if there is one, first reduces a 3x3 square to one pixel, each channel by itself.
	Depthwise Filters
	Filters   Filters
	// Rectify turns negative results to 0.
	Rectify bool
}

// Filters has, for each block of channels that is made, their biases and then their weights for each value that is read.
type Filters [][]float32

// NewFilters arranges weights, which it asks for by the channel made and the value read. Channels that fill a block up are 0.
func NewFilters(biases []float32, depth int, weight func(channel, value int) float32) Filters {
	filters := make(Filters, wholeBlocks(len(biases))/Block)
	for i := range filters {
		filters[i] = make([]float32, (1+depth)*Block)
	}
	for channel, bias := range biases {
		block, lane := filters[channel/Block], channel%Block
		block[lane] = bias
		for value := range depth {
			block[(1+value)*Block+lane] = weight(channel, value)
		}
	}
	return filters
}

// bandValues is about how many values are read at a time, so that they stay in the first cache while each block is made of them.
const bandValues = 4096

var noResidual [Block]float32

func (r *Runner) convolve(c *Convolution, in, residual Tensor) Tensor {
	out := r.newTensor(in.Width/c.Stride, in.Height/c.Stride, len(c.Filters)*Block)
	depth := c.Size * c.Size * in.Channels
	if c.Depthwise != nil {
		depth = in.Channels
	}
	floor := float32(math.Inf(-1))
	if c.Rectify {
		floor = 0
	}
	// A narrow picture's band has enough rows that few of its pixels only fill a block up.
	bandHeight := max(bandValues/(out.Width*depth), (4*Block+out.Width-1)/out.Width)
	window := r.newWindow(in, c.Size, c.Stride)
	for top := 0; top < out.Height; top += bandHeight {
		height := min(bandHeight, out.Height-top)
		first, pixels := top*out.Width, wholeBlocks(height*out.Width)
		var band []float32
		if c.Size == 1 {
			band = in.Values[first*depth:]
		} else {
			r.band = resized(r.band, pixels*depth)
			band = r.band
			for y := range height {
				c.gather(band[y*out.Width*depth:][:out.Width*depth], window.rowsFor(top+y), in.Channels)
			}
		}
		for i, filter := range c.Filters {
			added := strided{values: noResidual[:]}
			if i*Block < residual.Channels {
				added = strided{values: residual.Values[first*residual.Channels+i*Block:], stride: residual.Channels}
			}
			made := strided{values: out.Values[first*out.Channels+i*Block:], stride: out.Channels}
			pointwise(made, strided{values: band, stride: depth}, added, filter, pixels, floor)
		}
	}
	return out
}

// gather puts together what each pixel of a row is made from: its square, or what the depthwise filters make of that.
func (c *Convolution) gather(out []float32, rows [][]float32, channels int) {
	step := c.Stride * channels
	if c.Depthwise != nil {
		for i, filter := range c.Depthwise {
			at := i * Block
			depthwise(out[at:], rows[0][at:], rows[1][at:], rows[2][at:], filter, len(out)/channels, channels, step)
		}
		return
	}
	for at := 0; len(out) > 0; at += step {
		for _, row := range rows {
			out = out[copy(out, row[at:at+c.Size*channels]):]
		}
	}
}

// window slides down a tensor, and holds its rows with zeros around them.
type window struct {
	in             Tensor
	stride, margin int
	rows           [][]float32
	// next is the row of the tensor that comes in next.
	next int
}

func (r *Runner) newWindow(in Tensor, size, stride int) window {
	margin := (size - stride) / 2
	w := window{in: in, stride: stride, margin: margin, next: -margin}
	length := (in.Width + size) * in.Channels
	r.rows = resized(r.rows, size*length)
	clear(r.rows)
	for i := range size {
		w.rows = append(w.rows, r.rows[i*length:][:length])
	}
	return w
}

// rowsFor returns the rows that a row of the result is made from.
func (w *window) rowsFor(y int) [][]float32 {
	for ; w.next < y*w.stride-w.margin+len(w.rows); w.next++ {
		row := w.rows[0]
		copy(w.rows, w.rows[1:])
		w.rows[len(w.rows)-1] = row
		if w.next < 0 || w.next >= w.in.Height {
			clear(row)
		} else {
			copy(row[w.margin*w.in.Channels:], w.in.Row(w.next))
		}
	}
	return w.rows
}
