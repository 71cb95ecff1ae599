package vision

import (
	"image"
	"math"

	"caskfilm/media/raster"
)

const (
	patchRadius = 4
	patchSide   = 2*patchRadius + 1
	patchArea   = patchSide * patchSide
)

// patch is the few pixels around a point, ready to be found again by the method of Lucas and Kanade.
type patch struct {
	// Each of these has had its mean taken out, so a change of brightness moves nothing.
	values, dx, dy [patchArea]float32
	// The rest are sums of their products: xx is dx times dx, and vx is values times dx.
	xx, xy, yy, vx, vy, vv float32
}

var onePixel = raster.Point{X: 1, Y: 1}

func (p *patch) cut(from *image.Gray, centre raster.Point) {
	const side = patchSide + 2
	var around [side * side]float32
	sampleGrid(around[:], from, centre.Sub(onePixel.Times(patchRadius+1)), onePixel, side)
	var mean, meanX, meanY float32
	for i := range patchArea {
		at := (i/patchSide+1)*side + i%patchSide + 1
		p.values[i], p.dx[i], p.dy[i] = around[at], (around[at+1]-around[at-1])/2, (around[at+side]-around[at-side])/2
		mean, meanX, meanY = mean+p.values[i], meanX+p.dx[i], meanY+p.dy[i]
	}
	mean, meanX, meanY = mean/patchArea, meanX/patchArea, meanY/patchArea
	var xx, xy, yy, vx, vy, vv float32
	for i := range patchArea {
		v, x, y := p.values[i]-mean, p.dx[i]-meanX, p.dy[i]-meanY
		p.values[i], p.dx[i], p.dy[i] = v, x, y
		xx, xy, yy, vx, vy, vv = xx+x*x, xy+x*y, yy+y*y, vx+v*x, vy+v*y, vv+v*v
	}
	p.xx, p.xy, p.yy, p.vx, p.vy, p.vv = xx, xy, yy, vx, vy, vv
}

// cornerness is the mean squared slope in the direction where that is least. An edge has none, and cannot be followed along itself.
func (p *patch) cornerness() float64 {
	return (float64(p.xx+p.yy) - math.Hypot(float64(p.xx-p.yy), float64(2*p.xy))) / (2 * patchArea)
}

// find returns where the patch is near a guess, to within a precision, and how alike that place is.
func (p *patch) find(in *image.Gray, guess raster.Point, precision float64) (at raster.Point, likeness float64) {
	const maxSteps, damping, noise = 8, 0.1 * patchArea, noiseVariance * patchArea
	xx, yy := p.xx+damping, p.yy+damping
	determinant := xx*yy - p.xy*p.xy
	var seen [patchArea]float32
	at = guess
	for range maxSteps {
		sampleGrid(seen[:], in, at.Sub(onePixel.Times(patchRadius)), onePixel, patchSide)
		var sum, squares, sx, sy, sv float32
		for i, value := range &seen {
			value -= seen[0] // which keeps the sums small enough for float32
			sum, squares, sx, sy, sv = sum+value, squares+value*value, sx+value*p.dx[i], sy+value*p.dy[i], sv+value*p.values[i]
		}
		gain := float32(math.Sqrt(float64((p.vv + noise) / (squares - sum*sum/patchArea + noise))))
		likeness = float64(sv * gain / (p.vv + noise))
		ex, ey := gain*sx-p.vx, gain*sy-p.vy
		step := raster.Point{X: float64((yy*ex - p.xy*ey) / determinant), Y: float64((xx*ey - p.xy*ex) / determinant)}
		at = at.Sub(step.Times(min(1, patchRadius/2/step.Length())))
		if step.Length() < precision {
			break
		}
	}
	return at, likeness
}

// followPoint finds a point of one frame near a guess in another, going from a coarse level down to a finer one.
func followPoint(from, to Pyramid, point, guess raster.Point, coarsest, finest int) (at raster.Point, likeness float64) {
	const minLikeness, roughly, finely = 0.5, 0.3, 0.05
	var p patch
	for level := min(coarsest, len(from)-1); level >= finest; level-- {
		scale, precision := scaleOf(level), roughly
		if level == finest {
			precision = finely
		}
		p.cut(from[level], point.Times(1/scale))
		at, likeness = p.find(to[level], guess.Times(1/scale), precision)
		if likeness >= minLikeness {
			guess = at.Times(scale)
		}
	}
	return guess, likeness
}
