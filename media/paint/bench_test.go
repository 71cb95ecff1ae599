package paint

import (
	"image"
	"math"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"caskfilm/media/display"
	"caskfilm/media/vector"
)

var (
	fullHD = image.Pt(1920, 1080)
	screen = rect(0, 0, 1920, 1080)
)

// letter is an outline in ems.
type letter struct {
	outline *vector.Path
	advance float64
}

var letters = sync.OnceValue(func() (all [128]letter) {
	const em = 1000 << 6
	font, _ := sfnt.Parse(gobold.TTF)
	at := func(p fixed.Point26_6) vector.Point { return vector.Pt(float64(p.X)/em, float64(p.Y)/em) }
	for character := range all {
		glyph, _ := font.GlyphIndex(nil, rune(character))
		segments, _ := font.LoadGlyph(nil, glyph, em, nil)
		advance, _ := font.GlyphAdvance(nil, glyph, em, 0)
		var b vector.Builder
		for _, s := range segments {
			switch s.Op {
			case sfnt.SegmentOpMoveTo:
				b.MoveTo(at(s.Args[0]))
			case sfnt.SegmentOpLineTo:
				b.LineTo(at(s.Args[0]))
			default:
				b.QuadTo(at(s.Args[0]), at(s.Args[1]))
			}
		}
		all[character] = letter{outline: b.Path(), advance: float64(advance) / em}
	}
	return all
})

// text has an item for each letter.
func text(words string, x, y, size float64, colour string) *item {
	line, all, paint := group(moved(x, y)), letters(), flat(colour)
	pen := 0.0
	for _, character := range words {
		glyph := path(all[character].outline, paint)
		glyph.Transform = vector.Affine{XX: size, YY: size, X: pen}
		line.Children, pen = append(line.Children, glyph), pen+size*all[character].advance
	}
	return line
}

func spring(frames float64) float64 {
	frames = max(frames, 0)
	return 1 - math.Exp(-0.23*frames)*math.Cos(0.24*frames)
}

func purple() *item {
	return box(screen, 0, blend(display.Linear, vector.Pt(210, -210), 2121, 45, "1e1b4b", "7c3aed"))
}

var (
	icons = []*vector.Path{
		parsed("M13 2 3 14h9l-1 8 10-12h-9z"),
		parsed("M12 22s8-4 8-10V5l-8-3-8 3v7c0 6 8 10 8 10zM9 12l2 2 4-4"),
		parsed("M3 3v18h18M18 17V9M13 17V5M8 17v-3"),
	}
	arrow = parsed("M4 2v18l5-5 3 7 3-1-3-7h7z")
)

// launch is a title and three cards with shadows, which spring in while the camera zooms.
func launch(frame float64) *item {
	title := text("Ship your launch film", 390, 310, 110, "ffffff")
	for i, glyph := range title.Children {
		in := spring(frame - 1.5*float64(i))
		glyph.Opacity, glyph.Transform.Y = in, 60*(1-in)
	}
	scene := group(turned(screen.Centre(), 1+0.15*frame/150, 0), title)
	for i, icon := range icons {
		card, in := box(rect(0, 0, 420, 320), 28, flat("ffffff")), spring(frame-30-6*float64(i))
		card.Opacity, card.Transform = in, moved(270+480*float64(i), 480+120*(1-in))
		card.Shadows = []display.Shadow{{Colour: hex("00000059"), Offset: vector.Pt(0, 24), Blur: 30, Box: &card.Shape.Box}}
		card.Children = []*item{
			group(vector.Affine{XX: 3.5, YY: 3.5, X: 40, Y: 40}, stroked(icon, 2, flat("7c3aed"))),
			text("Clear", 40, 205, 52, "111111"), text("Every change undoes", 40, 255, 30, "555555"),
		}
		scene.Children = append(scene.Children, card)
	}
	pointer := vector.Affine{XX: 2.3, YY: 2.3, X: 1650 - 4.5*frame, Y: 950 - 2*frame}
	scene.Children = append(scene.Children, group(pointer, path(arrow, flat("000000")), stroked(arrow, 1.2, flat("ffffff"))))
	return group(vector.Identity, purple(), scene)
}

