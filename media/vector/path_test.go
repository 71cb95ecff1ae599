package vector

import (
	"math"
	"math/rand/v2"
	"sync"
	"testing"
)

var square = Rect{Max: Pt(100, 100)}

const heart = "M50 95C10 65 0 45 0 30C0 0 40 -5 50 25C60 -5 100 0 100 30C100 45 90 65 50 95Z"

func mustParse(t testing.TB, data string) *Path {
	t.Helper()
	p, err := Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// rounded writes a path to three decimal places.
func rounded(p *Path) string {
	if p.Empty() {
		return ""
	}
	q := &Path{verbs: p.verbs}
	for _, point := range p.points {
		q.points = append(q.points, Pt(math.Round(point.X*1000)/1000+0, math.Round(point.Y*1000)/1000+0))
	}
	return q.String()
}

func wantPath(t *testing.T, got *Path, want string) {
	t.Helper()
	if rounded(got) != want {
		t.Errorf("got %s, want %s", rounded(got), want)
	}
}

func wantNear(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if near := math.Abs(got-want) <= tolerance; !near {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// randomPath has its points on a coarse grid, so that cusps, reversals and repeated points are common.
func randomPath(r *rand.Rand) *Path {
	point := func() Point { return Pt(float64(r.IntN(5))*25, float64(r.IntN(5))*25) }
	var b Builder
	for range 1 + r.IntN(2) {
		b.MoveTo(point())
		for range 1 + r.IntN(3) {
			if r.IntN(2) == 0 {
				b.LineTo(point())
			} else {
				b.CubicTo(point(), point(), point())
			}
		}
		if r.IntN(2) == 0 {
			b.Close()
		}
	}
	return b.Path()
}

func flattened(p *Path, tolerance float64) *Polygons {
	var polygons Polygons
	p.Flatten(&polygons, Identity, tolerance)
	return &polygons
}

func area(polygons *Polygons) (sum float64) {
	for polygon := range polygons.All() {
		sum += signedArea(polygon)
	}
	return sum
}

func TestBoundsAreTight(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		p := randomPath(r)
		sampled := Rect{Min: p.points[0], Max: p.points[0]}
		for s := range p.Segments() {
			for _, point := range s.cubic().appendChords(nil, 400) {
				sampled = extend(sampled, point)
			}
		}
		wantNear(t, "the error for "+p.String(), distance(p.Bounds().Min, sampled.Min)+distance(p.Bounds().Max, sampled.Max), 0, 0.002)
	}
}

func TestDigestFollowsContent(t *testing.T) {
	p, same := mustParse(t, "M0 0L1 1L2 0"), mustParse(t, "m0,0 1,1 1,-1")
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if p.Digest() != same.Digest() {
				t.Error("equal paths have different digests")
			}
		})
	}
	group.Wait()
	for _, other := range []string{"", "M0 0L1 1L2 0Z", "M0 0L1 1L2 1"} {
		if mustParse(t, other).Digest() == p.Digest() {
			t.Errorf("%q has the same digest", other)
		}
	}
}

func TestReversedTransformedAndConcat(t *testing.T) {
	p := mustParse(t, "M0 0L4 0L4 4ZM5 5C6 6 7 7 8 9")
	wantPath(t, p.Reversed(), "M8 9C7 7 6 6 5 5M0 0L4 4L4 0L0 0Z")
	wantPath(t, p.Transformed(Affine{XX: 2, YY: 1, Y: 1}), "M0 1L8 1L8 5ZM10 6C12 7 14 8 16 10")
	wantPath(t, Concat(nil, Line(Pt(1, 1), Pt(2, 2)), p), "M1 1L2 2"+p.String())
}

func TestFlattenKeepsToTheTolerance(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	m := Affine{XX: 7, XY: 2, YX: -1, YY: 3, X: 40}
	for range 30 {
		p := randomPath(r)
		var polygons Polygons
		p.Flatten(&polygons, m, 0.1)
		var outlines []*Path
		for polygon := range polygons.All() {
			outlines = append(outlines, Polyline(polygon, true))
		}
		outline := Concat(outlines...)
		for s := range p.Transformed(m).Segments() {
			if c := s.cubic(); s.Verb == CubicTo && c.steps(0.1, 9) > 1 {
				wantNear(t, "the error for "+p.String(), outline.Distance(c.part(0, r.Float64())[3]), 0, 0.1)
			}
		}
	}
}

func TestContainsAndDistance(t *testing.T) {
	nested := mustParse(t, "M0 0H90V90H0ZM30 30H60V60H30")
	if !nested.Contains(Pt(45, 45), NonZero) || nested.Contains(Pt(45, 45), EvenOdd) {
		t.Error("only the even-odd rule should leave a hole")
	}
	if !nested.Contains(Pt(10, 30), EvenOdd) || nested.Contains(Pt(-10, 30), NonZero) {
		t.Error("a ray through a corner is miscounted")
	}
	wantNear(t, "the distance from an open side", nested.Distance(Pt(30, 45)), 15, 1e-9)
	wantNear(t, "the distance from a closing side", nested.Distance(Pt(-3, 45)), 3, 1e-9)
	wantNear(t, "the distance from a circle", Ellipse(square).Distance(Pt(56, 58)), 40, 0.02)
}

func BenchmarkFlatten(b *testing.B) {
	p := mustParse(b, heart)
	var out Polygons
	b.ReportAllocs()
	for b.Loop() {
		out.Reset()
		p.Flatten(&out, Affine{XX: 4, YY: 4}, 0.1)
	}
}
