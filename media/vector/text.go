package vector

import (
	"math"
	"strconv"
)

// String returns SVG path data, which Parse reads as the very same path.
func (p *Path) String() string {
	var text []byte
	for s := range p.Segments() {
		switch s.Verb {
		case MoveTo:
			text = appendCommand(text, 'M', s.To)
		case LineTo:
			text = appendCommand(text, 'L', s.To)
		case CubicTo:
			text = appendCommand(text, 'C', s.Control1, s.Control2, s.To)
		case Close:
			text = appendCommand(text, 'Z')
		}
	}
	return string(text)
}

// Rounded returns the path with its points at some number of decimal places.
func (p *Path) Rounded(places int) *Path {
	if p.Empty() {
		return p
	}
	scale, rounded := math.Pow10(places), &Path{verbs: p.verbs, points: make([]Point, len(p.points))}
	for i, point := range p.points {
		rounded.points[i] = Pt(math.Floor(point.X*scale+0.5)/scale, math.Floor(point.Y*scale+0.5)/scale)
	}
	return rounded
}

// MarshalText writes SVG path data.
func (p *Path) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText reads SVG path data into a path that is not shared yet.
func (p *Path) UnmarshalText(text []byte) error {
	parsed, err := Parse(string(text))
	if err != nil {
		return err
	}
	*p = Path{verbs: parsed.verbs, points: parsed.points}
	return nil
}

func appendCommand(text []byte, letter byte, points ...Point) []byte {
	text = append(text, letter)
	for i, point := range points {
		if i > 0 {
			text = append(text, ' ')
		}
		text = append(appendNumber(text, point.X), ' ')
		text = appendNumber(text, point.Y)
	}
	return text
}

func appendNumber(text []byte, v float64) []byte {
	if size := math.Abs(v); size >= 1e-6 && size < 1e15 {
		return strconv.AppendFloat(text, v, 'f', -1, 64)
	}
	return strconv.AppendFloat(text, v, 'g', -1, 64)
}
