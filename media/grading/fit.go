package grading

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"caskfilm/media/effect"
)

var (
	balanceParams = model{"exposure", "temperature", "tint"}
	toneParams    = model{"contrast", "gamma", "saturation", "recovery"}
	curveParams   = perChannel("gain", "lift", "gamma", "shadows", "highlights")
)

// model is the parameters that a grade may use.
type model []effect.ParamName

// models are those to try, from the simplest up.
var models = []model{
	balanceParams,
	slices.Concat(balanceParams, toneParams),
	slices.Concat(balanceParams, toneParams, perChannel("gain", "lift", "gamma")),
	slices.Concat(balanceParams, toneParams, curveParams, model{"hue"}),
	slices.Concat(balanceParams, toneParams, curveParams, model{"hue"}, effect.Mixer[:]),
}

func perChannel(names ...effect.ParamName) (all model) {
	for _, name := range names {
		for _, channel := range effect.Channels {
			all = append(all, channel+name)
		}
	}
	return all
}

// fitting is the search for a grade that takes one colour of each pair to the other. Its errors are in 8-bit levels.
type fitting struct {
	pairs []pair
	// look comes after the grade.
	look Look
}

// fittingThrough is the fitting for pairs whose two sides have yet to go through their looks.
func fittingThrough(pairs []pair, shotLook, referenceLook Look) fitting {
	for i, p := range pairs {
		pairs[i].reference = referenceLook.apply(p.reference)
	}
	return fitting{pairs: pairs, look: shotLook}
}

// simplest returns the grade of fewest parameters that is about as good as any.
func (f fitting) simplest() effect.Adjustment {
	const closeEnough, worthwhile = 0.5, 0.9
	var best, latest effect.Adjustment
	least := math.Inf(1)
	for _, model := range models {
		latest = f.improved(latest, model)
		if left := f.meanError(latest); left < least*worthwhile-0.05 {
			best, least = latest, left
		}
		if least < closeEnough {
			break
		}
	}
	return f.withWhites(best)
}

// withWhites raises what is clipped in the shot to where it is, on the whole, in the reference.
// Those pairs are far off under any grade, so the fit itself has given up on them.
func (f fitting) withWhites(grade effect.Adjustment) effect.Adjustment {
	const steps, worthwhile = 20, 0.1
	best, least := grade, math.Inf(1)
	for step := range steps + 1 {
		next := effect.Adjustment{"whites": float64(step) / steps}
		maps.Copy(next, grade)
		var left float64
		for i, off := range f.errors(next) {
			left += math.Abs(off) * f.pairs[i/3].share / 3
		}
		if step == 0 {
			least = left - worthwhile
		} else if left < least {
			best, least = next, left
		}
	}
	return best
}

// errors returns how far off each channel of each pair is.
func (f fitting) errors(grade effect.Adjustment) []float64 {
	change, errors := grade.Function(), make([]float64, 0, 3*len(f.pairs))
	for _, p := range f.pairs {
		off := f.look.apply(change(p.shot).Clamped()).Plus(p.reference.Times(-1)).Times(255)
		errors = append(errors, float64(off.R), float64(off.G), float64(off.B))
	}
	return errors
}

// meanError counts no error as more than a gross one, which comes from something that has moved.
func (f fitting) meanError(grade effect.Adjustment) (mean float64) {
	const gross = 20
	for i, off := range f.errors(grade) {
		mean += min(math.Abs(off), gross) * f.pairs[i/3].weight / 3
	}
	return mean
}

// restraint is what it costs to move a parameter, so that a grade stays tame for the colours that no pair has.
func restraint(name effect.ParamName) float64 {
	switch {
	case slices.Contains(balanceParams, name):
		return 0.0005
	case name == "hue":
		return 0.0002
	case name == "recovery":
		return 0.005
	}
	return 0.05
}

// cost is Cauchy's loss at a scale, which gives up on a pair that is far off, and the restraint. It also returns each error's weight.
func (f fitting) cost(grade effect.Adjustment, model model, errors []float64, scale float64) (cost float64, weights []float64) {
	for i, p := range f.pairs {
		off := errors[3*i : 3*i+3]
		relative := 1 + (off[0]*off[0]+off[1]*off[1]+off[2]*off[2])/(3*scale*scale)
		cost += p.weight * math.Log(relative)
		weight := p.weight / (3 * scale * scale * relative)
		weights = append(weights, weight, weight, weight)
	}
	for _, name := range model {
		cost += restraint(name) * grade[name] * grade[name]
	}
	return cost, weights
}

// improved moves some parameters of a grade by the method of Levenberg and Marquardt.
func (f fitting) improved(grade effect.Adjustment, model model) effect.Adjustment {
	const maxSteps, maxDamping = 25, 1e3
	damping := 1e-3
	for range maxSteps {
		errors, scale := f.errors(grade), max(2*f.meanError(grade), 3)
		cost, weights := f.cost(grade, model, errors, scale)
		curvature, slope := f.normalEquations(grade, model, errors, weights)
		gained := 0.0
		for gained <= 0 && damping < maxDamping {
			next := stepped(grade, model, curvature, slope, damping)
			nextCost, _ := f.cost(next, model, f.errors(next), scale)
			if gained = cost - nextCost; gained > 0 {
				grade, damping = next, damping/10
			} else {
				damping *= 10
			}
		}
		if gained < cost/500 {
			break
		}
	}
	return grade
}

func (f fitting) normalEquations(grade effect.Adjustment, model model, errors, weights []float64) (*mat.SymDense, *mat.VecDense) {
	jacobian, weighted := mat.NewDense(len(model), len(errors), nil), mat.NewVecDense(len(errors), nil)
	for i := range errors {
		weighted.SetVec(i, errors[i]*math.Sqrt(weights[i]))
	}
	for row, name := range model {
		const nudge = 0.005
		nudged := effect.Adjustment{}
		maps.Copy(nudged, grade)
		nudged[name] += nudge
		for i, off := range f.errors(nudged) {
			jacobian.Set(row, i, (off-errors[i])/nudge*math.Sqrt(weights[i]))
		}
	}
	var curvature mat.SymDense
	var slope mat.VecDense
	curvature.SymOuterK(1, jacobian)
	slope.MulVec(jacobian, weighted)
	for i, name := range model {
		curvature.SetSym(i, i, curvature.At(i, i)+restraint(name))
		slope.SetVec(i, slope.AtVec(i)+restraint(name)*grade[name])
		// A parameter that is pressed against the end of its range stays there, and the others make up for it.
		low, high := effect.AdjustmentRange(name)
		if grade[name] <= low && slope.AtVec(i) > 0 || grade[name] >= high && slope.AtVec(i) < 0 {
			curvature.SetSym(i, i, 1e9)
		}
	}
	return &curvature, &slope
}

func stepped(grade effect.Adjustment, model model, curvature *mat.SymDense, slope *mat.VecDense, damping float64) effect.Adjustment {
	damped := mat.DenseCopyOf(curvature)
	for i := range model {
		damped.Set(i, i, damped.At(i, i)*(1+damping))
	}
	var step mat.VecDense
	if err := step.SolveVec(damped, slope); err != nil {
		return grade
	}
	next := effect.Adjustment{}
	for i, name := range model {
		low, high := effect.AdjustmentRange(name)
		next[name] = min(max(grade[name]-step.AtVec(i), low), high)
	}
	return next
}
