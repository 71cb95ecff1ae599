package graphic

import (
	"image"
	"math"
	"strings"
	"testing"

	"caskfilm/media/draw"
	"caskfilm/media/raster"
)

var landscape, portrait = image.Pt(1920, 1080), image.Pt(1080, 1920)

// drawn lays a title out with the built-in font and no shadow, so that its bounds are those of its text and its box.
func drawn(t *testing.T, title Title, frame image.Point) Drawing {
	t.Helper()
	title.Shadow = &draw.None
	drawing, err := title.Draw(&draw.Fonts{}, "", frame)
	if err != nil {
		t.Fatal(err)
	}
	return drawing
}

func within(inner, outer raster.Rect) bool { return inner.Intersect(outer.Outset(0.01)) == inner }

func TestEveryStyleStaysInTheSafeArea(t *testing.T) {
	for frame, safe := range map[image.Point]raster.Rect{
		landscape: {Min: raster.Point{X: 115.2, Y: 86.4}, Max: raster.Point{X: 1804.8, Y: 972}},
		portrait:  {Min: raster.Point{X: 86.4, Y: 249.6}, Max: raster.Point{X: 993.6, Y: 1497.6}},
	} {
		for _, style := range StyleNames() {
			for _, position := range []Position{"top_left", "bottom_right"} {
				design := Design{Style: style, Position: position, Subtitle: new("Harbour master")}
				got := drawn(t, Title{Text: "The last ferry of the season", Design: design}, frame).Shapes.Bounds()
				if got.Empty() || !within(got, safe) {
					t.Errorf("%s at %s in %v covers %v", style, position, frame, got)
				}
			}
		}
	}
}

func TestATitleIsCentredOnItsPointButKeptInTheFrame(t *testing.T) {
	at := func(x, y float64) raster.Rect {
		return drawn(t, Title{Text: "Hello", Design: Design{Style: "label", X: &x, Y: &y}}, landscape).Shapes.Bounds()
	}
	if got := at(0.25, 0.75).Centre(); got.Sub(raster.Point{X: 480, Y: 810}).Length() > 0.01 {
		t.Errorf("its centre is at %v", got)
	}
	if got := at(1, 0); math.Abs(got.Max.X-1920) > 0.01 || math.Abs(got.Min.Y) > 0.01 {
		t.Errorf("in the top right corner it covers %v", got)
	}
}

func TestOnlyLongTextShrinks(t *testing.T) {
	short, long := drawn(t, Title{Text: "Hello"}, portrait), drawn(t, Title{Text: strings.Repeat("Hello again ", 6)}, portrait)
	if short.TextScale != 1 || long.TextScale >= 1 {
		t.Errorf("short text keeps %v of its size, and long text %v", short.TextScale, long.TextScale)
	}
}

func TestColoursThatWereNotChosenGiveWayToThoseThatWere(t *testing.T) {
	// By WCAG, black and white are 21 to 1, and a colour on itself is 1 to 1.
	for name, test := range map[string]struct {
		design   Design
		min, max float64
	}{
		"black text on a dark style":  {Design{Style: "end_card", Colour: &draw.Black}, 20.99, 21.01},
		"a white background":          {Design{Style: "end_card", Background: &draw.White}, 7, 21},
		"a black box under dark text": {Design{Style: "label", Box: &draw.Black}, 20.99, 21.01},
		"white on white, both chosen": {Design{Colour: &draw.White, Box: &draw.White}, 1, 1},
	} {
		if got := (Title{Text: "a", Design: test.design}).Contrast(); got < test.min || got > test.max {
			t.Errorf("%s has a contrast of %.2f", name, got)
		}
	}
}

func TestAPositionReplacesAnEarlierPoint(t *testing.T) {
	got := Design{X: new(0.1), Y: new(0.2), Size: 0.3}.With(Design{Position: "top"})
	if want := (Design{Position: "top", Size: 0.3}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestATitleNeedsVisibleText(t *testing.T) {
	for text, valid := range map[string]bool{"": false, " \n": false, "\u200b\u2060": false, ".": true} {
		if err := (Title{Text: text}).Check(); (err == nil) != valid {
			t.Errorf("%+q gives %v", text, err)
		}
	}
}
