package stabilise

import (
	"math"
	"math/cmplx"

	"caskfilm/media/raster"
)

// pose is where one view lies in another. It takes z to exp(turn)·z + shift, so the zero value is the same view.
type pose struct{ shift, turn complex128 }

func (s Step) pose() pose { return pose{shift: s.Shift, turn: s.Turn} }

func (p pose) then(q pose) pose {
	return pose{shift: cmplx.Exp(q.turn)*p.shift + q.shift, turn: p.turn + q.turn}
}

func (p pose) inverse() pose { return pose{shift: -cmplx.Exp(-p.turn) * p.shift, turn: -p.turn} }

func (p pose) plus(q pose) pose { return pose{shift: p.shift + q.shift, turn: p.turn + q.turn} }

func (p pose) minus(q pose) pose { return p.plus(q.times(-1)) }

func (p pose) times(k float64) pose {
	return pose{shift: complex(k*real(p.shift), k*imag(p.shift)), turn: complex(k*real(p.turn), k*imag(p.turn))}
}

// each combines two poses number by number.
func (p pose) each(q pose, combine func(a, b float64) float64) pose {
	pair := func(a, b complex128) complex128 { return complex(combine(real(a), real(b)), combine(imag(a), imag(b))) }
	return pose{shift: pair(p.shift, q.shift), turn: pair(p.turn, q.turn)}
}

// zoomNeeded returns how much a view must be zoomed to lie within the picture, which reaches half its size from the middle.
func (p pose) zoomNeeded(half raster.Point) float64 {
	room := half.Sub(raster.Point{X: math.Abs(real(p.shift)), Y: math.Abs(imag(p.shift))})
	factor := cmplx.Exp(p.turn)
	cos, sin := math.Abs(real(factor)), math.Abs(imag(factor))
	zoom := raster.Point{X: cos*half.X + sin*half.Y, Y: sin*half.X + cos*half.Y}.Div(room).MaxSide()
	if !(room.MinSide() > 0 && zoom > 0) { // which is also so of NaN
		return math.Inf(1)
	}
	return zoom
}

// zoomNeeded returns the least zoom that hides the edges in all of some views.
func zoomNeeded(views []pose, half raster.Point) float64 {
	zoom := 1.0
	for _, view := range views {
		zoom = max(zoom, view.zoomNeeded(half))
	}
	return zoom
}

// largestPart returns the greatest fraction that passes a test which 0 passes.
func largestPart(passes func(part float64) bool) float64 {
	if passes(1) {
		return 1
	}
	low, high := 0.0, 1.0
	for range 12 {
		if middle := (low + high) / 2; passes(middle) {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}
