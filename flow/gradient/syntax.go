package gradient

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"caskfilm/internal/fault"
	"caskfilm/internal/limit"
	"caskfilm/media/css"
	"caskfilm/media/display"
)

// maxStops is the most colours in a gradient.
const maxStops = 64

// How far a radial gradient reaches.
const (
	closestSide    = "closest-side"
	closestCorner  = "closest-corner"
	farthestSide   = "farthest-side"
	farthestCorner = "farthest-corner"
)

var extents = []string{closestSide, closestCorner, farthestSide, farthestCorner}

var gradientExamples = map[display.GradientKind]string{
	display.Linear: "linear-gradient(135deg, #1e1b4b, accent 80%)",
	display.Radial: "radial-gradient(circle at 50% 30%, accent/40, transparent 70%)",
	display.Conic:  "conic-gradient(from 90deg, accent, accent_2, accent)",
}

// ColourParser reads the colour of a stop.
type ColourParser func(text string) (display.Colour, error)

// Parse reads CSS's linear-, radial- and conic-gradient(), and their repeating- forms. The text is in lower case.
func Parse(text string, parseColour ColourParser) (*Gradient, error) {
	function, arguments, isCall := css.CutCall(text)
	function, repeats := strings.CutPrefix(strings.ReplaceAll(function, "_", "-"), "repeating-")
	half := Distance{Fraction: 0.5}
	g := &Gradient{Kind: display.GradientKind(strings.TrimSuffix(function, "-gradient")), Repeats: repeats, Centre: [2]Distance{half, half}}
	example, known := gradientExamples[g.Kind]
	parts, balanced := css.Split(arguments, func(r rune) bool { return r == ',' })
	if !isCall || !known || !balanced || len(parts) == 0 {
		return nil, fault.Invalid("%.80q is not one gradient; write it as CSS does, like %q", text, gradientExamples[display.Linear])
	}
	if g.Kind == display.Linear {
		g.Angle = 180
	} else if g.Kind == display.Radial {
		g.Extent = farthestCorner
	}
	if words := strings.Fields(parts[0]); len(words) > 0 && beginsGeometry(words[0]) {
		if !g.readGeometry(words) {
			return nil, fault.Invalid("%.80q cannot begin a %s gradient; write it like %q", parts[0], g.Kind, example)
		}
		parts = parts[1:]
	}
	if err := g.readStops(parts, parseColour); err != nil {
		return nil, err
	}
	if len(g.Stops) < 2 {
		return nil, fault.Invalid("a gradient needs two colours or more, as in %q", example)
	}
	return g, nil
}

func beginsGeometry(word string) bool {
	return strings.ContainsAny(word[:1], "0123456789+-.") || slices.Contains(extents, word) ||
		slices.Contains([]string{"to", "at", "from", "in", "circle", "ellipse"}, word)
}

// parseDistance reads pixels or a percentage.
func parseDistance(word string) (Distance, bool) {
	if digits, isPercent := strings.CutSuffix(word, "%"); isPercent {
		percent, ok := css.ParseNumber(digits)
		return Distance{Fraction: percent / 100}, ok && math.Abs(percent) <= limit.MaxNumber
	}
	digits, isPixels := strings.CutSuffix(word, "px")
	pixels, ok := css.ParseNumber(digits)
	return Distance{Pixels: pixels}, ok && (isPixels || pixels == 0) && math.Abs(pixels) <= limit.MaxNumber
}

// readStops spreads the stops that have no place evenly between those that have.
func (g *Gradient) readStops(parts []string, parseColour ColourParser) error {
	if err := limit.CheckList("the gradient's list of colours", len(parts), maxStops); err != nil {
		return err
	}
	lastPlaced := 0
	for i, part := range parts {
		words, _ := css.Split(part, unicode.IsSpace)
		colour, err := parseColour(words[0])
		if err != nil {
			return err
		}
		places := words[1:]
		if len(places) == 0 && i == len(parts)-1 {
			places = []string{"100%"}
		}
		if len(places) == 0 {
			g.Stops = append(g.Stops, Stop{Colour: colour})
		}
		for _, word := range places {
			at, ok := g.parsePlace(word)
			if !ok || len(places) > 2 {
				return fault.Invalid(`%.80q is not a colour and its place; write it like "accent 40%%"`, part)
			}
			for j := lastPlaced + 1; j < len(g.Stops); j++ {
				g.Stops[j].At = g.Stops[lastPlaced].At.mix(at, float64(j-lastPlaced)/float64(len(g.Stops)-lastPlaced))
			}
			lastPlaced = len(g.Stops)
			g.Stops = append(g.Stops, Stop{At: at, Colour: colour})
		}
	}
	return nil
}

func (g *Gradient) parsePlace(word string) (Distance, bool) {
	if g.Kind == display.Conic && !strings.HasSuffix(word, "%") {
		degrees, ok := css.ParseAngle(word)
		return Distance{Fraction: degrees / 360}, ok
	}
	return parseDistance(word)
}

func (d Distance) String() string {
	if d.Fraction == 0 && d.Pixels != 0 {
		return decimal(d.Pixels) + "px"
	}
	return decimal(d.Fraction*100) + "%"
}

// String writes the gradient as CSS.
func (g *Gradient) String() string {
	parts := []string{g.geometry()}
	for _, stop := range g.Stops {
		parts = append(parts, css.InBytes(stop.Colour).String()+" "+stop.At.String())
	}
	text := fmt.Sprintf("%s-gradient(%s)", g.Kind, strings.Join(parts, ", "))
	if g.Repeats {
		return "repeating-" + text
	}
	return text
}

// decimal writes a number without the noise in its last digits.
func decimal(number float64) string {
	return strconv.FormatFloat(math.Round(number*1e4)/1e4+0, 'f', -1, 64)
}
