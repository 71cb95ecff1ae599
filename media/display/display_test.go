package display

import (
	"image"
	"math"
	"testing"

	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

var red, blue = Colour{R: 1, A: 1}, Colour{B: 1, A: 1}

func TestMixBlendsInOklab(t *testing.T) {
	white := Colour{R: 1, G: 1, B: 1, A: 1}
	for name, c := range map[string]struct{ got, want Colour }{
		"red and blue":      {red.Mix(blue, 0.5), Colour{R: 0.5504, G: 0.3256, B: 0.6365, A: 1}},
		"black and white":   {Colour{A: 1}.Mix(white, 0.5), Colour{R: 0.3886, G: 0.3886, B: 0.3886, A: 1}},
		"out of nothing":    {Colour{}.Mix(red, 0.25), Colour{R: 1, A: 0.25}},
		"beyond the gamut":  {Colour{A: 1}.Mix(white, 1.5), white},
		"beyond no opacity": {red.Mix(Colour{R: 1}, 1.5), Colour{R: 1}},
	} {
		for _, off := range []float32{c.got.R - c.want.R, c.got.G - c.want.G, c.got.B - c.want.B, c.got.A - c.want.A} {
			if !(math.Abs(float64(off)) < 0.001) {
				t.Errorf("%s: got %v, want %v", name, c.got, c.want)
			}
		}
	}
}

func square(x float64, change func(*Item)) *Item {
	shape := &Shape{Outline: Outline{Box: Box{Rect: vector.Rect{Max: vector.Pt(10, 10)}}}, Paint: Paint{Colour: red}}
	item := &Item{Transform: raster.Translation(vector.Pt(x, 0)), Opacity: 1, Shape: shape}
	if change != nil {
		change(item)
	}
	return item
}

func TestBoundsHoldStrokesShadowsAndBlur(t *testing.T) {
	item := square(0, func(it *Item) {
		it.Children = []*Item{square(20, nil), square(90, func(hidden *Item) { hidden.Opacity = 0 })}
		it.Shadows, it.Blur = []Shadow{{Colour: blue, Offset: vector.Pt(0, 8), Blur: 2}}, 1
	})
	if got, want := item.Bounds(), (vector.Rect{Min: vector.Pt(-9, -3), Max: vector.Pt(39, 27)}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestDigestCountsOnlyWhatCanBeSeen(t *testing.T) {
	digest := func(samples int, more *Item) Digest {
		frame := Frame{Size: image.Pt(100, 100)}
		for range samples {
			frame.Samples = append(frame.Samples, square(0, func(it *Item) { it.Children = []*Item{more} }))
		}
		return frame.Digest()
	}
	alone, box := digest(1, nil), square(0, nil).Shape.Outline
	for name, item := range map[string]*Item{
		"outside":     square(101, nil),
		"transparent": square(5, func(it *Item) { it.Opacity = 0 }),
		"unpainted":   square(5, func(it *Item) { it.Shape.Paint.Colour.A = 0 }),
		"flattened":   square(5, func(it *Item) { it.Transform.XX = 0 }),
		"clipped":     {Transform: vector.Identity, Opacity: 1, Clip: &box, Children: []*Item{square(50, nil)}},
	} {
		if digest(3, item) != alone {
			t.Errorf("an item that is %s counts", name)
		}
	}
	seen := map[Digest]string{alone: "nothing"}
	for name, item := range map[string]*Item{
		"plain":      square(5, nil),
		"moved":      square(5.01, nil),
		"blue":       square(5, func(it *Item) { it.Shape.Paint.Colour = blue }),
		"faint":      square(5, func(it *Item) { it.Opacity = 0.5 }),
		"round":      square(5, func(it *Item) { it.Shape.Box.Radii[2] = 1 }),
		"blended":    square(5, func(it *Item) { it.Blend = Screen }),
		"masked":     square(5, func(it *Item) { it.Mask = &Mask{Item: square(1, nil)} }),
		"frosted":    square(5, func(it *Item) { it.Backdrop = &Backdrop{Outline: box, Blur: 1} }),
		"image":      square(5, func(it *Item) { it.Image = &Image{ID: "a", Rect: box.Box.Rect} }),
		"next image": square(5, func(it *Item) { it.Image = &Image{ID: "a", Frame: 1, Rect: box.Box.Rect} }),
		"stroke":     square(101, func(it *Item) { it.Shape.Stroke = &vector.Stroke{Width: 4} }),
		"blur":       square(101, func(it *Item) { it.Blur = 2 }),
		"shadow":     square(110, func(it *Item) { it.Shadows = []Shadow{{Colour: blue, Offset: vector.Pt(-20, 0)}} }),
		"box shadow": square(110, func(it *Item) { it.Shadows = []Shadow{{Colour: blue, Box: &box.Box, Spread: 20}} }),
	} {
		if other, found := seen[digest(1, item)]; found {
			t.Errorf("%s and %s have one digest", name, other)
		}
		seen[digest(1, item)] = name
	}
}
