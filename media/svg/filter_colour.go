package svg

import (
	"math"
	"strings"

	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// colourMatrix has a row for red, green, blue and alpha. Each weighs those four, and adds its last number.
type colourMatrix [4][5]float64

var unchanged = colourMatrix{{0: 1}, {1: 1}, {2: 1}, {3: 1}}

// luminance is as the Filter Effects specification rounds it, and hueTurn is what the sine of a hue's rotation weighs there.
var (
	luminance = [3]float64{0.213, 0.715, 0.072}
	hueTurn   = [3][3]float64{{-0.213, -0.715, 0.928}, {0.143, 0.140, -0.283}, {-0.787, 0.715, 0.072}}
)

func matrixOf(kind string, values []float64) colourMatrix {
	m := unchanged
	switch {
	case kind == "luminanceToAlpha":
		return colourMatrix{3: {luminance[0], luminance[1], luminance[2]}}
	case kind == "saturate" && len(values) == 1:
		return saturation(values[0], 0)
	case kind == "hueRotate" && len(values) == 1:
		sin, cos := math.Sincos(values[0] * math.Pi / 180)
		return saturation(cos, sin)
	case len(values) == 20:
		for row := range m {
			m[row] = [5]float64(values[5*row:])
		}
	}
	return m
}

func saturation(kept, turned float64) colourMatrix {
	m := unchanged
	for row := range 3 {
		for column := range 3 {
			m[row][column] = luminance[column] + kept*(m[row][column]-luminance[column]) + turned*hueTurn[row][column]
		}
	}
	return m
}

// transferMatrix returns an <feComponentTransfer> whose functions are all straight lines.
func transferMatrix(e *element) (m colourMatrix, isLinear bool) {
	m = unchanged
	for _, function := range e.children {
		channel, isFunction := strings.CutPrefix(function.name, "feFunc")
		row := strings.Index("RGBA", channel)
		if !isFunction || len(channel) != 1 || row < 0 {
			continue
		}
		switch kind, table := function.attributes["type"], parseNumbers(function.attributes["tableValues"]); {
		case kind == "linear":
			m[row][row], m[row][4] = numberOr(function.attributes["slope"], 1), numberOr(function.attributes["intercept"], 0)
		case kind == "table" && len(table) == 2:
			m[row][row], m[row][4] = table[1]-table[0], table[0]
		case kind != "identity" && kind != "":
			return m, false
		}
	}
	return m, true
}

// colour works on light unless it is told to work on sRGB's own numbers. It keeps the opacity.
func (m colourMatrix) colour(c display.Colour, inSRGB bool) display.Colour {
	in := [3]float64{float64(c.R), float64(c.G), float64(c.B)}
	for i := 0; i < len(in) && !inSRGB; i++ {
		in[i] = raster.FromSRGB(in[i])
	}
	level := func(row [5]float64) float32 {
		out := min(max(row[0]*in[0]+row[1]*in[1]+row[2]*in[2]+row[3]*float64(c.A)+row[4], 0), 1)
		if !inSRGB {
			out = raster.ToSRGB(out)
		}
		return float32(out)
	}
	return display.Colour{R: level(m[0]), G: level(m[1]), B: level(m[2]), A: c.A}
}

// applyMatrix changes the input's paints. It can scale opacity, but not make it of colour.
func (f *filtering) applyMatrix(in result, m colourMatrix, inSRGB bool) (_ result, ok bool) {
	opacity := m[3][3]
	if m[3] != [5]float64{3: opacity} {
		return nil, false
	}
	if opacity > 1 {
		if in, ok = hardened(in, opacity); !ok {
			return nil, false
		}
	}
	opacity = min(max(opacity, 0), 1)
	isConstant := func(row [5]float64) bool { return row == [5]float64{4: row[4]} }
	if isConstant(m[0]) && isConstant(m[1]) && isConstant(m[2]) {
		return f.tint(in, withOpacity(m.colour(black, inSRGB), float32(opacity))), true
	}
	if shadow := in.asShadow(); shadow != nil {
		return f.tint(in, withOpacity(m.colour(shadow.Colour, inSRGB), float32(opacity))), true
	}
	n := in.node()
	if [3][5]float64(m[:]) != [3][5]float64(unchanged[:]) {
		if n, ok = recoloured(n, func(c display.Colour) display.Colour { return m.colour(c, inSRGB) }); !ok {
			return nil, false
		}
	}
	return resultOf(faded(n, opacity)), true
}

// hardened multiplies the opacity of shapes, as Figma does to cast their shadows. It cannot do that to a blur.
func hardened(in result, factor float64) (_ result, ok bool) {
	if in.node().IsOpaque() {
		return in, true
	}
	n, ok := recoloured(in.node(), func(c display.Colour) display.Colour { return withOpacity(c, min(c.A*float32(factor), 1)) })
	if !ok {
		return in, true // an image is taken to be opaque where it shows
	}
	isSharp := true
	n, _ = rewritten(n, func(n *Node) {
		n.Opacity = min(n.Opacity*factor, 1)
		isSharp = isSharp && n.Blur == 0
	})
	return resultOf(n), isSharp
}

// withFunction applies one of CSS's filter functions.
func (r reader) withFunction(content *Node, name, arguments string, s *style) *Node {
	f := filtering{reader: r, source: content}
	in := resultOf(content)
	if name == "blur" {
		deviation := s.absolute(arguments)
		return blur(in, vector.Pt(deviation, deviation)).node()
	}
	if name == "drop-shadow" {
		n := group(content)
		n.Shadow = s.parseShadow(arguments)
		return n
	}
	if m, known := functionMatrix(name, arguments); known {
		if out, ok := f.applyMatrix(in, m, true); ok {
			return out.node()
		}
	}
	r.omit(Undrawn, "filter: %.40s()", name)
	return content
}

func (s *style) parseShadow(arguments string) *display.Shadow {
	shadow := &display.Shadow{Colour: s.colour}
	var lengths []float64
	for _, word := range splitList(strings.ReplaceAll(arguments, ")", ") "), " ") {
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

func functionMatrix(name, argument string) (colourMatrix, bool) {
	amount := max(initialStyle.lengthOr(argument, 1, 1), 0)
	line := func(slope, intercept float64) colourMatrix {
		return colourMatrix{{0: slope, 4: intercept}, {1: slope, 4: intercept}, {2: slope, 4: intercept}, {3: 1}}
	}
	switch part := min(amount, 1); name {
	case "opacity":
		return colourMatrix{{0: 1}, {1: 1}, {2: 1}, {3: part}}, true
	case "brightness":
		return line(amount, 0), true
	case "contrast":
		return line(amount, (1-amount)/2), true
	case "invert":
		return line(1-2*part, part), true
	case "grayscale":
		return saturation(1-part, 0), true
	case "saturate":
		return saturation(amount, 0), true
	case "hue-rotate":
		degrees, _ := parseDegrees(argument)
		return matrixOf("hueRotate", []float64{degrees}), true
	}
	return unchanged, false
}
