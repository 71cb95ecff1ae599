package grading

import (
	"image"
	"math"

	"gonum.org/v1/gonum/mat"

	"caskfilm/media/colourspace"
)

// affine takes a place in one picture to a place in another, both in fractions. Each row weighs x, y and 1.
type affine [2][3]float64

func (a affine) apply(x, y float64) (float64, float64) {
	return a[0][0]*x + a[0][1]*y + a[0][2], a[1][0]*x + a[1][1]*y + a[1][2]
}

var unmoved = affine{{1, 0, 0}, {0, 1, 0}}

// alignment says where one frame lies in another, which shows at least as much.
type alignment struct {
	tight, wide *frame
	// zoom is how many steps of size the wide one needs to show things as large.
	zoom  int
	place affine
	score float64
}

// maxZoom is a little over three times.
const maxZoom = 10

// alignCoarsely tries every shift at the smallest size.
func alignCoarsely(tight, wide *frame, zoom int) alignment {
	const leastOverlap = 0.3
	best, a, b := alignment{tight: tight, wide: wide, zoom: zoom, place: unmoved}, tight.at(0), wide.at(zoom)
	for y := -a.size.Y; y < b.size.Y; y++ {
		for x := -a.size.X; x < b.size.X; x++ {
			shift := image.Pt(x, y)
			shared := a.bounds().Intersect(b.bounds().Sub(shift))
			overlap := float64(area(shared)) / float64(area(a.bounds()))
			// A closer framing lies mostly within the wider, which saves most of the search.
			if overlap < min(leastOverlap+0.1*float64(zoom), 0.8) {
				continue
			}
			if score := a.correlation(shared, b, shift) * math.Sqrt(overlap); score > best.score {
				width, height := float64(b.size.X), float64(b.size.Y)
				best.score = score
				best.place = affine{
					{float64(a.size.X) / width, 0, float64(x) / width},
					{0, float64(a.size.Y) / height, float64(y) / height},
				}
			}
		}
	}
	return best
}

// block is a square of the tight frame, and what became of it in the wide one.
type block struct {
	image.Rectangle
	// shift is how far it is from where the alignment puts it, which takes up parallax and small movements.
	shift image.Point
	// A block is flat in both frames, or found in the wide one by its detail, or neither.
	flat, found bool
}

// overlay is the two frames of an alignment, drawn on one grid.
type overlay struct {
	tight, wide *plane
	blocks      []block
}

func (a alignment) overlay(step, blockSide int) overlay {
	const reach, leastCorrelation = 3, 0.7
	tight, source := a.tight.at(step), a.wide.at(min(step+a.zoom, 2*octave+octave/2))
	placeOf := func(x, y float64) (float64, float64) {
		return a.place.apply(x/float64(tight.size.X), y/float64(tight.size.Y))
	}
	inside := func(p image.Point) bool {
		x, y := placeOf(float64(p.X), float64(p.Y))
		return min(x, y) > -0.01 && max(x, y) < 1.01
	}
	o := overlay{tight: tight, wide: newPlane(tight.size, func(x, y int) colourspace.Colour {
		across, down := placeOf(float64(x)+0.5, float64(y)+0.5)
		return source.sample(across*float64(source.size.X), down*float64(source.size.Y))
	})}
	for y := tight.size.Y % blockSide / 2; y+blockSide <= tight.size.Y; y += blockSide {
		for x := tight.size.X % blockSide / 2; x+blockSide <= tight.size.X; x += blockSide {
			b := block{Rectangle: image.Rect(x, y, x+blockSide, y+blockSide)}
			if !inside(b.Min) || !inside(b.Max) {
				continue
			}
			b.flat = o.tight.flat(b.Rectangle) && o.wide.flat(b.Rectangle)
			best := leastCorrelation
			for i := 0; i < (2*reach+1)*(2*reach+1) && !b.flat; i++ {
				shift := image.Pt(i%(2*reach+1)-reach, i/(2*reach+1)-reach)
				if !b.Add(shift).In(tight.bounds()) {
					continue
				}
				// A straight edge fits as well anywhere along itself, so the nearer place is favoured.
				score := o.tight.correlation(b.Rectangle, o.wide, shift) - 0.005*float64(shift.X*shift.X+shift.Y*shift.Y)
				if score > best {
					best, b.shift, b.found = score, shift, true
				}
			}
			o.blocks = append(o.blocks, b)
		}
	}
	return o
}

// refined returns the alignment that best puts the blocks where they were found. It takes up rotation and what is left of the zoom.
func (a alignment) refined(o overlay) alignment {
	var from, to []float64
	width, height := float64(o.tight.size.X), float64(o.tight.size.Y)
	add := func(at, found image.Point, weight float64) {
		x, y := a.place.apply(float64(found.X)/width, float64(found.Y)/height)
		from, to = append(from, weight*float64(at.X)/width, weight*float64(at.Y)/height, weight), append(to, weight*x, weight*y)
	}
	// The corners hold it where few blocks were found.
	for _, corner := range []image.Point{{}, {X: o.tight.size.X}, {Y: o.tight.size.Y}, o.tight.size} {
		add(corner, corner, 0.2)
	}
	for _, b := range o.blocks {
		if centre := b.Min.Add(b.Max).Div(2); b.found {
			add(centre, centre.Add(b.shift), 1)
		}
	}
	var solved mat.Dense
	if err := solved.Solve(mat.NewDense(len(from)/3, 3, from), mat.NewDense(len(to)/2, 2, to)); err != nil {
		return a
	}
	for row := range a.place {
		mat.Col(a.place[row][:], row, &solved)
	}
	return a
}

// finish refines a coarse alignment at larger sizes, and overlays its frames.
func (a alignment) finish() overlay {
	const hopeless = 0.15
	a = a.refined(a.overlay(octave, 8))
	o := a.overlay(octave, 8)
	if o.agreement() < hopeless {
		return overlay{}
	}
	a = a.refined(o)
	a = a.refined(a.overlay(2*octave, 12))
	return a.overlay(2*octave, 12)
}

// agreement is the share of the blocks with detail that were found. It is low where those are too few to rule out chance.
func (o overlay) agreement() float64 {
	const doubt = 6
	var found, detailed float64
	for _, b := range o.blocks {
		if b.found {
			found++
		}
		if !b.flat {
			detailed++
		}
	}
	return found / (detailed + doubt)
}
