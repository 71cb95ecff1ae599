package drawing

import (
	"caskfilm/media/display"
	"caskfilm/media/vector"
)

// Mid greys, so that both white and black can be seen on them.
var (
	darkSquare  = display.Colour{R: 0.44, G: 0.44, B: 0.44, A: 1}
	lightSquare = display.Colour{R: 0.53, G: 0.53, B: 0.53, A: 1}
)

// chequerboard covers a screen. Its squares follow the screen's size, so they are alike at whatever size it is drawn.
func chequerboard(screen vector.Rect) *display.Item {
	const squaresAlong = 64
	side := screen.Size().MaxSide() / squaresAlong
	// The even-odd rule leaves a square wherever just one of a row and a column is striped.
	var stripes []*vector.Path
	for i := 0.0; i < squaresAlong; i += 2 {
		row := vector.Rect{Min: vector.Pt(0, i*side), Max: vector.Pt(screen.Max.X, (i+1)*side)}
		column := vector.Rect{Min: vector.Pt(i*side, 0), Max: vector.Pt((i+1)*side, screen.Max.Y)}
		stripes = append(stripes, vector.Rectangle(row, [4]float64{}), vector.Rectangle(column, [4]float64{}))
	}
	return group(
		filled(display.Outline{Box: display.Box{Rect: screen}}, solid(darkSquare)),
		filled(display.Outline{Path: vector.Concat(stripes...), Rule: vector.EvenOdd}, solid(lightSquare)),
	)
}
