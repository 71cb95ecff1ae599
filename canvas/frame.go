package canvas

import "image"

// Frame is a rectangle of the canvas, from its top left. Y grows downwards.
type Frame struct {
	X      int `json:"x" min:"-100000000" max:"100000000"`
	Y      int `json:"y" min:"-100000000" max:"100000000"`
	Width  int `json:"width" min:"1" max:"200000000"`
	Height int `json:"height" min:"1" max:"200000000"`
}

// Gap is the space that is left between things.
const Gap = 40

// A card's sides lie between these.
const MinSide, MaxSide = 80, 2000

// CardSize has room for a heading, a 16:9 picture and three lines of text.
var CardSize = image.Pt(320, 290)

// FrameOf returns the frame that is a rectangle.
func FrameOf(r image.Rectangle) Frame {
	return Frame{X: r.Min.X, Y: r.Min.Y, Width: r.Dx(), Height: r.Dy()}
}

func frameAt(corner, size image.Point) Frame {
	return Frame{X: corner.X, Y: corner.Y, Width: size.X, Height: size.Y}
}

// Corner is the top left.
func (f Frame) Corner() image.Point { return image.Pt(f.X, f.Y) }

// Size is the width and the height.
func (f Frame) Size() image.Point { return image.Pt(f.Width, f.Height) }

// Rect is the frame as a rectangle.
func (f Frame) Rect() image.Rectangle { return image.Rect(f.X, f.Y, f.X+f.Width, f.Y+f.Height) }

func (f Frame) inBounds() bool { return max(f.X, -f.X, f.Y, -f.Y) <= MaxCoordinate }

// Bounds is the least rectangle that holds some cards.
func Bounds(cards []Card) (bounds image.Rectangle) {
	for _, card := range cards {
		bounds = bounds.Union(card.Rect())
	}
	return bounds
}
