package export

import (
	"image"

	"caskfilm/internal/ffmpeg"
	"caskfilm/internal/mediatime"
)

// Stack is layers over black, from the bottom up. With none, it is a gap.
type Stack struct {
	Layers []Layer `json:"layers,omitempty"`
}

// Layer is a picture stretched over a box in the frame. The box's corners are at even coordinates, as 4:2:0 needs.
type Layer struct {
	Picture Picture         `json:"picture"`
	Box     image.Rectangle `json:"box"`
}

func (s Stack) later(by mediatime.Ticks, sources Catalog) Picture {
	moved := &Stack{}
	for _, layer := range s.Layers {
		moved.Layers = append(moved.Layers, Layer{layer.Picture.node().later(by, sources), layer.Box})
	}
	return Picture{Stack: moved}
}

func (s Stack) footage() (all []Footage) {
	for _, layer := range s.Layers {
		all = append(all, layer.Picture.node().footage()...)
	}
	return all
}

func (Stack) opaque(Catalog) bool { return true }

func (s Stack) render(r *rendering, size image.Point) ffmpeg.Pad {
	var below ffmpeg.Pad
	layers := s.Layers
	if len(layers) > 0 && layers[0].Picture.node().opaque(r.sources) {
		box := layers[0].Box
		below = r.Pipe(layers[0].Picture.node().render(r, box.Size()), ffmpeg.F("pad=%v:%v:%v:%v", size.X, size.Y, box.Min.X, box.Min.Y))
		layers = layers[1:]
	} else {
		below = r.Source(ffmpeg.F("color=black:s=%vx%v:r=%v", size.X, size.Y, r.rate),
			ffmpeg.F("trim=end_frame=%v", r.frames), "format=yuv420p", tagDelivery)
	}
	for _, layer := range layers {
		above := layer.Picture.node().render(r, layer.Box.Size())
		below = r.Join([]ffmpeg.Pad{below, above}, ffmpeg.F("overlay=%v:%v:shortest=1", layer.Box.Min.X, layer.Box.Min.Y))
	}
	return below
}

// contain returns the largest centred box of a shape that fits in a frame.
// A shape within half a percent of the frame's fills it, since a hairline of black looks like a fault.
func contain(shape, frame image.Point) image.Rectangle {
	even := func(num, den int) int { return max(2*((num+den)/(2*den)), 2) }
	size := image.Pt(min(even(frame.Y*shape.X, shape.Y), frame.X), min(even(frame.X*shape.Y, shape.X), frame.Y))
	if spare := frame.Sub(size); spare.X <= max(frame.X/200, 2) && spare.Y <= max(frame.Y/200, 2) {
		size = frame
	}
	corner := frame.Sub(size).Div(4).Mul(2)
	return image.Rectangle{corner, corner.Add(size)}
}
