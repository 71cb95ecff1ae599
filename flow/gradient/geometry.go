package gradient

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"caskfilm/media/css"
	"caskfilm/media/display"
	"caskfilm/media/vector"
)

// directions are in degrees, with a corner's words in alphabetical order.
var directions = map[string]float64{
	"top": 0, "right": 90, "bottom": 180, "left": 270, "right top": 45, "bottom right": 135, "bottom left": 225, "left top": 315,
}

// sides are in parts of the box.
var sides = map[string]float64{"left": 0, "top": 0, "right": 1, "bottom": 1}

// readGeometry reads what comes before a gradient's colours.
func (g *Gradient) readGeometry(words []string) (ok bool) {
	if at := slices.Index(words, "focus"); at >= 0 && g.Kind == display.Radial {
		if !g.readFocus(words[at+1:]) {
			return false
		}
		words = words[:at]
	}
	if at := slices.Index(words, "at"); at >= 0 && g.Kind != display.Linear {
		if !g.readCentre(words[at+1:]) {
			return false
		}
		words = words[:at]
	}
	switch {
	case len(words) == 0:
		return true
	case g.Kind == display.Radial && len(words) > 1 && words[0] == "from":
		g.Angle, ok = css.ParseAngle(words[1])
		return ok && g.readRadii(words[2:])
	case g.Kind == display.Radial:
		return g.readRadii(words)
	case g.Kind == display.Conic && len(words) == 2 && words[0] == "from":
		g.Angle, ok = css.ParseAngle(words[1])
	case g.Kind == display.Linear && words[0] == "to":
		g.Angle, ok = directions[strings.Join(slices.Sorted(slices.Values(words[1:])), " ")]
		g.ToCorner = len(words) == 3
	case g.Kind == display.Linear && len(words) == 1:
		g.Angle, ok = css.ParseAngle(words[0])
	}
	return ok
}

func (g *Gradient) readCentre(words []string) bool {
	for i, word := range words {
		switch word {
		case "left", "right":
			g.Centre[0] = Distance{Fraction: sides[word]}
		case "top", "bottom":
			g.Centre[1] = Distance{Fraction: sides[word]}
		case "center", "centre":
		default:
			distance, ok := parseDistance(word)
			if !ok || i > 1 {
				return false
			}
			g.Centre[i] = distance
		}
	}
	return len(words) == 1 || len(words) == 2
}

func (g *Gradient) readFocus(words []string) bool {
	if len(words) != 2 {
		return false
	}
	x, xIsSound := parseDistance(words[0])
	y, yIsSound := parseDistance(words[1])
	g.Focus = vector.Pt(x.Fraction, y.Fraction)
	return xIsSound && yIsSound && x.Pixels == 0 && y.Pixels == 0
}

func (g *Gradient) readRadii(words []string) bool {
	given := 0
	for _, word := range words {
		radius, isRadius := parseDistance(word)
		switch {
		case word == "circle":
			g.Circle = true
		case word == "ellipse":
		case slices.Contains(extents, word):
			g.Extent = word
		case isRadius && given < 2:
			g.Radii[given] = radius
			g.Extent = ""
			given++
		default:
			return false
		}
	}
	g.Circle = g.Circle || given == 1
	return true
}

// geometry writes what readGeometry reads.
func (g *Gradient) geometry() string {
	centre := fmt.Sprintf("at %s %s", g.Centre[0], g.Centre[1])
	if decimal(g.Focus.Length()) != "0" {
		centre += fmt.Sprintf(" focus %s %s", Distance{Fraction: g.Focus.X}, Distance{Fraction: g.Focus.Y})
	}
	var turn string
	if angle := decimal(g.Angle); angle != "0" {
		turn = fmt.Sprintf("from %sdeg ", angle)
	}
	switch {
	case g.Kind == display.Radial && g.Circle:
		return turn + fmt.Sprintf("circle %s %s", cmp.Or(g.Extent, g.Radii[0].String()), centre)
	case g.Kind == display.Radial:
		return turn + fmt.Sprintf("ellipse %s %s", cmp.Or(g.Extent, g.Radii[0].String()+" "+g.Radii[1].String()), centre)
	case g.Kind == display.Conic:
		return fmt.Sprintf("from %sdeg %s", decimal(g.Angle), centre)
	}
	for words, angle := range directions {
		if g.ToCorner && angle == g.Angle {
			return "to " + words
		}
	}
	return decimal(g.Angle) + "deg"
}
