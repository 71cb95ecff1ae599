package drawing_test

import (
	"fmt"
	"strings"
	"testing"

	"caskfilm/e2e/flowscene"
	"caskfilm/flow/drawing"
	"caskfilm/media/mediatime"
	"caskfilm/media/paint"
)

func TestPresetsBuildAChartAsItsProgressDoes(t *testing.T) {
	want := frameOf(t, "chart data=3,5,8 progress=0.5", 0).Digest()
	for _, preset := range []string{"draw_on", "grow_in"} {
		if frameOf(t, "chart data=3,5,8 +"+preset+"@0,1", second/2).Digest() != want {
			t.Errorf("half of %s is not a progress of 0.5", preset)
		}
	}
	if frameOf(t, "chart data=3,5,8", 0).Digest() == want {
		t.Error("progress does nothing")
	}
}

func TestCodeGlidesAndItsBoxFollows(t *testing.T) {
	scene := flowscene.New(t, flowscene.Sized(1920, 1080), `code#c font_size=32 padding=0 code@0="b()" code@1="a\nb()"`)
	before, during, after := scene.Locate("c", 0), scene.Locate("c", second*2/5), scene.Locate("c", second)
	line, looks := before.Box.Size().Y, during.Code.Text.Looks
	if grown := during.Box.Size().Y - line; grown < 0.3*line || grown > 0.7*line || after.Box.Size().Y != 2*line {
		t.Errorf("its box goes from %v through %v to %v", before.Box, during.Box, after.Box)
	}
	if looks[0].Opacity != 0 || looks[1].Opacity != 1 || looks[1].Offset.Y > -0.3*line || looks[1].Offset.Y < -0.7*line {
		t.Errorf("the new token and one that stays are %+v", looks[:2])
	}
}

func TestLongCodeScrollsToItsFocus(t *testing.T) {
	scene := flowscene.New(t, flowscene.Sized(1920, 1080), `code#c focus=90 code="`+strings.Repeat(`x\n`, 100)+`"`)
	n := scene.Locate("c", 0)
	text := n.Code.Text
	if y := n.Code.ToNode.Apply(text.Lines[89].Box.Centre()).Y; y < 400 || y > 600 || n.Box.Max.Y > 1080 {
		t.Errorf("line 90 is at %v in %v", y, n.Box)
	}
	if text.Looks[89].Opacity != 1 || text.Looks[88].Opacity != 0.3 {
		t.Errorf("lines 89 and 90 are %+v", text.Looks[88:90])
	}
}

// BenchmarkChartsAndCode paints frames at 1080p on one core, with all of the node moving.
func BenchmarkChartsAndCode(b *testing.B) {
	table := func(points, seed int) string {
		var values []string
		for i := range points {
			values = append(values, fmt.Sprint(100+(i*seed)%97))
		}
		return strings.Join(values, ",")
	}
	chart := func(kind string, points int) string {
		return fmt.Sprintf("chart kind=%s data@0=%s data@1=%s", kind, table(points, 7), table(points, 31))
	}
	lines := strings.Repeat(`const total = items.map(item => item.price * 2)\n`, 18)
	for name, outline := range map[string]string{
		"bar": chart("bar", 8), "line": chart("line", 60), "area": chart("area", 60), "donut": chart("donut", 6),
		"code": `code language=js line_numbers=true code@0="` + lines + `" code@1="// Prices\n` + lines + `"`,
	} {
		b.Run(name, func(b *testing.B) {
			drawer := drawing.New(flowscene.New(b, flowscene.Sized(1920, 1080), outline), drawing.Options{})
			painter := paint.New(pixels{}, 1)
			for frame := mediatime.Ticks(0); b.Loop(); frame++ {
				if _, err := painter.RGBA(b.Context(), drawer.Frame(frame%30*second/30)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
