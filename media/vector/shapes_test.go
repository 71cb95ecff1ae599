package vector

import (
	"math"
	"testing"
)

func TestShapesRunClockwiseFromTheirStart(t *testing.T) {
	const disc = math.Pi * 2500
	for name, c := range map[string]struct {
		path  *Path
		start Point
		area  float64
	}{
		"rectangle":       {Rectangle(square, [4]float64{}), Pt(0, 0), 10000},
		"one corner":      {Rectangle(square, [4]float64{100, -5}), Pt(100, 0), disc},
		"radii too large": {Rectangle(square, [4]float64{999, 999, 999, 999}), Pt(50, 0), disc},
		"radii in ratio":  {Rectangle(square, [4]float64{150, 50}), Pt(75, 0), 10000 - (1-math.Pi/4)*(75*75+25*25)},
		"ellipse":         {Ellipse(Rect{Max: Pt(100, 50)}), Pt(50, 0), disc / 2},
		"pie":             {Sector(square, 90, 270, 0), Pt(100, 50), disc * 0.75},
		"part of a ring":  {Sector(square, 0, 90, 0.5), Pt(50, 0), disc * 0.75 / 4},
		"ring":            {Sector(square, 0, 400, 0.5), Pt(50, 0), disc * 0.75},
		"diamond":         {Polygon(square, 4, 0), Pt(50, 0), 5000},
		"rounded diamond": {Polygon(square, 4, 10), Pt(50-10/math.Sqrt2, 10/math.Sqrt2), 5000 - (4-math.Pi)*100},
		"star":            {Star(square, 6, 0.5, 0), Pt(50, 0), 3750},
	} {
		point, _ := c.path.Measure().At(0)
		wantNear(t, name+"'s start", distance(point, c.start), 0, 1e-9)
		wantNear(t, name+"'s area", area(flattened(c.path, 0.001)), c.area, c.area/1000)
	}
}

func TestOpenShapes(t *testing.T) {
	wantPath(t, Arc(square, 180, -90), "M50 100C77.614 100 100 77.614 100 50")
	wantPath(t, Arrow(Pt(0, 0), Pt(50, 0), 10), "M0 0L50 0M41.808 -5.736L50 0L41.808 5.736")
}

func TestSmoothPassesThroughItsPointsWithoutCorners(t *testing.T) {
	points := []Point{Pt(0, 0), Pt(100, 0), Pt(100, 0), Pt(101, 5), Pt(30, 80)}
	for _, closed := range []bool{false, true} {
		p := Smooth(points, closed)
		for _, point := range points {
			wantNear(t, "the distance from a point", p.Distance(point), 0, 1e-9)
		}
		pieces := p.Measure().contours[0].pieces
		for i, piece := range pieces {
			if i > 0 || closed {
				out, _ := piece.curve.startTangent()
				wantNear(t, "a turn", distance(pieces[(i+len(pieces)-1)%len(pieces)].curve.endTangent(), out), 0, 1e-9)
			}
		}
	}
}
