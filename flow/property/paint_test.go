package property

import (
	"math"
	"slices"
	"testing"

	"caskfilm/media/display"
	"caskfilm/media/vector"
)

var box = vector.Rect{Min: vector.Pt(10, 10), Max: vector.Pt(210, 110)}

func TestColoursAreReadAsCSSHasThem(t *testing.T) {
	for text, want := range map[string]string{
		"#F80": "#ff8800", "#f808": "#ff880088", "#ff880080": "#ff880080", "RebeccaPurple": "#663399", "transparent": "none",
		"rgb(255, 136, 0)": "#ff8800", "rgba(0,0,0,.5)": "#00000080", "rgb(100% 0% 300 / 25%)": "#ff00ff40",
		"hsl(120deg 100% 25%)": "#008000", "hsla(-0.25turn, 100%, 50%, 1)": "#8000ff",
		"accent": "#8b87ff", "accent-2/50": "#3fd8e880", "white/0.5": "#ffffff80", "white/1": "#ffffff03",
	} {
		if paint, err := ParsePaint(text, theme); err != nil || paint.String() != want {
			t.Errorf("%s is %s, want %s: %v", text, paint, want, err)
		}
	}
}

// colourAt paints one point as package display describes.
func colourAt(g *display.Gradient, point vector.Point) string {
	own := g.Transform.Inverse().Apply(point.Add(box.Min))
	offset := own.X
	switch g.Kind {
	case display.Radial:
		offset = own.Length()
	case display.Conic:
		offset = math.Mod(math.Atan2(own.Y, own.X)/(2*math.Pi)+1, 1)
	}
	if g.Spread == display.Repeat {
		offset -= math.Floor(offset)
	}
	i := slices.IndexFunc(g.Stops, func(stop display.Stop) bool { return stop.Offset > offset })
	if i <= 0 {
		return FormatColour(g.Stops[(len(g.Stops)+i)%len(g.Stops)].Colour)
	}
	a, b := g.Stops[i-1], g.Stops[i]
	part := float32((offset - a.Offset) / (b.Offset - a.Offset))
	mix := func(a, b float32) float32 { return a + (b-a)*part }
	from, to := a.Colour, b.Colour
	return FormatColour(display.Colour{R: mix(from.R, to.R), G: mix(from.G, to.G), B: mix(from.B, to.B), A: mix(from.A, to.A)})
}

func TestGradientsLieInTheirBoxAsInCSS(t *testing.T) {
	const fifth, twoFifths = "#333333", "#666666"
	for _, c := range []struct {
		text string
		x, y float64
		want string
	}{
		{"linear-gradient(black, white)", 0, 20, fifth},
		{"linear-gradient(90deg, black, white)", 40, 0, fifth},
		{"linear-gradient(135deg, black, white)", 60, 0, fifth},
		{"linear-gradient(to bottom right, black, white 125%)", 200, 0, twoFifths},
		{"linear-gradient(to bottom right, black, white 125%)", 0, 100, twoFifths},
		{"linear-gradient(to left, black -25%, white)", 200, 0, fifth},
		{"linear-gradient(to right, red, black, white, red 150px)", 60, 0, fifth},
		{"linear-gradient(to right, red, transparent)", 160, 0, "#ff000033"},
		{"linear-gradient(to right, #ff0000, #0000ff40)", 100, 0, "#cc0033a0"},
		{"repeating-linear-gradient(90deg, black 5px, white 15px)", 107, 0, fifth},
		{"radial-gradient(black, white)", 140, 70, twoFifths},
		{"radial-gradient(circle closest-side, black, white)", 110, 50, fifth},
		{"radial-gradient(50% 50px at right top, black, white 200%)", 160, 0, fifth},
		{"conic-gradient(from 18deg, black, white)", 150, 50, fifth},
		{"repeating-conic-gradient(black 0 100deg, white 100deg 200deg)", 100, 90, "#ffffff"},
	} {
		paint, err := ParsePaint(c.text, theme)
		if err != nil {
			t.Errorf("%s: %v", c.text, err)
			continue
		}
		written, _ := ParsePaint(paint.String(), theme)
		for _, paint := range []Paint{paint, written} {
			if got := colourAt(paint.In(box).Gradient, vector.Pt(c.x, c.y)); got != c.want {
				t.Errorf("%s at %v, %v is %s, want %s", paint, c.x, c.y, got, c.want)
			}
		}
	}
}

func TestColoursMixAsInCSS(t *testing.T) {
	for arguments, want := range map[string]string{
		"in srgb, red, blue":                   "#800080",
		"in srgb, red 80%, rgb(0 0 255)":       "#cc0033",
		"in srgb, red/40, blue/40 20%":         "#cc003366",
		"in srgb, red 30%, blue 10%":           "#bf004066",
		"in srgb, red, transparent":            "#ff000080",
		"in oklab, black, white":               "#636363",
		"in srgb, background, accent 100%":     theme.Colours["accent"],
		"in hsl, red, blue":                    "",
		"in srgb, red":                         "",
		"in srgb, red, blue 140%":              "",
		"in srgb, red, color-mix(in srgb,a,b)": "",
	} {
		colour, err := ParseColour("color-mix("+arguments+")", theme)
		if got := FormatColour(colour); (err != nil) != (want == "") || err == nil && got != want {
			t.Errorf("%s: got %s and %v, want %q", arguments, got, err, want)
		}
	}
}
