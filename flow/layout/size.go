package layout

import "caskfilm/media/vector"

// Size is what a node asks for along one axis.
type Size struct {
	Unit  Unit
	Value float64
	// Plus is pixels added to a Fraction.
	Plus float64
	// Min wins over Max, and a Max of 0 is none.
	Min, Max float64
}

// Unit is the way in which a Size is given.
type Unit uint8

const (
	// Hug is the size of the content.
	Hug Unit = iota
	// Pixels never shrink, where CSS's would.
	Pixels
	// Fraction is of the inside of the parent, or of a grid's cell.
	Fraction
	// Fill is an equal share of the room that is left.
	Fill
)

// Relative reports whether the size follows the parent's.
func (s Size) Relative() bool { return s.Unit == Fraction || s.Unit == Fill }

func (s Size) clamp(length float64) float64 {
	if s.Max > 0 {
		length = min(length, s.Max)
	}
	return max(length, s.Min, 0)
}

// of resolves the size in some room. One that hugs is stretched over it.
func (s Size) of(room float64) float64 {
	switch s.Unit {
	case Pixels:
		return s.clamp(s.Value)
	case Fraction:
		return s.clamp(s.Value*room + s.Plus)
	}
	return s.clamp(room)
}

// slack is a length that only rounding makes.
const slack = 1e-6

type axis int

const (
	across axis = iota
	down
)

func (a axis) other() axis { return 1 - a }

func (a axis) of(p vector.Point) float64 {
	if a == across {
		return p.X
	}
	return p.Y
}

func (n *Node) asked(a axis) Size {
	if a == across {
		return n.Width
	}
	return n.Height
}

func (e Edges) plus(f Edges) Edges {
	return Edges{Top: e.Top + f.Top, Right: e.Right + f.Right, Bottom: e.Bottom + f.Bottom, Left: e.Left + f.Left}
}

func (e Edges) before(a axis) float64 { return a.of(vector.Point{X: e.Left, Y: e.Top}) }

func (e Edges) total(a axis) float64 {
	return a.of(vector.Point{X: e.Left + e.Right, Y: e.Top + e.Bottom})
}

// Inside returns what they leave of a rectangle.
func (e Edges) Inside(r vector.Rect) vector.Rect {
	return vector.Rect{Min: r.Min.Add(vector.Point{X: e.Left, Y: e.Top}), Max: r.Max.Sub(vector.Point{X: e.Right, Y: e.Bottom})}
}

// gaps is the room between so many things.
func gaps(count int, gap float64) float64 { return float64(max(count-1, 0)) * gap }

// side returns the picture's length along an axis, given the other.
func (p *Picture) side(a axis, other float64) float64 {
	if a.other().of(p.Size) <= 0 {
		return a.of(p.Size)
	}
	return other * a.of(p.Size) / a.other().of(p.Size)
}
