package stabilise

import (
	"math"
	"math/cmplx"

	"caskfilm/media/mediatime"
)

// lineFit is weighted least squares of poses against time.
type lineFit struct {
	weight, t, tt float64
	p, tp         pose
}

func (f *lineFit) add(seconds float64, p pose, weight float64) {
	f.weight, f.t, f.tt = f.weight+weight, f.t+weight*seconds, f.tt+weight*seconds*seconds
	f.p, f.tp = f.p.plus(p.times(weight)), f.tp.plus(p.times(weight*seconds))
}

func (f *lineFit) at(seconds float64) pose {
	const tiny = 1e-9
	middle, mean := f.t/f.weight, f.p.times(1/f.weight)
	slope := f.tp.times(1 / f.weight).minus(mean.times(middle)).times(1 / (f.tt/f.weight - middle*middle + tiny))
	return mean.plus(slope.times(seconds - middle))
}

// smoothViews returns, for each frame of a shot, where a camera that moves smoothly would have its view in that frame.
//
// That is a line through the neighbouring frames' views, so a pan does not lag at the shot's ends. They are taken as this frame
// sees them, which stays exact however far the camera has come.
func smoothViews(shot []Step, smoothing mediatime.Ticks) []pose {
	const reach = 3 // times the smoothing, which is about the weights' standard deviation
	factors := make([]complex128, len(shot))
	for i, step := range shot {
		factors[i] = cmplx.Exp(step.Turn)
	}
	views := make([]pose, len(shot))
	for i, here := range shot {
		var fit lineFit
		add := func(n int, view pose) (near bool) {
			apart := shot[n].Time - here.Time
			far := apart.Over(reach * smoothing)
			closeness := max(1-far*far, 0)
			fit.add(apart.Over(mediatime.Second), view, closeness*closeness*closeness)
			return closeness > 0
		}
		view, factor := pose{}, complex128(1)
		for n := i; add(n, view) && n > 0; n-- {
			view, factor = pose{shift: view.shift + factor*shot[n].Shift, turn: view.turn + shot[n].Turn}, factor*factors[n]
		}
		view, factor = pose{}, 1
		for n := i + 1; n < len(shot); n++ {
			factor /= factors[n]
			view = pose{shift: view.shift - factor*shot[n].Shift, turn: view.turn - shot[n].Turn}
			if !add(n, view) {
				break
			}
		}
		views[i] = fit.at(0)
	}
	return views
}

// cameraPath returns where each frame of a shot lies in one of them.
func cameraPath(shot []Step, origin int) []pose {
	path := make([]pose, len(shot))
	for n := origin + 1; n < len(shot); n++ {
		path[n] = shot[n].pose().inverse().then(path[n-1])
	}
	for n := origin - 1; n >= 0; n-- {
		path[n] = shot[n+1].pose().then(path[n+1])
	}
	return path
}

// stillViews returns the views of a camera on a tripod, aimed at the middle of where this one pointed from frame first to before last.
func stillViews(path []pose, first, last int) []pose {
	least, most := path[first], path[first]
	for _, p := range path[first:last] {
		least, most = least.each(p, math.Min), most.each(p, math.Max)
	}
	views := make([]pose, len(path))
	for n, p := range path {
		views[n] = least.plus(most).times(0.5).then(p.inverse())
	}
	return views
}

// panViews is stillViews for a camera that moves at one speed.
func panViews(shot []Step, path []pose, first, last int) []pose {
	seconds := func(n int) float64 { return (shot[n].Time - shot[first].Time).Over(mediatime.Second) }
	var fit lineFit
	for n := first; n < last; n++ {
		fit.add(seconds(n), path[n], 1)
	}
	views := make([]pose, len(path))
	for n, p := range path {
		views[n] = fit.at(seconds(n)).then(p.inverse())
	}
	return views
}
