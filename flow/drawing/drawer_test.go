package drawing_test

import (
	"context"
	"image"
	"image/color"
	"slices"
	"testing"

	"caskfilm/e2e/flowscene"
	"caskfilm/e2e/testkit"
	"caskfilm/flow/drawing"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/display"
	"caskfilm/media/mediatime"
	"caskfilm/media/paint"
	"caskfilm/media/typeset"
	"caskfilm/media/vector"
)

const second = mediatime.Second

// clip is four seconds of a video that is red on the left and blue on the right.
var clip = library.Asset{ID: "asset_1", Media: library.Media{
	Kind: library.Video, Duration: 4 * second, Picture: &library.Picture{Width: 40, Height: 20},
}}

// footage has ten frames of the clip a second.
type footage struct{}

func (footage) Animation(id.Asset) *drawing.Drawer { return nil }

func (footage) Glyph(picture typeset.PictureID) display.ImageID { return display.ImageID(picture) }

func (footage) Image(asset id.Asset, at mediatime.Ticks) (display.ImageID, int) {
	return display.ImageID(asset), int(at * 10 / second)
}

type pixels struct{}

func (pixels) Image(context.Context, display.ImageID, int, image.Point) (*image.RGBA, error) {
	picture := image.NewRGBA(image.Rect(0, 0, 40, 20))
	for i := range 40 * 20 {
		picture.SetRGBA(i%40, i/40, [2]color.RGBA{red, blue}[i%40/20])
	}
	return picture, nil
}

var (
	black, white = color.RGBA{A: 255}, color.RGBA{R: 255, G: 255, B: 255, A: 255}
	red, blue    = color.RGBA{R: 255, A: 255}, color.RGBA{B: 255, A: 255}
	halfRed      = color.RGBA{R: 128, A: 255}
)

// newDrawer draws 100 by 100 pixels, on black.
func newDrawer(t *testing.T, shutter float64, outline string, options drawing.Options) *drawing.Drawer {
	t.Helper()
	composition := flowscene.Sized(100, 100)
	composition.ShutterAngle, options.Images = shutter, footage{}
	return drawing.New(flowscene.New(t, composition, "root fill=black\n"+outline, clip), options)
}

func frameOf(t *testing.T, outline string, at mediatime.Ticks) display.Frame {
	t.Helper()
	return newDrawer(t, 0, outline, drawing.Options{}).Frame(at)
}

func painted(t *testing.T, frame display.Frame) *image.RGBA {
	t.Helper()
	return testkit.Must(paint.New(pixels{}, 1).RGBA(t.Context(), frame))(t)
}

func near(a, b color.RGBA) bool {
	apart := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
	return max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B), apart(a.A, b.A)) <= 8
}

