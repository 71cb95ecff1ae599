package vector

import (
	"math"
	"math/rand/v2"
	"testing"
)

func stroked(p *Path, pen Stroke, m Affine, tolerance float64) *Polygons {
	var out Polygons
	new(Stroker).Outline(&out, p, pen, m, tolerance)
	return &out
}

// The signed area counts overlaps twice, so these also show that there are none.
func TestStrokeAreas(t *testing.T) {
	const corner = "M0 0H50V50"
	for name, c := range map[string]struct {
		data string
		pen  Stroke
		area float64
	}{
		"butt":           {"M0 0H50", Stroke{}, 500},
		"square":         {"M0 0H50", Stroke{Cap: SquareCap}, 600},
		"round":          {"M0 0H50", Stroke{Cap: RoundCap}, 500 + 25*math.Pi},
		"miter":          {corner, Stroke{MiterLimit: 1.42}, 1000},
		"past the limit": {corner, Stroke{MiterLimit: 1.41}, 987.5},
		"bevel":          {corner, Stroke{Join: BevelJoin}, 987.5},
		"round join":     {corner, Stroke{Join: RoundJoin}, 975 + 25*math.Pi/4},
		"closed":         {corner + "H0Z", Stroke{Cap: RoundCap}, 2000},
		"round dot":      {"M5 5Z", Stroke{Cap: RoundCap}, 25 * math.Pi},
		"square dot":     {"M5 5h0", Stroke{Cap: SquareCap}, 100},
		"dashed dot":     {"M5 5Z", Stroke{Cap: SquareCap, Dashes: []float64{3}}, 100},
		"butt dot":       {"M5 5h0", Stroke{}, 0},
		"dots":           {"M0 0l30 40", Stroke{Cap: SquareCap, Dashes: []float64{0, 20}}, 300},
		"circle":         {Ellipse(square).String(), Stroke{}, 1000 * math.Pi},
	} {
		c.pen.Width = 10
		wantNear(t, name, area(stroked(mustParse(t, c.data), c.pen, Identity, 0.001)), c.area, c.area/2000)
	}
}

// With round joins and caps, a stroke is exactly the points within half its width of the path.
func TestRoundStrokeCoversWhatIsNearThePath(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	m := Affine{XX: -3, XY: 1, YX: 0.5, YY: 1, X: 9}
	for range 150 {
		p := randomPath(r)
		pen := Stroke{Width: 2 + 150*r.Float64()*r.Float64(), Cap: RoundCap, Join: RoundJoin}
		outline := stroked(p, pen, m, 0.1)
		for range 60 {
			on, _ := p.Measure().At(r.Float64() * p.Measure().Length())
			point := on.Add(polar(7 * r.Float64()).Times(0.7 * pen.Width * r.Float64()))
			outside, winding := p.Distance(point)-pen.Width/2, outline.winding(m.Apply(point))
			if outside < -0.05 && winding >= 0 || outside > 0.05 && winding != 0 {
				t.Fatalf("%s, %g wide, winds %d times round %v, which is %g outside", p, pen.Width, winding, point, outside)
			}
		}
	}
}

func TestWarmBuffersDoNotAllocate(t *testing.T) {
	p, pen := mustParse(t, heart), Stroke{Width: 5, Cap: RoundCap, Dashes: []float64{9, 7}}
	var out Polygons
	var stroker Stroker
	allocations := testing.AllocsPerRun(3, func() {
		out.Reset()
		p.Flatten(&out, Identity, 0.1)
		stroker.Outline(&out, p, pen, Identity, 0.1)
	})
	wantNear(t, "the number of allocations", allocations, 0, 0)
}

func FuzzStroke(f *testing.F) {
	for _, v := range []float64{0, 3, -1, 1e-300, 1e17, 1e300, math.Inf(1), math.NaN()} {
		f.Add(heart, v, 1.0, 0.0, 0.1, uint8(4))
		f.Add(heart+"M1 1Z", 5.0, v, 9.0, 0.1, uint8(8))
		f.Add("M0 0C9 9 0 9 9 0", 5.0, 1.0, v, v, uint8(4))
	}
	f.Fuzz(func(t *testing.T, data string, width, scale, dash, tolerance float64, style uint8) {
		parsed, _ := ParseLenient(data)
		p := parsed.Transformed(Affine{XX: scale, YY: 1})
		pen := Stroke{Width: width, Dashes: []float64{dash}, DashOffset: width}
		pen.Cap, pen.Join = []Cap{ButtCap, RoundCap, SquareCap}[style%3], []Join{MiterJoin, RoundJoin, BevelJoin}[style/3%3]
		out := stroked(p, pen, Identity, tolerance)
		p.Measure().Trim(0.1, 0.7, dash).Flatten(out, Identity, tolerance)
		Morph(p, Ellipse(square), 0.5).Flatten(out, Identity, tolerance)
		if len(out.Points) > 1<<24 {
			t.Errorf("made %d points", len(out.Points))
		}
		for _, point := range out.Points {
			if !finite(point) {
				t.Fatalf("made the point %v", point)
			}
		}
	})
}

func BenchmarkStroke(b *testing.B) {
	p := mustParse(b, heart)
	for name, pen := range map[string]Stroke{"solid": {Width: 4}, "dashed": {Width: 4, Cap: RoundCap, Dashes: []float64{8}}} {
		b.Run(name, func(b *testing.B) {
			var out Polygons
			var stroker Stroker
			b.ReportAllocs()
			for b.Loop() {
				out.Reset()
				stroker.Outline(&out, p, pen, Affine{XX: 4, YY: 4}, 0.1)
			}
		})
	}
}
