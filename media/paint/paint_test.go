package paint

import (
	"context"
	"errors"
	"image"
	"image/color"
	"math"
	"testing"

	"caskfilm/e2e/testkit"
	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

var small, smallScreen = image.Pt(160, 90), rect(0, 0, 160, 90)

func near(a, b color.RGBA, levels int) bool {
	off := func(a, b uint8) int { return int(max(a, b) - min(a, b)) }
	return max(off(a.R, b.R), off(a.G, b.G), off(a.B, b.B), off(a.A, b.A)) <= levels
}

func colourOf(text string) color.RGBA {
	c := hex(text)
	level := func(v float32) uint8 { return raster.Level(float64(v)) }
	return color.RGBA{R: level(c.R), G: level(c.G), B: level(c.B), A: level(c.A)}
}

// left covers the left half of the small screen.
func left(colour string) *item { return box(rect(-500, -500, 580, 1000), 0, flat(colour)) }

func TestPixels(t *testing.T) {
	whole := func(colour string) *item { return box(smallScreen, 0, flat(colour)) }
	ramp := func(kind display.GradientKind, change func(*display.Gradient)) *item {
		paint := blend(kind, vector.Pt(50.5, 45.5), 40, 0, "000000", "ffffff")
		change(paint.Gradient)
		return box(smallScreen, 0, paint)
	}
	masked := func(mask display.Mask) *item { return with(whole("ff0000"), func(it *item) { it.Mask = &mask }) }
	shadowed := func(shadow display.Shadow) *item {
		return with(left("ff000080"), func(it *item) { it.Shadows = []display.Shadow{shadow} })
	}
	black, edge := hex("000000"), &left("000000").Shape.Box
	conic := box(smallScreen, 0, blend(display.Conic, vector.Pt(80, 45.5), 1, -90, "000000", "ffffff"))
	faded := with(group(vector.Identity, whole("ff0000"), left("0000ff")), func(it *item) { it.Opacity = 0.5 })
	multiplied := with(whole("808080"), func(it *item) { it.Blend = display.Multiply })
	pane := &item{Transform: vector.Identity, Opacity: 1}
	pane.Backdrop = &display.Backdrop{Outline: rounded(rect(90, 10, 60, 70), 0), Blur: 20.5}
	for name, c := range map[string]struct {
		item *item
		// These are premultiplied, and in the middle row.
		at70, at100 string
	}{
		"a linear gradient": {ramp(display.Linear, func(*display.Gradient) {}), "808080", "ffffff"},
		"a repeated one":    {ramp(display.Linear, func(g *display.Gradient) { g.Spread = display.Repeat }), "808080", "404040"},
		"a reflected one":   {ramp(display.Radial, func(g *display.Gradient) { g.Spread = display.Reflect }), "808080", "bfbfbf"},
		"a focus":           {ramp(display.Radial, func(g *display.Gradient) { g.Focus.X = -0.5 }), "aaaaaa", "ffffff"},
		"a conic gradient":  {conic, "bfbfbf", "404040"},
		"a group's opacity": {faded, "00008080", "80000080"},
		"a clip":            {with(whole("ff0000"), func(it *item) { it.Clip = &display.Outline{Box: *edge} }), "ff0000", "00000000"},
		"a mask":            {masked(display.Mask{Item: left("00000080")}), "80000080", "00000000"},
		"an inverted mask":  {masked(display.Mask{Item: left("00000040"), Inverted: true}), "bf0000bf", "ff0000"},
		"a luma mask":       {masked(display.Mask{Item: left("00ff00"), Luma: true}), "b60000b6", "00000000"},
		"a blend":           {group(vector.Identity, left("ff8000"), multiplied), "804000", "808080"},
		"a blur":            {with(left("ff0000"), func(it *item) { it.Blur = 20.5 }), "ad0000ad", "28000028"},
		"a shadow":          {shadowed(display.Shadow{Colour: black, Offset: vector.Pt(20.5, 0), Blur: 3}), "800000c0", "00000040"},
		"a box's shadow":    {shadowed(display.Shadow{Colour: black, Box: edge, Spread: 10.5, Blur: 10}), "80000080", "00000028"},
		"a hard one":        {shadowed(display.Shadow{Colour: black, Box: edge, Spread: 20.25}), "80000080", "00000040"},
		"a backdrop":        {group(vector.Identity, whole("0000ff"), left("ff0000"), pane), "ff0000", "2800d7"},
	} {
		pixels := paintRGBA(t, nil, frameOf(small, c.item))
		for x, want := range map[int]string{70: c.at70, 100: c.at100} {
			if got := pixels.RGBAAt(x, 45); !near(got, colourOf(want), 2) {
				t.Errorf("%s is %x at %d, want %s", name, got, x, want)
			}
		}
	}
}

func TestAWideGradientIsRightInEveryTile(t *testing.T) {
	const radius = 900
	centre := vector.Pt(-300, -150)
	for kind, positionOf := range map[display.GradientKind]func(vector.Point) float64{
		display.Linear: func(p vector.Point) float64 { return (p.X*math.Sqrt(3)/2 + p.Y/2) / radius },
		display.Radial: func(p vector.Point) float64 { return p.Length() / radius },
	} {
		pixels := paintRGBA(t, nil, frameOf(small, box(screen, 0, blend(kind, centre, radius, 30, "003010", "1e1010"))))
		for i := range small.X * small.Y {
			x, y := i%small.X, i/small.X
			part := positionOf(vector.Pt(float64(x)+0.5, float64(y)+0.5).Sub(centre))
			if got := pixels.RGBAAt(x, y); math.Abs(float64(got.R)-30*part) > 1.15 || math.Abs(float64(got.G)-48+32*part) > 1.15 {
				t.Fatalf("a %s one is %v at %d, %d, which is %.3f of the way", kind, got, x, y, part)
			}
		}
	}
}

func TestABoxShadowIsTheBlurOfItsBox(t *testing.T) {
	for _, sigma := range []float64{1, 4, 15} {
		for _, m := range []vector.Affine{vector.Identity, {XX: -1, X: 150, YY: -1, Y: 95}, turned(vector.Pt(80, 45), 1, 10)} {
			caster := box(rect(-160.3, 20, 70, 50), 0, flat("000000"))
			caster.Shape.Box.Radii = [4]float64{60, 0, 9, 20}
			shadow := display.Shadow{Colour: hex("000000"), Offset: vector.Pt(200, 0), Blur: sigma}
			caster.Shadows = []display.Shadow{shadow}
			want := paintRGBA(t, nil, frameOf(small, group(m, caster)))
			caster.Shadows[0].Box = &caster.Shape.Box
			got := paintRGBA(t, nil, frameOf(small, group(m, caster)))
			for i := range small.X * small.Y {
				if x, y := i%small.X, i/small.X; !near(got.RGBAAt(x, y), want.RGBAAt(x, y), 8) {
					t.Fatalf("with a blur of %v under %v, %d, %d is %v, want %v", sigma, m, x, y, got.RGBAAt(x, y), want.RGBAAt(x, y))
				}
			}
		}
	}
}

// ink returns how much alpha a picture has, in pixels, and where the middle of it is.
func ink(pixels *image.RGBA) (amount float64, middle vector.Point) {
	for i := range len(pixels.Pix) / 4 {
		alpha := float64(pixels.Pix[4*i+3]) / 255
		amount, middle = amount+alpha, middle.Add(vector.Pt(float64(i%pixels.Rect.Dx()), float64(i/pixels.Rect.Dx())).Times(alpha))
	}
	return amount, middle.Times(1 / amount)
}

func TestSlowMovesAreSmooth(t *testing.T) {
	images := waves(image.Pt(40, 30))
	for name, thing := range map[string]*item{
		"text":         text("Wag", 40, 45, 24, "000000"),
		"blurred text": with(text("ill", 60, 50, 24, "000000"), func(it *item) { it.Blur = 6 }),
		"an image":     photo("waves", 1, rect(40, 20, 40, 30)),
	} {
		firstAmount, first := ink(paintRGBA(t, images, frameOf(small, thing)))
		for step := range 12 {
			by := vector.Pt(0.1, 0.1).Times(float64(step))
			amount, middle := ink(paintRGBA(t, images, frameOf(small, group(raster.Translation(by), thing))))
			if middle.Sub(first).Sub(by).Length() > 0.05 || math.Abs(amount/firstAmount-1) > 0.01 {
				t.Errorf("%s moved by %v has gone %v, and has %.3f of its ink", name, by, middle.Sub(first), amount/firstAmount)
			}
		}
	}
}

func TestACurveStaysSharpAndRoundUnderZoom(t *testing.T) {
	disc := path(vector.Ellipse(rect(0, -10, 20, 20)), flat("000000"))
	painter := New(nil, 1)
	for _, zoom := range []float64{1, 100} {
		frame := frameOf(small, group(turned(vector.Point{}, zoom, 0).Then(moved(80, 0)), disc))
		pixels := testkit.Must(painter.RGBA(t.Context(), frame))(t)
		for y := 0; zoom > 1 && y < small.Y; y++ {
			row := pixels.SubImage(image.Rect(0, y, small.X, y+1)).(*image.RGBA)
			row.Pix = row.Pix[:4*small.X]
			covered, _ := ink(row)
			edge := 80 + 1000 - math.Sqrt(1000*1000-math.Pow(float64(y)+0.5, 2))
			if math.Abs(160-covered-edge) > 0.15 || pixels.RGBAAt(int(edge-1.3), y).A != 0 || pixels.RGBAAt(int(edge+1.3), y).A != 255 {
				t.Fatalf("row %d has its edge at %.2f, want a sharp one at %.2f", y, 160-covered, edge)
			}
		}
	}
}

func TestMotionBlurAveragesAndKeepsColours(t *testing.T) {
	frame := display.Frame{Size: small}
	for sample := range 7 {
		moving := group(moved(float64(4*sample), 0), left("fe7c3a"))
		frame.Samples = append(frame.Samples, group(vector.Identity, box(smallScreen, 0, flat("123456")), moving))
	}
	pixels := paintRGBA(t, nil, frame)
	for x, want := range map[int]string{10: "fe7c3a", 79: "fe7c3a", 93: "77534a", 104: "123456"} {
		if got := pixels.RGBAAt(x, 40); got != colourOf(want) {
			t.Errorf("%d is %x, want %s", x, got, want)
		}
	}
}

func TestImagesAreCopiedOrAveraged(t *testing.T) {
	checks := drawn(image.Pt(400, 400), func(x, y int) color.NRGBA { return color.NRGBA{R: uint8((x + y) % 2 * 255), G: 60, A: 255} })
	var asked image.Point
	images := imagesFunc(func(_ display.ImageID, _ int, size image.Point) (*image.RGBA, error) {
		asked = size
		return checks, nil
	})
	copied := paintRGBA(t, images, frameOf(small, photo("checks", 0, rect(-3, -2, 400, 400))))
	if copied.RGBAAt(70, 40) != checks.RGBAAt(73, 42) || copied.RGBAAt(71, 40) != checks.RGBAAt(74, 42) {
		t.Errorf("at its own size it has %v and %v", copied.RGBAAt(70, 40), copied.RGBAAt(71, 40))
	}
	for _, degrees := range []float64{0, 20, 180} {
		scene := group(turned(vector.Pt(80, 45), 1, degrees), photo("checks", 0, rect(40, 5, 77, 77)))
		shrunk := paintRGBA(t, images, frameOf(small, scene))
		for x := 60; x < 100; x++ {
			if got := shrunk.RGBAAt(x, 45); !near(got, colourOf("803c00"), 2) {
				t.Fatalf("shrunk and turned by %v, %d is %v", degrees, x, got)
			}
		}
		if asked.X < 77 || asked.X > 110 {
			t.Errorf("77 pixels asked for %v", asked)
		}
	}
}

func TestImagesAreReadOnlyWhenTheyShowAndHaveChanged(t *testing.T) {
	reads, broken := 0, errors.New("unreadable")
	failure := broken
	painter := New(imagesFunc(func(display.ImageID, int, image.Point) (*image.RGBA, error) {
		reads++
		return image.NewRGBA(image.Rect(0, 0, 1, 1)), failure
	}), 1)
	for _, c := range []struct {
		name  string
		items []*item
		reads int
		err   error
	}{
		{"outside", []*item{photo("a", 0, rect(200, 0, 50, 50))}, 0, nil},
		{"hidden", []*item{photo("a", 0, smallScreen), box(smallScreen.Outset(100), 0, flat("000000"))}, 0, nil},
		{"broken", []*item{photo("a", 0, smallScreen)}, 1, broken},
		{"mended", []*item{photo("a", 0, smallScreen)}, 2, nil},
		{"moved", []*item{group(moved(0.5, 0), photo("a", 0, smallScreen))}, 2, nil},
	} {
		_, err := painter.RGBA(t.Context(), frameOf(small, c.items...))
		if !errors.Is(err, c.err) || reads != c.reads {
			t.Errorf("%s: %d reads and %v, want %d and %v", c.name, reads, err, c.reads, c.err)
		}
		if err != nil {
			failure = nil
		}
	}
}

// counter is a target that counts its tiles.
type counter struct{ tiles int }

func (c *counter) put(*worker, image.Rectangle, *tile) { c.tiles++ }

func TestOnlyDamagedTilesAreDrawn(t *testing.T) {
	painter, count := New(nil, 1), new(counter)
	size := image.Pt(10*tileWidth, 10*tileHeight)
	painter.canvas = newCanvas(size, count)
	for _, c := range []struct {
		x     float64
		tiles int
	}{{10, 100}, {10, 0}, {11, 5}} {
		count.tiles = 0
		ground := box(raster.RectOf(image.Rectangle{Max: size}), 0, blend(display.Linear, vector.Point{}, 600, 0, "000000", "ffffff"))
		panel := box(rect(c.x, -10, 1000, 10+5*tileHeight), 0, flat("ff0000"))
		if err := painter.paint(t.Context(), frameOf(size, ground, panel), format{}); err != nil || count.tiles != c.tiles {
			t.Errorf("at %v, %d tiles were drawn, want %d (%v)", c.x, count.tiles, c.tiles, err)
		}
	}
}

func TestBadFramesAreRefused(t *testing.T) {
	stopped, stop := context.WithCancel(t.Context())
	stop()
	painter := New(nil, 1)
	if _, err := painter.RGBA(stopped, frameOf(small)); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled frame gave %v", err)
	}
	for _, size := range []image.Point{{0, 10}, {MaxSide + 2, 2}, {3, 4}} {
		if _, err := painter.Video(t.Context(), frameOf(size), Video{}); err == nil {
			t.Errorf("%v was painted", size)
		}
	}
}