// icon is like a Lottie file: large shapes that morph, turn and are trimmed, and a matte.
func icon(frame float64) *item {
	middle, swing := rect(560, 140, 800, 800), math.Sin(frame/9)
	ring := vector.Ellipse(middle.Outset(80)).Measure().Trim(0, 0.6+0.3*swing, frame/80)
	star := path(vector.Star(middle, 6, 0.6+0.2*swing, 30), flat("f59e0b"))
	star.Mask = &display.Mask{Item: path(vector.Ellipse(middle.Outset(-250+80*swing)), flat("ffffff")), Inverted: true}
	turning := group(turned(middle.Centre(), 1, 2*frame), star)
	for i := range 16 {
		ray := stroked(vector.Line(vector.Pt(960, 60+30*swing), vector.Pt(960, 130)), 14, flat("ef4444"))
		ray.Transform = turned(middle.Centre(), 1, 22.5*float64(i))
		turning.Children = append(turning.Children, ray)
	}
	disc := path(vector.Ellipse(middle.Outset(20*swing)), flat("0ea5e9"))
	return group(vector.Identity, box(screen, 0, flat("ffffff")), disc, stroked(ring, 40, flat("111827")), turning)
}

func confetti(frame float64) *item {
	r, all := rand.New(rand.NewPCG(1, 1)), box(screen, 0, flat("101018"))
	for i := range 500 {
		colour := display.Colour{R: r.Float32(), G: r.Float32(), B: 1, A: 1}
		piece := box(rect(-20, -12, 40, 24), float64(i%3*6), display.Paint{Colour: colour})
		place := moved(1920*r.Float64(), math.Mod(1080*r.Float64()+3*frame, 1080))
		piece.Transform = turned(vector.Point{}, 1, frame*r.NormFloat64()*5).Then(place)
		all.Children = append(all.Children, piece)
	}
	return all
}

// page is 3,000 letters.
func page(frame float64) *item {
	all := box(screen, 0, flat("ffffff"))
	for line := range 25 {
		words := strings.Repeat("Sphinx of black quartz, judge my vow, or pack my liquor jugs. ", 3)[line:][:140]
		all.Children = append(all.Children, text(words, 40, 60+40*float64(line)-0.1*frame, 25, "222222"))
	}
	return all
}

func glass(frame float64) *item {
	pane := box(rect(360, 240, 1200, 600), 40, flat("ffffff22"))
	pane.Backdrop = &display.Backdrop{Outline: pane.Shape.Outline, Blur: 24}
	return group(vector.Identity, launch(frame+60), pane)
}

// drift is shapes and words that move and turn over a dark gradient, under frosted glass.
func drift(frame float64) *item {
	r := rand.New(rand.NewPCG(1, 1))
	all := box(screen, 0, blend(display.Radial, vector.Pt(960, 324), 1220, 0, "1a1a2e", "0b0b14"))
	for i := range 60 {
		size := 40 + 160*r.Float64()
		shape := box(rect(0, 0, size*(1+r.Float64()), size), r.Float64()*size/2, flat("e0a050"))
		switch i % 4 {
		case 0:
			shape = text("Item 24", 0, size/2, size/2, "50e0a0")
		case 1:
			shape.Shape.Paint = blend(display.Linear, vector.Point{}, 2*size, 20, "f05080", "5080f0")
		case 2:
			shape.Shadows = []display.Shadow{{Colour: hex("00000080"), Offset: vector.Pt(0, 12), Blur: 16, Box: &shape.Shape.Box}}
		}
		place := moved(1800*r.Float64()+r.NormFloat64()*frame, 980*r.Float64())
		shape.Transform = turned(vector.Point{}, 1, r.NormFloat64()*frame/6).Then(place)
		all.Children = append(all.Children, shape)
	}
	pane := box(rect(460, 340, 1000, 400), 40, flat("ffffff26"))
	pane.Backdrop = &display.Backdrop{Outline: pane.Shape.Outline, Blur: 24}
	all.Children = append(all.Children, pane, text("Frosted glass", 540, 580, 120, "ffffff"))
	return all
}

