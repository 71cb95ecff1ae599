package svg

import (
	"strings"

	"caskfilm/media/display"
	"caskfilm/media/svg/filters"
	"caskfilm/media/svg/scene"
	"caskfilm/media/svg/syntax"
	"caskfilm/media/vector"
)

// applyMatrix changes the input's paints. It can scale opacity, but not make it of colour.
func (f *filtering) applyMatrix(in filters.Result, m filters.ColourMatrix, inSRGB bool) (_ filters.Result, ok bool) {
	opacity := m[3][3]
	if m[3] != [5]float64{3: opacity} {
		return nil, false
	}
	if opacity > 1 {
		if in, ok = filters.Hardened(in, opacity); !ok {
			return nil, false
		}
	}
	opacity = min(max(opacity, 0), 1)
	isConstant := func(row [5]float64) bool { return row == [5]float64{4: row[4]} }
	if isConstant(m[0]) && isConstant(m[1]) && isConstant(m[2]) {
		return f.tint(in, filters.WithOpacity(m.Colour(scene.Black, inSRGB), float32(opacity))), true
	}
	if shadow := in.AsShadow(); shadow != nil {
		return f.tint(in, filters.WithOpacity(m.Colour(shadow.Colour, inSRGB), float32(opacity))), true
	}
	n := in.Node()
	if [3][5]float64(m[:]) != [3][5]float64(filters.Unchanged[:]) {
		if n, ok = filters.Recoloured(n, func(c display.Colour) display.Colour { return m.Colour(c, inSRGB) }); !ok {
			return nil, false
		}
	}
	return filters.ResultOf(scene.Faded(n, opacity)), true
}

// withFunction applies one of CSS's filter functions.
func (r reader) withFunction(content *scene.Node, name, arguments string, s *style) *scene.Node {
	f := filtering{reader: r, source: content}
	in := filters.ResultOf(content)
	if name == "blur" {
		deviation := s.absolute(arguments)
		return filters.Blur(in, vector.Pt(deviation, deviation)).Node()
	}
	if name == "drop-shadow" {
		n := scene.Group(content)
		n.Shadow = s.parseShadow(arguments)
		return n
	}
	if m, known := functionMatrix(name, arguments); known {
		if out, ok := f.applyMatrix(in, m, true); ok {
			return out.Node()
		}
	}
	r.omit(Undrawn, "filter: %.40s()", name)
	return content
}

func (s *style) parseShadow(arguments string) *display.Shadow {
	shadow := &display.Shadow{Colour: s.colour}
	var lengths []float64
	for _, word := range syntax.SplitList(strings.ReplaceAll(arguments, ")", ") "), " ") {
		if length, ok := s.parseLength(word, 0); ok {
			lengths = append(lengths, length)
		} else if colour, ok := parseColour(word); ok {
			shadow.Colour = colour
		}
	}
	lengths = append(lengths, 0, 0, 0)
	shadow.Offset, shadow.Blur = vector.Pt(lengths[0], lengths[1]), max(lengths[2], 0)
	return shadow
}

func functionMatrix(name, argument string) (filters.ColourMatrix, bool) {
	amount := max(initialStyle.lengthOr(argument, 1, 1), 0)
	line := func(slope, intercept float64) filters.ColourMatrix {
		return filters.ColourMatrix{{0: slope, 4: intercept}, {1: slope, 4: intercept}, {2: slope, 4: intercept}, {3: 1}}
	}
	switch part := min(amount, 1); name {
	case "opacity":
		return filters.ColourMatrix{{0: 1}, {1: 1}, {2: 1}, {3: part}}, true
	case "brightness":
		return line(amount, 0), true
	case "contrast":
		return line(amount, (1-amount)/2), true
	case "invert":
		return line(1-2*part, part), true
	case "grayscale":
		return filters.Saturation(1-part, 0), true
	case "saturate":
		return filters.Saturation(amount, 0), true
	case "hue-rotate":
		degrees, _ := syntax.ParseDegrees(argument)
		return filters.MatrixOf("hueRotate", []float64{degrees}), true
	}
	return filters.Unchanged, false
}
