package graphic

import (
	"image"
	"math"
	"testing"

	"caskfilm/media/draw"
)

var smallFrame = image.Pt(200, 100)

func shapeAt(kind ShapeKind, x, y, width, height float64) Shape {
	return Shape{Kind: kind, X: &x, Y: &y, Width: &width, Height: &height}
}

// painted leaves out a shape's shadow, which comes first.
func painted(s Shape) *image.RGBA {
	canvas, shapes := image.NewRGBA(image.Rectangle{Max: smallFrame}), s.Draw(smallFrame).Shapes
	shapes[len(shapes)-1:].Paint(canvas)
	return canvas
}

func TestShapesCoverTheirAreas(t *testing.T) {
	// The box is 100 by 60 pixels, and a line or a radius of 0.1 is 10.
	for _, test := range []struct {
		kind               ShapeKind
		line, radius, want float64
	}{
		{"fill", 0.1, 0, 100 * 60},
		{"box", 0, 0.2, 100*60 - (4-math.Pi)*20*20},
		{"box", 0.1, 0, 100*60 - 80*40},
		{"ellipse", 0, 0, math.Pi * 50 * 30},
		{"ellipse", 0.1, 0, math.Pi * (50*30 - 40*20)},
		{"spotlight", 0, 0, 200*100 - 100*60},
	} {
		shape := shapeAt(test.kind, 0.25, 0.2, 0.5, 0.6)
		shape.Line, shape.Radius, shape.Colour = &test.line, &test.radius, &draw.White
		pixels, area := painted(shape).Pix, 0.0
		for i := 3; i < len(pixels); i += 4 {
			area += float64(pixels[i]) / 255
		}
		if math.Abs(area/test.want-1) > 0.005 {
			t.Errorf("%+v covers %.0f pixels", test, area)
		}
	}
}

func TestAnArrowHasItsHeadAtTheFarEnd(t *testing.T) {
	leftwards := shapeAt(Arrow, 0.9, 0.5, -0.8, 0)
	leftwards.Line = new(0.05)
	got := painted(leftwards)
	for at, want := range map[image.Point]uint8{{19, 50}: 0, {24, 50}: 255, {42, 58}: 255, {158, 58}: 0, {178, 50}: 255, {181, 50}: 0} {
		if alpha := got.RGBAAt(at.X, at.Y).A; alpha != want {
			t.Errorf("%v has an alpha of %d, want %d", at, alpha, want)
		}
	}
}

func TestAGradientRunsDownAndTurnsClockwise(t *testing.T) {
	at := image.Pt(49, 9)
	for angle, part := range map[float64]float64{0: 9.5 / 100, 90: 1 - 49.5/200, 180: 1 - 9.5/100, -90: 49.5 / 200} {
		got := painted(Shape{Kind: "fill", Colour: &draw.Black, ToColour: &draw.White, Angle: angle}).RGBAAt(at.X, at.Y)
		if math.Abs(float64(got.R)-255*part) > 1 {
			t.Errorf("at %v degrees it is %v, want %.0f", angle, got, 255*part)
		}
	}
}

func TestAShapeNeedsAPlaceAndASize(t *testing.T) {
	for _, test := range []struct {
		shape Shape
		valid bool
	}{
		{Shape{Kind: "fill"}, true},
		{Shape{Kind: "box"}, false},
		{shapeAt("box", 0.5, 0.5, -0.2, 0.2), false},
		{shapeAt(Arrow, 0.5, 0.5, -0.2, 0), true},
		{shapeAt(Arrow, 0.5, 0.5, 0, 0), false},
	} {
		if err := test.shape.Check(); (err == nil) != test.valid {
			t.Errorf("a %s in %v gives %v", test.shape.Kind, test.shape.Area(), err)
		}
	}
}