func glows(frame float64) *item {
	all := box(screen, 0, flat("0b0b14"))
	for i, colour := range []string{"7c3aed", "0ea5e9"} {
		centre := vector.Pt(600+700*float64(i)+frame, 400+300*float64(i))
		all.Children = append(all.Children, box(screen, 0, blend(display.Radial, centre, 700, 0, colour+"55", colour+"00")))
	}
	title := text("Neon nights", 400, 500+frame/3, 200, "ffffff")
	title.Shadows = []display.Shadow{{Colour: hex("ff00aa"), Blur: 30 + frame/10}}
	line := stroked(vector.Ellipse(rect(500, 650, 900, 300)).Measure().Trim(0, 0.2+frame/200, 0), 8, flat("22d3ee"))
	line.Shadows = []display.Shadow{{Colour: hex("22d3ee"), Blur: 10}}
	all.Children = append(all.Children, title, line)
	return all
}

// dashboard is panels with tight shadows, under a zoom.
func dashboard(frame float64) *item {
	panels := group(turned(screen.Centre(), 1+frame/1000, 0))
	for i := range 6 {
		panel := box(rect(60+float64(i%3)*610, 60+float64(i/3)*500, 580, 460), 12, flat("ffffff"))
		panel.Shadows = []display.Shadow{{Colour: hex("00000033"), Offset: vector.Pt(0, 1), Blur: 1.5, Box: &panel.Shape.Box}}
		panels.Children = append(panels.Children, panel)
	}
	return group(vector.Identity, box(screen, 0, flat("f3f4f6")), panels)
}

var benchmarks = []struct {
	name    string
	samples int
	scene   func(frame float64) *item
}{
	{"launch", 1, launch},
	{"launch_all_zooming", 1, func(f float64) *item { return group(turned(screen.Centre(), 1+f/2000, 0), launch(f)) }},
	{"launch_motion_blur", 8, launch},
	{"launch_still", 1, func(float64) *item { return launch(149) }},
	{"launch_zoom_100", 1, func(f float64) *item { return group(turned(vector.Pt(640, 700), 100+f/10, 0), launch(149)) }},
	{"launch_blurring", 1, func(f float64) *item { return with(launch(f), func(it *item) { it.Blur = 1 + f/10 }) }},
	{"icon", 1, icon},
	{"confetti", 1, confetti},
	{"page", 1, page},
	{"glass", 1, glass},
	{"drift", 1, drift},
	{"glows", 1, glows},
	{"dashboard", 1, dashboard},
	{"conic", 1, func(f float64) *item {
		return box(screen, 0, blend(display.Conic, screen.Centre(), 1, f, "ff0080", "7928ca", "0070f3", "ff0080"))
	}},
	{"photo", 1, func(f float64) *item { return group(turned(screen.Centre(), 1.1+f/1000, 0), photo("a", 0, screen)) }},
	{"photo_turning", 1, func(f float64) *item { return group(turned(screen.Centre(), 1.2, 1+f/50), photo("a", 0, screen)) }},
	{"video", 1, func(f float64) *item { return photo("b", 2*int(f), screen) }},
}

// BenchmarkVideo paints frames of five-second scenes at 1080p on one core, and converts them to 4:2:0.
func BenchmarkVideo(b *testing.B) {
	for _, benchmark := range benchmarks {
		b.Run(benchmark.name, func(b *testing.B) {
			frames := make([]display.Frame, 150)
			for i := range frames {
				frames[i].Size = fullHD
				for sample := range benchmark.samples {
					frames[i].Samples = append(frames[i].Samples, benchmark.scene(float64(i)+float64(sample)/16))
				}
			}
			painter := New(fullHDWaves(), 1)
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				if _, err := painter.YUV420(b.Context(), frames[i%len(frames)]); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

var fullHDWaves = sync.OnceValue(func() Images { return waves(fullHD) })
