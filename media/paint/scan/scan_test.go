package scan

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"caskfilm/media/raster"
	"caskfilm/media/raster/kernel"
	"caskfilm/media/vector"
)

var size = image.Pt(80, 44)

// covered returns how much of each pixel a boundary covers.
func covered(b *Boundary, m vector.Affine) func(x, y int) float64 {
	var coverage Coverage
	var deltas Deltas
	coverage.Set(b, m, size)
	tiles := map[image.Point]*[TileArea]int16{}
	return func(x, y int) float64 {
		at := image.Pt(x/TileWidth, y/TileHeight)
		if extent := coverage.Extent(at); extent != Part {
			return float64(extent)
		}
		if tiles[at] == nil {
			tiles[at] = new([TileArea]int16)
			coverage.Draw(tiles[at], at, &deltas)
		}
		return float64(tiles[at][y%TileHeight*TileWidth+x%TileWidth]) / kernel.One
	}
}

// sampled counts the points of a sheared grid in a pixel that are inside.
func sampled(polygons *vector.Polygons, rule vector.FillRule, back vector.Affine, x, y int) float64 {
	const points, stride = 377, 233
	inside := 0
	for i := range points {
		p := vector.Pt(float64(x)+(float64(i)+0.5)/points, float64(y)+(float64(i*stride%points)+0.5)/points)
		if polygons.Contains(back.Apply(p), rule) {
			inside++
		}
	}
	return float64(inside) / points
}

// tangle has polygons that cross and leave the picture. On a grid, they also share points and lie along each other.
func tangle(r *rand.Rand, corners int, grid float64) *vector.Polygons {
	var polygons vector.Polygons
	for range 3 {
		for range corners {
			p := vector.Pt(r.Float64()*120-20, r.Float64()*80-20)
			polygons.Points = append(polygons.Points, vector.Pt(math.Round(p.X/grid)*grid, math.Round(p.Y/grid)*grid))
		}
		polygons.Ends = append(polygons.Ends, len(polygons.Points))
	}
	return &polygons
}

func TestCoverageIsTheAreaInside(t *testing.T) {
	var resolver Resolver
	for seed := range uint64(60) {
		r := rand.New(rand.NewPCG(seed, 1))
		rule, m := []vector.FillRule{vector.NonZero, vector.EvenOdd}[seed%2], vector.Identity
		polygons := tangle(r, 3+r.IntN(8), []float64{1e-9, 16, 10.5}[seed%3])
		if seed%5 < 2 {
			m = raster.ScaleRotate(vector.Pt(40, 22), vector.Pt(r.NormFloat64()+0.1, 1), r.Float64()*360)
		}
		got := covered(resolver.Resolve(polygons, rule, 0.05), m)
		for range 100 {
			x, y := r.IntN(size.X), r.IntN(size.Y)
			if want := sampled(polygons, rule, m.Inverse(), x, y); math.Abs(got(x, y)-want) > 0.035 {
				t.Fatalf("seed %d: %d, %d is covered by %.3f, want %.3f", seed, x, y, got(x, y), want)
			}
		}
	}
}

func TestOverlappingEdgesDoNotAddUp(t *testing.T) {
	var polygons vector.Polygons
	for range 60 {
		box := vector.Rect{Min: vector.Pt(2.25, 3.5), Max: vector.Pt(70.1, 40)}
		vector.Rectangle(box, [4]float64{}).Flatten(&polygons, vector.Identity, 0.05)
	}
	got := covered(new(Resolver).Resolve(&polygons, vector.NonZero, 0.05), vector.Identity)
	for at, want := range map[image.Point]float64{{2, 3}: 0.375, {30, 3}: 0.5, {2, 35}: 0.75, {70, 20}: 0.1, {30, 30}: 1, {30, 40}: 0} {
		if math.Abs(got(at.X, at.Y)-want) > 0.0002 {
			t.Errorf("%v is covered by %.4f, want %.4f", at, got(at.X, at.Y), want)
		}
	}
}

func TestSlicesStandForATangle(t *testing.T) {
	var resolver Resolver
	polygons := tangle(rand.New(rand.NewPCG(1, 1)), 9, 1e-9)
	exact := covered(resolver.Resolve(polygons, vector.EvenOdd, 0.01), vector.Identity)
	resolver.sample()
	got := covered(&resolver.out, vector.Identity)
	for i := range size.X * size.Y {
		if x, y := i%size.X, i/size.X; math.Abs(got(x, y)-exact(x, y)) > 0.03 {
			t.Fatalf("%d, %d is covered by %.3f, want %.3f", x, y, got(x, y), exact(x, y))
		}
	}
}

func TestAChartIsSweptAcross(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 1))
	points := make([]vector.Point, 120)
	for i := range points {
		points[i] = vector.Pt(float64(i)*0.7, 10+r.Float64()*20)
	}
	var polygons vector.Polygons
	new(vector.Stroker).Outline(&polygons, vector.Polyline(points, false), vector.Stroke{Width: 0.8}, vector.Identity, 0.05)
	if !sweepsBetterAcross(&polygons) {
		t.Fatal("it is swept downwards")
	}
	got := covered(new(Resolver).Resolve(&polygons, vector.NonZero, 0.05), vector.Identity)
	for x := range size.X {
		if want := sampled(&polygons, vector.NonZero, vector.Identity, x, 14); math.Abs(got(x, 14)-want) > 0.035 {
			t.Errorf("%d is covered by %.3f, want %.3f", x, got(x, 14), want)
		}
	}
}

func TestBoxesOnWholePixelsEndAtTheirEdges(t *testing.T) {
	for _, top := range []int{-5, 0, 3, TileHeight} {
		for _, bottom := range []int{TileHeight - 1, TileHeight, TileHeight + 4, size.Y, size.Y + 1} {
			var polygons vector.Polygons
			box := image.Rect(0, top, TileWidth+top, bottom)
			vector.Rectangle(raster.RectOf(box), [4]float64{}).Flatten(&polygons, vector.Identity, 0.05)
			got := covered(new(Resolver).Resolve(&polygons, vector.NonZero, 0.05), vector.Identity)
			for i := range size.X * size.Y {
				if at := image.Pt(i%size.X, i/size.X); at.In(box) && got(at.X, at.Y) != 1 || !at.In(box) && got(at.X, at.Y) != 0 {
					t.Fatalf("%v covers %v by %v", box, at, got(at.X, at.Y))
				}
			}
		}
	}
}

func TestCroppingChangesNothingInsideTheWindow(t *testing.T) {
	for seed := range uint64(20) {
		polygons, window := tangle(rand.New(rand.NewPCG(seed, 3)), 8, 1e-9), image.Rect(10, 5, 70, 35)
		want := covered(new(Resolver).Resolve(polygons, vector.NonZero, 0.05), vector.Identity)
		Crop(polygons, raster.RectOf(window))
		got := covered(new(Resolver).Resolve(polygons, vector.NonZero, 0.05), vector.Identity)
		for i := range size.X * size.Y {
			at, wanted := image.Pt(i%size.X, i/size.X), 0.0
			if at.In(window) {
				wanted = want(at.X, at.Y)
			}
			if math.Abs(got(at.X, at.Y)-wanted) > 0.002 {
				t.Fatalf("seed %d: %v is covered by %.3f, want %.3f", seed, at, got(at.X, at.Y), wanted)
			}
		}
	}
}
