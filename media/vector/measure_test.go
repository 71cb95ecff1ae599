package vector

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestAtMovesAtAnEvenSpeed(t *testing.T) {
	eased := mustParse(t, "M0 0C0 0 100 0 100 0").Measure()
	circle := Ellipse(square).Measure()
	wantNear(t, "the circumference", circle.Length(), 100*math.Pi, 0.05)
	for _, fraction := range []float64{0, 0.0001, 0.01, 0.3, 0.5, 0.999, 1} {
		point, tangent := eased.At(100 * fraction)
		wantNear(t, "x", point.X, 100*fraction, 1e-4)
		wantNear(t, "the tangent's x", tangent.X, 1, 1e-9)
		point, tangent = circle.At(circle.Length() * fraction)
		wantNear(t, "the error on the circle", distance(point, onEllipse(square, 360*fraction)), 0, 0.02)
		wantNear(t, "the tangent's error", distance(tangent, bearing(360*fraction+90)), 0, 0.003)
	}
}

func TestTrim(t *testing.T) {
	const box, two = "M0 0H10V10H0Z", "M0 0H10M0 5H30"
	for _, c := range []struct {
		data               string
		start, end, offset float64
		want               string
	}{
		{box, 0, 1, 0.3, "M0 0L10 0L10 10L0 10Z"},
		{box, 0.5, 0.5, 0, ""},
		{box, 0.375, 0.125, 0, "M5 0L10 0L10 5"},
		{box, 0, 0.25, -0.125, "M0 5L0 0L5 0"},
		{two, -1, 0.25, 0, "M0 0L10 0"},
		{two, 0.125, 0.5, 0, "M5 0L10 0M0 5L10 5"},
		{two, 0, 0.25, 2.875, "M25 5L30 5M0 0L5 0"},
		{box + "M0 20H40", 0, 0.75, 0, "M0 0L10 0L10 10L0 10L0 0ZM0 20L20 20"},
	} {
		wantPath(t, mustParse(t, c.data).Measure().Trim(c.start, c.end, c.offset), c.want)
	}
}

func TestTrimKeepsItsShareOfTheLength(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 200 {
		p, start, end := randomPath(r), r.Float64(), r.Float64()
		whole, part := p.Measure(), p.Measure().Trim(start, end, 4*r.Float64()-2).Measure()
		wantNear(t, "the part of "+p.String(), part.Length(), whole.Length()*math.Abs(end-start), whole.Length()/1000)
	}
}

func TestDash(t *testing.T) {
	const line, box = "M0 0L10 0", "M0 0H10V10H0Z"
	for _, c := range []struct {
		data    string
		pattern []float64
		offset  float64
		want    string
	}{
		{line, []float64{3}, 0, "M0 0L3 0M6 0L9 0"},
		{line, []float64{4, 2}, 1, "M0 0L3 0M5 0L9 0"},
		{line, []float64{4, 2}, -1, "M1 0L5 0M7 0L10 0"},
		{line, []float64{10, 10}, 10, ""},
		{line, []float64{0, 4}, 0, "M0 0L0 0M4 0L4 0M8 0L8 0"},
		{line + "M0 1H5", []float64{4, 4}, 0, "M0 0L4 0M8 0L10 0M0 1L4 1"},
		{box, []float64{10, 10}, 5, "M10 5L10 10L5 10M0 5L0 0L5 0"},
		{line, []float64{0, 0}, 0, line},
		{line, []float64{2, -1}, 0, line},
		{line, []float64{1e-12}, 0, line},
		{line, []float64{math.NaN()}, 0, line},
	} {
		wantPath(t, mustParse(t, c.data).Measure().Dash(c.pattern, c.offset), c.want)
	}
}

func BenchmarkTrim(b *testing.B) {
	m := mustParse(b, heart).Measure()
	for b.Loop() {
		m.Trim(0.1, 0.8, 0.3)
	}
}
