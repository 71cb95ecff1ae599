package filters

import (
	"math"
	"strings"

	"caskfilm/media/colourspace"
	"caskfilm/media/display"
	"caskfilm/media/svg/dom"
	"caskfilm/media/svg/syntax"
)

// ColourMatrix has a row for red, green, blue and alpha. Each weighs those four, and adds its last number.
type ColourMatrix [4][5]float64

// Unchanged leaves every colour as it is.
var Unchanged = ColourMatrix{{0: 1}, {1: 1}, {2: 1}, {3: 1}}

// luminance is as the Filter Effects specification rounds it, and hueTurn is what the sine of a hue's rotation weighs there.
var (
	luminance = [3]float64{0.213, 0.715, 0.072}
	hueTurn   = [3][3]float64{{-0.213, -0.715, 0.928}, {0.143, 0.140, -0.283}, {-0.787, 0.715, 0.072}}
)

// MatrixOf returns the matrix of an <feColorMatrix>'s type and values.
func MatrixOf(kind string, values []float64) ColourMatrix {
	m := Unchanged
	switch {
	case kind == "luminanceToAlpha":
		return ColourMatrix{3: {luminance[0], luminance[1], luminance[2]}}
	case kind == "saturate" && len(values) == 1:
		return Saturation(values[0], 0)
	case kind == "hueRotate" && len(values) == 1:
		sin, cos := math.Sincos(values[0] * math.Pi / 180)
		return Saturation(cos, sin)
	case len(values) == 20:
		for row := range m {
			m[row] = [5]float64(values[5*row:])
		}
	}
	return m
}

// Saturation keeps a part of each colour's saturation, and turns a part of it a quarter round the hues.
func Saturation(kept, turned float64) ColourMatrix {
	m := Unchanged
	for row := range 3 {
		for column := range 3 {
			m[row][column] = luminance[column] + kept*(m[row][column]-luminance[column]) + turned*hueTurn[row][column]
		}
	}
	return m
}

// TransferMatrix returns an <feComponentTransfer> whose functions are all straight lines.
func TransferMatrix(e *dom.Element) (m ColourMatrix, isLinear bool) {
	m = Unchanged
	for _, function := range e.Children {
		channel, isFunction := strings.CutPrefix(function.Name, "feFunc")
		row := strings.Index("RGBA", channel)
		if !isFunction || len(channel) != 1 || row < 0 {
			continue
		}
		switch kind, table := function.Attributes["type"], syntax.ParseNumbers(function.Attributes["tableValues"]); {
		case kind == "linear":
			m[row][row], m[row][4] = syntax.NumberOr(function.Attributes["slope"], 1), syntax.NumberOr(function.Attributes["intercept"], 0)
		case kind == "table" && len(table) == 2:
			m[row][row], m[row][4] = table[1]-table[0], table[0]
		case kind != "identity" && kind != "":
			return m, false
		}
	}
	return m, true
}

// Colour works on light unless it is told to work on sRGB's own numbers. It keeps the opacity.
func (m ColourMatrix) Colour(c display.Colour, inSRGB bool) display.Colour {
	in := [3]float64{float64(c.R), float64(c.G), float64(c.B)}
	for i := 0; i < len(in) && !inSRGB; i++ {
		in[i] = colourspace.FromSRGB(in[i])
	}
	level := func(row [5]float64) float32 {
		out := min(max(row[0]*in[0]+row[1]*in[1]+row[2]*in[2]+row[3]*float64(c.A)+row[4], 0), 1)
		if !inSRGB {
			out = colourspace.ToSRGB(out)
		}
		return float32(out)
	}
	return display.Colour{R: level(m[0]), G: level(m[1]), B: level(m[2]), A: c.A}
}
