package vector

// FillRule says which points are inside a path that crosses itself. The zero value is nonzero.
type FillRule string

const (
	NonZero FillRule = "nonzero"
	EvenOdd FillRule = "evenodd"
)

// Cap is how an open stroke ends. The zero value is butt.
type Cap string

const (
	ButtCap   Cap = "butt"
	RoundCap  Cap = "round"
	SquareCap Cap = "square"
)

// Join is how a stroke turns a corner. The zero value is miter.
type Join string

const (
	MiterJoin Join = "miter"
	RoundJoin Join = "round"
	BevelJoin Join = "bevel"
)

// Stroke is a pen, as in SVG.
type Stroke struct {
	Width float64
	Cap   Cap
	Join  Join
	// MiterLimit is 4 if it is 0.
	MiterLimit float64
	Dashes     []float64
	DashOffset float64
}