// where returns the bounds of the pixels of a colour.
func where(picture *image.RGBA, colour color.RGBA) (bounds image.Rectangle) {
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if near(picture.RGBAAt(x, y), colour) {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return bounds
}

func TestPixelsAtOneSecond(t *testing.T) {
	type at = map[[2]int]color.RGBA
	const (
		box   = "container x=20 y=20 width=60 height=60 "
		all   = "container width=fill height=fill "
		left  = "container#m width=50 height=fill "
		image = "image asset_id=asset_1 x=20 y=20 width=60 height=60 "
	)
	for name, c := range map[string]struct {
		outline string
		want    at
	}{
		"no background": {"root fill=none", at{{5, 5}: {}}},
		"a fixed background": {"root fill=\"linear-gradient(90deg, red 50%, blue 50%)\"\ncamera centre_x=0",
			at{{45, 5}: red, {55, 5}: blue}},
		"a faded root": {"root opacity=0.5\n" + box + "fill=red", at{{5, 5}: black, {50, 50}: halfRed}},
		"an inner border": {box + "fill=red stroke=blue stroke_width=5",
			at{{19, 50}: black, {20, 50}: blue, {24, 50}: blue, {25, 50}: red}},
		"a tight corner":        {box + "stroke=blue stroke_width=20 radius=6", at{{20, 20}: black, {23, 23}: blue, {41, 41}: black}},
		"an ellipse that clips": {box + "shape=ellipse clip=true\n " + all + "fill=red", at{{24, 24}: black, {50, 22}: red}},
		"no fringe on a clip": {"container x=20.5 width=9 height=9 fill=blue clip=true\n " + all + "fill=red scale=2",
			at{{20, 5}: halfRed}},
		"a ring from the top": {box + "shape=ellipse stroke=red stroke_width=6 trim_end=0.25",
			at{{69, 31}: red, {31, 31}: black, {69, 69}: black}},
		"a box's shadow":      {box + "fill=red/50 shadow_colour=blue shadow_x=10", at{{85, 50}: blue, {50, 50}: halfRed}},
		"a frame's shadow":    {box + "stroke=red shadow_colour=blue shadow_x=10", at{{31, 50}: blue, {50, 50}: black}},
		"a shadow from afar":  {"container x=-70 width=60 height=60 fill=red shadow_colour=blue shadow_x=30", at{{10, 30}: blue}},
		"a blend":             {all + "fill=#800000\n" + box + "fill=#808080 blend_mode=colour_dodge", at{{50, 50}: red}},
		"frosted glass":       {left + "fill=red\n" + box + "background_blur=15", at{{50, 50}: halfRed, {50, 10}: black}},
		"a bare mask":         {left + "\n" + all + "fill=red mask_id=m", at{{49, 5}: red, {50, 5}: black}},
		"an inverted mask":    {left + "fill=blue\n" + all + "fill=red mask_id=m mask_inverted=true", at{{49, 5}: black, {50, 5}: red}},
		"a luma mask":         {left + "fill=#808080\n" + all + "fill=red mask_id=m mask_mode=luma", at{{25, 5}: halfRed}},
		"a feathered mask":    {left + "\n" + all + "fill=red mask_id=m mask_feather=12", at{{50, 50}: halfRed}},
		"a mask that is over": {left + "end=1\n" + all + "fill=red mask_id=m", at{{25, 5}: black}},
		"a mask elsewhere": {"container x=50 height=fill\n " + left + "\n" + box + "fill=red rotation=90 mask_id=m",
			at{{49, 50}: black, {50, 50}: red}},
		"a wipe":               {box + "fill=red +wipe_in@0.5,1", at{{22, 50}: red, {79, 50}: black}},
		"fixed in what is not": {"camera centre_x=0\ncontainer\n " + box + "fill=red fixed=true", at{{21, 50}: red}},
		"cover":                {image, at{{22, 22}: red, {77, 77}: blue, {18, 50}: black}},
		"contain":              {image + "fit=contain", at{{22, 22}: black, {22, 37}: red}},
		"a crop, with corners": {image + "crop=\"0 0 0 0.6\" radius=20", at{{25, 50}: blue, {22, 22}: black}},
		"a missing file":       {"image width=fill height=fill", at{{10, 10}: {R: 0x3a, G: 0x1f, B: 0x2b, A: 255}}},
		"even-odd": {`path d="M10 10H90V90H10Z M30 30H70V70H30Z" fill=red fill_rule=evenodd`,
			at{{20, 20}: red, {50, 50}: black}},
		"only a stroke": {`path d="M10 10H90V90Z" stroke=red`, at{{50, 9}: red, {70, 30}: black}},
		"a view box": {`path d="M1 0H2V1H1Z" view_box="0 0 2 1" width=100 height=100 fill=red`,
			at{{75, 30}: red, {75, 20}: black}},
		"a morph": {`path fill=red d@0="M0 0H20V99H0Z" d@2="M0 0H80V99H0Z"`, at{{48, 50}: red, {52, 50}: black}},
		"dashes that stay": {`path d="M0 50H100" stroke=red dash="10 10" trim_start=0.25`,
			at{{22, 50}: black, {27, 50}: red, {33, 50}: black, {42, 50}: red}},
		"an arrow's head": {"path shape=arrow y=50 width=100 fill=red head_size=20 trim_end=0.5",
			at{{41, 43}: red, {91, 43}: black, {70, 50}: black}},
		"an icon":         {"icon icon=minus size=96 fill=red trim_end=0.5", at{{30, 48}: red, {70, 48}: black}},
		"a pointer's tip": {"pointer x=50 y=50 fill=red", at{{53, 60}: red, {49, 60}: white, {45, 45}: black}},
		"a phone clips":   {"container device=phone height=100\n " + all + "fill=red scale=3", at{{24, 50}: red, {60, 50}: black}},
	} {
		picture := painted(t, frameOf(t, c.outline, second))
		for point, want := range c.want {
			if got := picture.RGBAAt(point[0], point[1]); !near(got, want) {
				t.Errorf("%s: %v at %v, want %v", name, got, point, want)
			}
		}
	}
}

func TestARegionIsStretchedOverTheOutput(t *testing.T) {
	options := drawing.Options{Size: image.Pt(80, 40), Region: vector.Rect{Min: vector.Pt(10, 10), Max: vector.Pt(30, 20)}}
	frame := newDrawer(t, 0, "container x=15 y=12 width=5 height=5 fill=red", options).Frame(0)
	if got := where(painted(t, frame), red); got != image.Rect(20, 8, 40, 28) {
		t.Errorf("the box is at %v", got)
	}
}

func TestWhatCannotBeSeenIsLeftOut(t *testing.T) {
	empty := frameOf(t, "", 0).Digest()
	for _, outline := range []string{
		"text text=Hi x=200", "text text=Hi opacity=0", "text text=Hi start=1", "text text=Hi scale=0", "text text=Hi +letter:type_on@1,0",
		"image asset_id=asset_1 y=-50", "container width=9 height=9 clip=true\n icon icon=x x=30", "path shape=line trim_end=0",
	} {
		if frameOf(t, outline, 0).Digest() != empty {
			t.Errorf("the frame has %s", outline)
		}
	}
}

func TestTextIsDrawnByRunsAndPieces(t *testing.T) {
	const style = " font_size=60 font_weight=900 "
	picture := painted(t, frameOf(t, `text runs="[{'text':'I'},{'text':'I','fill':'blue'}]" fill=red`+style, 0))
	first, last := where(picture, red), where(picture, blue)
	if first.Empty() || last.Min.X < first.Max.X {
		t.Fatalf("the runs are at %v and %v", first, last)
	}
	picture = painted(t, frameOf(t, `text text=II fill="linear-gradient(90deg, red 50%, blue 50%)" +letter:rise_in@0,0.5`+style, second))
	if where(picture, red) != first || where(picture, blue) != last {
		t.Errorf("a gradient across them gives %v and %v", where(picture, red), where(picture, blue))
	}
	picture = painted(t, frameOf(t, "text text=II fill=red +letter:type_on@0,0"+style, 0))
	if typed := where(picture, red); typed.Max.X <= first.Max.X || typed.Max.X >= last.Max.X || typed.Dy() <= first.Dy() {
		t.Errorf("one letter and the caret take %v", typed)
	}
	picture = painted(t, frameOf(t, "text text=I fill=none stroke=blue stroke_width=2"+style, 0))
	if where(picture, blue).Max.Y < first.Max.Y+1 || !near(picture.RGBAAt(first.Min.X+1, 40), black) {
		t.Errorf("the outline of %v takes %v, or is inside it", first, where(picture, blue))
	}
	picture = painted(t, frameOf(t, "text text=I fill=red +draw_on@0,2"+style, second*7/10))
	if slices.Equal(picture.Pix, painted(t, frameOf(t, "", 0)).Pix) {
		t.Error("a text with no stroke shows nothing as it draws on")
	}
}

func TestAVideoShowsTheFrameOfItsTime(t *testing.T) {
	for settings, want := range map[string]int{"": 30, "start=1": 20, "in=0.5 speed=0.5": 20, "speed=2": 39, "in=2 loop=true": 30} {
		item := frameOf(t, "image asset_id=asset_1 "+settings, 3*second).Samples[0]
		for item.Image == nil {
			item = item.Children[len(item.Children)-1]
		}
		if item.Image.Frame != want {
			t.Errorf("%q shows frame %d, want %d", settings, item.Image.Frame, want)
		}
	}
}

func TestAStaggeredVideoPlaysFromWhenItShows(t *testing.T) {
	const outline = "container +stagger:@0,0.5\n  container\n  image#late asset_id=asset_1 start=1"
	late := flowscene.New(t, flowscene.Sized(160, 90), outline, clip).Locate("late", 2*second)
	if at := drawing.SourceTime(late, &clip, 2*second); at != second/2 {
		t.Errorf("half a second after it appears, it is at %v", at)
	}
}

func TestMotionBlurTakesTheSamplesThatMovementNeeds(t *testing.T) {
	const box = "container width=20 height=20 fill=red "
	for outline, want := range map[string]int{
		box:                                     1,
		box + "x@0=0 x@2=20":                    1,
		box + "x@0=-310 x@2=390":                4,
		box + "x@0=0 x@0.9999=0 x@1=70":         1,
		box + "x@0=0 x@1.004=0 x@1.0041=70":     1,
		box + "y=500 x@0=-310 x@2=390":          1,
		box + "\ncamera x@0=360 x@2=-340":       4,
		"text text=Hi +letter:rise_in@0.95,0.3": 4,
	} {
		if got := len(newDrawer(t, 180, outline, drawing.Options{}).Frame(second).Samples); got != want {
			t.Errorf("%s\nhas %d samples, want %d", outline, got, want)
		}
	}
	for _, outline := range []string{
		"container width=80 height=20 fill=red +wipe_in@0.9,0.3",
		"text text=Hi +word:wipe_in@0.9,0.3",
		`path d="M0 9H90" trim_end@0.9=0 trim_end@1.1=1`,
		"icon icon=circle +draw_on@0.9,0.2",
		`path stroke=red d@0.9="M0 0L5 50L90 0" d@1.1="M0 0L85 50L90 0"`,
	} {
		if len(newDrawer(t, 180, outline, drawing.Options{}).Frame(second).Samples) < 2 {
			t.Errorf("%s\nis not blurred, though an edge in it moves fast", outline)
		}
	}
	// It starts on this frame, and yet is there for all of the shutter.
	picture := painted(t, newDrawer(t, 180, box+"start=1 x@0=-310 x@2=390", drawing.Options{}).Frame(second))
	if got := where(picture, red); got != image.Rect(43, 0, 57, 20) || near(picture.RGBAAt(38, 5), black) {
		t.Errorf("the solid part is %v, and its edge %v", got, picture.RGBAAt(38, 5))
	}
}

// BenchmarkLaunch evaluates and draws a title, three cards and a pointer under a moving camera. It paints nothing.
func BenchmarkLaunch(b *testing.B) {
	const card = `
		container width=420 height=320 padding=40 radius=28 fill=white shadow_y=24 shadow_blur=60 layout=column gap=8
			icon icon=zap size=84
			text text=Fast font_size=52
			text text="Renders in seconds" font_size=30`
	scene := flowscene.New(b, flowscene.Sized(1920, 1080), `
	root fill="linear-gradient(135deg, #1e1b4b, #7c3aed)"
	camera zoom@0=1 zoom@5=1.15
	text text="Ship your launch film" y=200 width=fill text_align=centre font_size=110 +letter:rise_in@0,0.8
	container#cards x=270 y=480 layout=row gap=60 +stagger:rise_in@1,0.8`+card+card+card+`
	pointer x=1650 y=950 +cards:click@2.3,1.5`)
	drawer := drawing.New(scene, drawing.Options{})
	b.Run("evaluate", func(b *testing.B) {
		for frame := mediatime.Ticks(0); b.Loop(); frame++ {
			scene.At(frame % 150 * second / 30)
		}
	})
	b.Run("draw", func(b *testing.B) {
		for frame := mediatime.Ticks(0); b.Loop(); frame++ {
			drawer.Frame(frame % 150 * second / 30)
		}
	})
}
