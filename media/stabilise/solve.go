package stabilise

import (
	"math"
	"math/cmplx"
	"sort"

	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

// Options say how footage is steadied.
type Options struct {
	// Span is the source time that the zoom and a locked view are chosen for. Frames outside it are steadied as far as those allow.
	Span mediatime.Range
	// Locked holds the view still. Otherwise it keeps the camera's moves that last longer than about the Smoothing.
	Locked    bool
	Smoothing mediatime.Ticks
	MaxZoom   float64
	// Shape is the upright picture's size.
	Shape raster.Point
}

// Path is a steadied view for each frame. It is plain data.
type Path struct {
	Zoom  float64 `json:"zoom"`
	Views []View  `json:"views"`
	// Limited means that some motion is left in the span, since hiding it would take more than the most zoom.
	Limited bool `json:"limited,omitempty"`
}

// PathID stands for a path and all that it was made from.
type PathID string

// View maps fractions of the steadied picture to those of the frame that starts at a source time.
type View struct {
	Time mediatime.Ticks `json:"time"`
	Warp raster.Affine   `json:"warp"`
}

// WarpAt returns the view of the frame that starts at or before a source time. The first and last are held.
func (p *Path) WarpAt(start mediatime.Ticks) raster.Affine {
	return p.Views[max(sort.Search(len(p.Views), func(i int) bool { return p.Views[i].Time > start })-1, 0)].Warp
}

func (p pose) warp(zoom float64, half raster.Point) raster.Affine {
	factor := cmplx.Exp(p.turn) / complex(zoom, 0)
	centred := raster.RectToRect(raster.Unit, raster.Rect{Min: half.Times(-1), Max: half})
	view := raster.Affine{XX: real(factor), XY: -imag(factor), X: real(p.shift), YX: imag(factor), YY: real(factor), Y: imag(p.shift)}
	return centred.Then(view).Then(centred.Inverse())
}

// Solve steadies each shot by itself, with one zoom for them all. There is at least one step.
func Solve(steps []Step, o Options) *Path {
	half := o.Shape.Times(0.5 / o.Shape.MaxSide())
	path := &Path{Zoom: 1}
	var shots []shot
	for len(steps) > 0 {
		length := 1
		for length < len(steps) && !steps[length].Cut {
			length++
		}
		s := newShot(steps[:length], o.Span, half)
		limited := s.chooseViews(o)
		needed := s.zoomNeeded(s.views)
		path.Zoom, path.Limited = max(path.Zoom, min(needed, o.MaxZoom)), path.Limited || limited || needed > o.MaxZoom
		shots, steps = append(shots, s), steps[length:]
	}
	for _, s := range shots {
		s.keepWithin(path.Zoom)
		for n, view := range s.views {
			path.Views = append(path.Views, View{Time: s.steps[n].Time, Warp: view.warp(path.Zoom, half)})
		}
	}
	return path
}

// shot is the frames between two cuts. Those from first to before last are in the span.
type shot struct {
	steps       []Step
	views       []pose
	first, last int
	half        raster.Point
}

func newShot(steps []Step, span mediatime.Range, half raster.Point) shot {
	from := func(t mediatime.Ticks) int {
		return sort.Search(len(steps), func(i int) bool { return steps[i].Time >= t-mediatime.Millisecond })
	}
	return shot{steps: steps, first: from(span.Start), last: max(from(span.Start), from(span.End)), half: half}
}

func (s *shot) zoomNeeded(views []pose) float64 { return zoomNeeded(views[s.first:s.last], s.half) }

// chooseViews reports whether a locked view had to give way.
func (s *shot) chooseViews(o Options) (limited bool) {
	smooth := smoothViews(s.steps, o.Smoothing)
	s.views = smooth
	if s.first == s.last {
		return false
	}
	path := cameraPath(s.steps, s.first)
	still := stillViews(path, s.first, s.last)
	if o.Locked {
		part := largestPart(func(part float64) bool { return s.zoomNeeded(s.tethered(still, smooth, part)) <= o.MaxZoom })
		s.views = s.tethered(still, smooth, part)
		return part < 1
	}
	// Smoothing leaves a slow wander. A shot that was meant to be still, or one even pan, is made so if that costs little more zoom.
	const dearer, trifle = 1.3, 0.01
	// To smooth a pan's start or end takes far more zoom than its shake does, and is worth only so many times as much.
	const timesShake, alwaysWorth = 4, 0.08
	quarter := smoothViews(s.steps, o.Smoothing/4)
	worthwhile := min(1+max(timesShake*(s.zoomNeeded(quarter)-1), alwaysWorth), o.MaxZoom)
	affordable := min(1+dearer*(s.zoomNeeded(smooth)-1)+trifle, worthwhile)
	for _, views := range [][]pose{still, panViews(s.steps, path, s.first, s.last)} {
		if s.zoomNeeded(views) <= affordable {
			s.views = s.tethered(views, smooth, 1)
			return false
		}
	}
	if s.zoomNeeded(s.views) > worthwhile {
		s.views = smoothViews(s.steps, o.Smoothing/2)
	}
	if s.zoomNeeded(s.views) > worthwhile {
		s.views = quarter
	}
	return false
}

// tethered returns views that stray from the smooth ones by at most a part of what they do in the span.
// So where the camera moves off outside the span, they follow it smoothly.
func (s *shot) tethered(views, smooth []pose, part float64) []pose {
	const slack, longest = 0.01, 1
	farther := func(most, apart float64) float64 { return max(most, within(math.Abs(apart), longest)) }
	limit := pose{shift: complex(slack, slack), turn: complex(slack, slack)}
	for n := s.first; n < s.last; n++ {
		limit = limit.each(views[n].minus(smooth[n]), farther)
	}
	held := make([]pose, len(views))
	for n := range held {
		held[n] = smooth[n].plus(views[n].minus(smooth[n]).each(limit.times(part), within))
	}
	return held
}

// within clamps a number to a limit either side of zero. A path that has overflowed gives NaN, which counts as zero.
func within(number, limit float64) float64 {
	if math.IsNaN(number) {
		return 0
	}
	return min(max(number, -limit), limit)
}

// keepWithin weakens the steadying wherever it would show an edge at a zoom, and eases into and out of that.
// Frames outside the span never weaken those in it.
func (s *shot) keepWithin(zoom float64) {
	const easing = mediatime.Second / 2
	parts := make([]float64, len(s.views))
	for n, view := range s.views {
		parts[n] = largestPart(func(part float64) bool { return view.times(part).zoomNeeded(s.half) <= zoom })
	}
	for _, run := range [][2]int{{0, s.first}, {s.first, s.last}, {s.last, len(parts)}} {
		for n := run[0] + 1; n < run[1]; n++ {
			parts[n] = min(parts[n], parts[n-1]+(s.steps[n].Time-s.steps[n-1].Time).Over(easing))
		}
		for n := run[1] - 2; n >= run[0]; n-- {
			parts[n] = min(parts[n], parts[n+1]+(s.steps[n+1].Time-s.steps[n].Time).Over(easing))
		}
	}
	for n, part := range parts {
		s.views[n] = s.views[n].times(part)
	}
}
