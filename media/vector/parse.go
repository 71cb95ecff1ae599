package vector

import (
	"fmt"
	"strings"
)

// MaxDataBytes is the longest path data that is read.
const MaxDataBytes = 4 << 20

// Parse reads SVG path data. Blank data is an empty path.
func Parse(data string) (*Path, error) {
	p, err := ParseLenient(data)
	if err != nil {
		return nil, err
	}
	return p, nil
}

// ParseLenient is Parse, but along with an error it returns the segments before it, which an SVG file still shows.
func ParseLenient(data string) (*Path, error) {
	if len(data) > MaxDataBytes {
		return nil, fmt.Errorf("path data is %d bytes long, and the limit is %d", len(data), MaxDataBytes)
	}
	p := parser{scanner: scanner{data: data}}
	err := p.parse()
	return p.path.Path(), err
}

// commandArguments has a letter for each argument of a command: x, y, another number, or a flag.
var commandArguments = map[byte]string{
	'M': "xy", 'L': "xy", 'H': "x", 'V': "y", 'C': "xyxyxy", 'S': "xyxy", 'Q': "xyxy", 'T': "xy", 'A': "nnnffxy", 'Z': "",
}

type parser struct {
	scanner
	path Builder
	// previous is the last command in upper case, and control its last control point, which S and T mirror.
	previous byte
	control  Point
}

func (p *parser) parse() error {
	p.skipSpace()
	if !p.done() && upper(p.peek()) != 'M' {
		return p.expected("M or m to start the path")
	}
	for !p.done() {
		letter := p.peek()
		arguments, ok := commandArguments[upper(letter)]
		if !ok {
			return p.expected("a command (M, L, H, V, C, S, Q, T, A or Z)")
		}
		p.offset++
		p.skipSpace()
		if err := p.parseCommand(letter, arguments); err != nil {
			return err
		}
	}
	return nil
}

// parseCommand draws a segment for each set of arguments that follows a letter.
func (p *parser) parseCommand(letter byte, arguments string) error {
	command := upper(letter)
	for {
		values, err := p.parseArguments(letter, arguments)
		if err != nil {
			return err
		}
		p.draw(command, values)
		p.previous = command
		if command == 'Z' {
			return nil
		}
		if comma := p.skipSeparator(); !comma && !strings.ContainsRune("+-.0123456789", rune(p.peek())) {
			return nil
		}
		if command == 'M' {
			command = 'L'
		}
	}
}

// parseArguments reads one set of arguments, and makes its coordinates absolute.
func (p *parser) parseArguments(letter byte, arguments string) (values [7]float64, err error) {
	relative := letter != upper(letter)
	for i, kind := range arguments {
		if i > 0 {
			p.skipSeparator()
		}
		if kind == 'f' {
			values[i], err = p.flag()
		} else {
			values[i], err = p.number()
		}
		if err != nil {
			return values, fmt.Errorf("%w (argument %d of %d for %c)", err, i+1, len(arguments), letter)
		}
		if relative && kind == 'x' {
			values[i] += p.path.at.X
		}
		if relative && kind == 'y' {
			values[i] += p.path.at.Y
		}
	}
	return values, nil
}

func (p *parser) draw(command byte, v [7]float64) {
	first, second, third := Pt(v[0], v[1]), Pt(v[2], v[3]), Pt(v[4], v[5])
	switch command {
	case 'M':
		p.path.MoveTo(first)
	case 'L':
		p.path.LineTo(first)
	case 'H':
		p.path.LineTo(Pt(v[0], p.path.at.Y))
	case 'V':
		p.path.LineTo(Pt(p.path.at.X, v[0]))
	case 'C':
		p.path.CubicTo(first, second, third)
		p.control = second
	case 'S':
		p.path.CubicTo(p.mirroredControl('C', 'S'), first, second)
		p.control = first
	case 'Q':
		p.path.QuadTo(first, second)
		p.control = first
	case 'T':
		p.control = p.mirroredControl('Q', 'T')
		p.path.QuadTo(p.control, first)
	case 'A':
		p.path.ArcTo(first, v[2], v[3] == 1, v[4] == 1, Pt(v[5], v[6]))
	case 'Z':
		p.path.Close()
	}
}

// mirroredControl continues the last curve smoothly, if one of two commands drew it.
func (p *parser) mirroredControl(full, short byte) Point {
	if p.previous == full || p.previous == short {
		return p.path.at.Times(2).Sub(p.control)
	}
	return p.path.at
}

func upper(letter byte) byte {
	if letter >= 'a' && letter <= 'z' {
		return letter - 'a' + 'A'
	}
	return letter
}
