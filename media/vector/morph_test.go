package vector

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestMorphBlendsLikeVerbsPointForPoint(t *testing.T) {
	wantPath(t, Morph(mustParse(t, "M0 0L8 0L8 8Z"), mustParse(t, "M8 8L8 0L0 0Z"), 0.25), "M2 2L8 0L6 6Z")
}

func TestMorphDoesNotJumpAtEitherEnd(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for range 60 {
		from, to := randomPath(r), randomPath(r)
		for at, end := range map[float64]*Path{1e-9: from, 1 - 1e-9: to} {
			p := Morph(from, to, at)
			wantNear(t, "the length near "+end.String(), p.Measure().Length(), end.Measure().Length(), 0.3)
			point, _ := end.Measure().At(r.Float64() * end.Measure().Length())
			wantNear(t, "the distance from "+end.String(), p.Distance(point), 0, 0.01)
		}
	}
}

func TestMorphNeitherTwistsNorTurnsInsideOut(t *testing.T) {
	box := Rectangle(square, [4]float64{})
	for _, circle := range []*Path{Ellipse(square), Arc(square, 135, -360)} {
		half := Morph(box, circle, 0.5)
		wantNear(t, "the area", area(flattened(half, 0.01)), (10000+2500*math.Pi)/2, 100)
		corner := 25 - 12.5*math.Sqrt2
		wantNear(t, "the corner's error", half.Distance(Pt(corner, corner)), 0, 0.05)
	}
}

func TestMorphKeepsHoles(t *testing.T) {
	ring := Sector(square, 0, 360, 0.5)
	for _, from := range []*Path{nil, Polygon(square, 5, 0).Reversed(), mustParse(t, "M40 40H60V60H40ZM0 0V100H100V0Z")} {
		for _, rule := range []FillRule{NonZero, EvenOdd} {
			if p := Morph(from, ring, 0.9); p.Contains(Pt(50, 50), rule) || !p.Contains(Pt(50, 15), rule) {
				t.Errorf("from %s, there is no ring under the %s rule", from, rule)
			}
		}
	}
}

func BenchmarkMorph(b *testing.B) {
	from, to := Star(square, 5, 0.4, 0), mustParse(b, heart)
	for b.Loop() {
		Morph(from, to, 0.5)
	}
}
