package main

import (
	"fmt"

	"caskfilm/media/neural"
)

// convert joins BlazeFace's operators into layers. It relies on their order there: a depthwise convolution is read only by
// a pointwise one, and nothing else reads what is then added to or rectified.
func convert(operators []operator) (*neural.Network, error) {
	network := &neural.Network{}
	// made has the number that each tensor has in the network. The picture is 0.
	made := map[*tensor]int{}
	depthwise := map[*tensor]operator{}
	appendLayer := func(op operator, layer neural.Layer) {
		network.Layers = append(network.Layers, layer)
		made[op.output] = len(network.Layers)
	}
	for _, op := range operators {
		input := made[op.inputs[0]]
		switch op.code {
		case dequantize:
			op.output.data = op.inputs[0].data
		case depthwiseConv:
			depthwise[op.output] = op
		case conv2D:
			convolution := &neural.Convolution{Size: op.inputs[1].shape[1], Stride: op.stride, Filters: filters(op)}
			if first, found := depthwise[op.inputs[0]]; found {
				input = made[first.inputs[0]]
				convolution.Size, convolution.Stride = first.inputs[1].shape[1], first.stride
				convolution.Depthwise = depthwiseFilters(first)
			}
			appendLayer(op, neural.Layer{Input: input, Convolution: convolution})
		case maxPool2D:
			appendLayer(op, neural.Layer{Input: input, MaxPool: true})
		case resizeBilinear:
			appendLayer(op, neural.Layer{Input: input, Upsample: true})
		case add:
			other := made[op.inputs[1]]
			made[op.output] = max(input, other)
			network.Layers[max(input, other)-1].Residual = min(input, other)
		case relu:
			made[op.output] = input
			network.Layers[input-1].Convolution.Rectify = true
		case pad: // which adds channels of zeros to a residual
			made[op.output] = input
		case reshape: // which only flattens a result
			network.Outputs = append(network.Outputs, input)
		case concatenation: // which only joins flattened results
		default:
			return nil, fmt.Errorf("operator %d is not one that BlazeFace has", op.code)
		}
	}
	return network, nil
}

// filters reads weights that are stored by the channel made, row, column and channel read.
func filters(op operator) neural.Filters {
	weights := op.inputs[1]
	depth := weights.shape[1] * weights.shape[2] * weights.shape[3]
	return neural.NewFilters(biases(op), depth, func(channel, value int) float32 { return weights.weight(channel*depth + value) })
}

// depthwiseFilters reads weights that are stored by row, column and channel.
func depthwiseFilters(op operator) neural.Filters {
	weights := op.inputs[1]
	taps, channels := weights.shape[1]*weights.shape[2], weights.shape[3]
	return neural.NewFilters(biases(op), taps, func(channel, tap int) float32 { return weights.weight(tap*channels + channel) })
}

func biases(op operator) []float32 {
	values := make([]float32, op.inputs[2].shape[0])
	for i := range values {
		values[i] = op.inputs[2].weight(i)
	}
	return values
}
