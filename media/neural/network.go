// Package neural runs a small convolutional network on a picture of any size.
//
// Every product is rounded before it is added, in a fixed order, so all processors give the same bytes.
package neural

import "slices"

// Network is a list of layers. The picture is tensor 0, and each layer makes the next.
type Network struct {
	Layers []Layer
	// Outputs are the numbers of the tensors that are the result.
	Outputs []int
}

// Layer makes a tensor from earlier ones. It has one of Convolution, MaxPool and Upsample.
type Layer struct {
	Input int
	// Residual, unless it is 0, is added to the result. It may have fewer channels than a convolution makes.
	Residual    int
	Convolution *Convolution
	// MaxPool keeps the greatest of each 2x2 pixels, and Upsample doubles the size bilinearly.
	MaxPool, Upsample bool
}

// Tensor is a picture with any number of channels, which lie together in each pixel.
type Tensor struct {
	Width, Height, Channels int
	Values                  []float32
}

// Pixel returns the channels at a place.
func (t Tensor) Pixel(x, y int) []float32 { return t.Row(y)[x*t.Channels:][:t.Channels] }

// Row returns the pixels of one row.
func (t Tensor) Row(y int) []float32 { return t.Values[y*t.Width*t.Channels:][:t.Width*t.Channels] }

// Runner runs a network, and keeps its memory for the next picture. It is for one goroutine.
type Runner struct {
	network *Network
	// lastUse has the last layer that reads each tensor.
	lastUse []int
	tensors []Tensor
	free    [][]float32
	// rows and band are scratch space.
	rows, band []float32
}

// NewRunner prepares to run a network.
func NewRunner(network *Network) *Runner {
	count := len(network.Layers) + 1
	r := &Runner{network: network, lastUse: make([]int, count), tensors: make([]Tensor, count)}
	for i, layer := range network.Layers {
		r.lastUse[layer.Input], r.lastUse[layer.Residual] = i, i
	}
	for _, output := range network.Outputs {
		r.lastUse[output] = count
	}
	return r
}

// Run returns the outputs for a picture, which last until the next run. Its sides must stay whole however often the network halves them.
func (r *Runner) Run(picture Tensor) []Tensor {
	for _, output := range r.network.Outputs {
		r.release(output)
	}
	r.tensors[0] = picture
	for i, layer := range r.network.Layers {
		var residual Tensor
		if layer.Residual != 0 {
			residual = r.tensors[layer.Residual]
		}
		switch in := r.tensors[layer.Input]; {
		case layer.MaxPool:
			r.tensors[i+1] = r.maxPool(in)
		case layer.Upsample:
			r.tensors[i+1] = r.upsample(in, residual)
		default:
			r.tensors[i+1] = r.convolve(layer.Convolution, in, residual)
		}
		for _, read := range [...]int{layer.Input, layer.Residual} {
			if read != 0 && r.lastUse[read] == i {
				r.release(read)
			}
		}
	}
	var outputs []Tensor
	for _, output := range r.network.Outputs {
		outputs = append(outputs, r.tensors[output])
	}
	return outputs
}

// newTensor returns a tensor with any values. It has room after them for the rest of a block of pixels.
func (r *Runner) newTensor(width, height, channels int) Tensor {
	var values []float32
	if last := len(r.free) - 1; last >= 0 {
		values, r.free = r.free[last], r.free[:last]
	}
	return Tensor{Width: width, Height: height, Channels: channels, Values: resized(values, wholeBlocks(width*height+Block)*channels)}
}

func (r *Runner) release(tensor int) {
	if values := r.tensors[tensor].Values; values != nil {
		r.free = append(r.free, values)
	}
	r.tensors[tensor] = Tensor{}
}

func resized(values []float32, length int) []float32 { return slices.Grow(values[:0], length)[:length] }
