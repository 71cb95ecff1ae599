package chart

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"caskfilm/media/display"
	"caskfilm/media/vector"
)

var red = display.Colour{R: 1, A: 1}

// styleOf has letters that are all 0.6 em wide.
func styleOf(kind Kind) Style {
	format := func(value float64) string { return fmt.Sprintf("%.6g", value) }
	return Style{
		Kind: kind, Size: vector.Pt(1440, 720), Entered: 1, Smooth: true, MayTurn: true, Axis: true, Grid: true, Legend: true,
		ValueLabels: AutoValues, FontSize: 34, Ink: display.Colour{A: 1}, Colours: []display.Colour{red},
		Format: format, FormatTick: format,
		Measure: func(c Caption) vector.Point {
			width, lines := 0.6*c.Size*float64(len(c.Text)), 1.0
			if c.Width > 0 && width > c.Width {
				width, lines = c.Width, min(math.Ceil(width/c.Width), float64(max(c.Lines, 1)))
			}
			return vector.Pt(width, lines*LineHeight*c.Size)
		},
	}
}

func TestTicksAreRound(t *testing.T) {
	for _, c := range []struct {
		kind       Kind
		data, want string
	}{
		{Bar, "96 103", "[0 25 50 75 100 125]"}, {Line, "96 103", "[96 98 100 102 104]"}, {Bar, "-8 31", "[-10 0 10 20 30 40]"},
		{Line, "0.1 0.3", "[0 0.1 0.2 0.3]"}, {Bar, "1 2", "[0 1 2]"}, {Bar, "0", "[0 1]"}, {Area, "-3 -4", "[-4 -3 -2 -1 0]"},
	} {
		data, _ := Parse(c.data)
		if got := fmt.Sprint((&canvas{Style: styleOf(c.kind)}).scaleOf(data, 5).ticks); got != c.want {
			t.Errorf("a %s of %s has the ticks %s, not %s", c.kind, c.data, got, c.want)
		}
	}
}

func TestLabelsNeitherMeetNorLeaveTheChart(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 300 {
		data, points := &Data{}, []int{1, 3, 8, 14, 60}[random.IntN(5)]
		for i := range points {
			data.Labels = append(data.Labels, fmt.Sprint(strings.Repeat("word ", random.IntN(1+trial%7)), i))
		}
		for range 1 + random.IntN(4) {
			series := Series{}
			for range points {
				series.Values = append(series.Values, Value(random.IntN(1200)-200*(trial%2)))
			}
			data.Series = append(data.Series, series)
		}
		style := styleOf([]Kind{Bar, Bar, Line, Area, Donut}[random.IntN(5)])
		style.Stacked, style.Horizontal = random.IntN(2) == 0, random.IntN(3) == 0
		style.Size = []vector.Point{{X: 1440, Y: 720}, {X: 930, Y: 930}}[random.IntN(2)]
		labels := Draw(Change{From: data, To: data}, style).Labels
		for i, label := range labels {
			ink := label.Box.Outset(-3)
			if ink.Intersect(vector.Rect{Max: style.Size}) != ink {
				t.Fatalf("trial %d, a %s: %q is outside it, at %v", trial, style.Kind, label.Text, label.Box)
			}
			if j := slices.IndexFunc(labels[:i], func(other Label) bool { return !other.Box.Intersect(ink).Empty() }); j >= 0 {
				t.Fatalf("trial %d, a %s: %v meets %v", trial, style.Kind, label, labels[j])
			}
		}
	}
}

func barHeights(f *Figure) (heights []float64) {
	for _, shape := range f.Shapes {
		if shape.Paint.Colour == red {
			heights = append(heights, shape.Box.Size().Y)
		}
	}
	return heights
}

func TestBarsAreInProportionAndComeInTurn(t *testing.T) {
	data, _ := Parse("100 -50 100")
	style := styleOf(Bar)
	if h := barHeights(Draw(Change{From: data, To: data}, style)); math.Abs(h[0]-2*h[1]) > 1e-6 || h[0] != h[2] {
		t.Errorf("at rest they are %v high", h)
	}
	style.Entered = 0.5
	if h := barHeights(Draw(Change{From: data, To: data}, style)); h[2] > 0.6*h[0] {
		t.Errorf("half way in they are %v high", h)
	}
}

func TestNothingJumpsWhenTheDataChanges(t *testing.T) {
	from, _ := Parse(`{"a": 10, "b": 30, "c": 20}`)
	to, _ := Parse(`{"b": 140, "a": 90, "d": 60, "e": 20}`)
	for _, kind := range []Kind{Bar, Line, Donut} {
		style := styleOf(kind)
		style.Resting, style.Format = from, func(value float64) string { return fmt.Sprintf("%.0f", value) }
		const steps = 400
		last := Draw(Change{From: from, To: from}, style)
		for step := range steps + 1 {
			change := Change{From: from, To: to, Progress: float64(step) / steps}
			if step == steps {
				change = Change{From: to, To: to}
			}
			next := Draw(change, style)
			for _, both := range [][2]*Figure{{last, next}, {next, last}} {
				for _, label := range both[0].Labels {
					isNear := func(other Label) bool {
						moved := other.Box.Centre().Sub(label.Box.Centre()).Length()
						return moved < 40 && math.Abs(float64(other.Colour.A-label.Colour.A)) < 0.3
					}
					if label.Colour.A > 0.3 && !slices.ContainsFunc(both[1].Labels, isNear) {
						t.Fatalf("in a %s, %q jumps at step %d", kind, label.Text, step)
					}
				}
			}
			last = next
		}
	}
}
