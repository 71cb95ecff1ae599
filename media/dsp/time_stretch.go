package dsp

import "math"

const (
	// A grain lasts two hops, and may be taken up to grainTolerance from where it belongs. That is half a period of the lowest voice.
	grainHop, grainTolerance = 16 * ControlPeriod, 8 * ControlPeriod
)

// Pace says how many samples of a source have passed by each sample that is played. It only ever rises.
type Pace func(n int64) float64

// Steady returns the pace of one speed.
func Steady(speed float64) Pace { return func(n int64) float64 { return float64(n) * speed } }

// TimeStretch plays a stream at a pace with its pitch kept, by overlapping grains where their waves agree (WSOLA).
// Each grain is sought around its own true time, so the result never drifts.
func TimeStretch(in Stream, pace Pace) Stream {
	source := NewBuffer(in, 4*grainHop+2*grainTolerance)
	fading := make([]Sample, grainHop)
	last := int64(0)
	return inBlocks(grainHop, func(first int64, block []Sample) {
		copy(fading, source.Window(last, grainHop))
		earliest := int64(math.Round(pace(first+grainHop))) - grainHop - grainTolerance
		candidates := source.Window(earliest, grainHop+2*grainTolerance)
		best := bestMatch(fading, candidates)
		for i, sample := range candidates[best:][:grainHop] {
			block[i] = fading[i].Times(1 - crossfade[i]).Plus(sample.Times(crossfade[i]))
		}
		last = earliest + int64(best) + grainHop
	})
}

var crossfade = func() (curve [grainHop]float32) {
	for i := range curve {
		curve[i] = float32(1-math.Cos(math.Pi*float64(i)/grainHop)) / 2
	}
	return curve
}()

// bestMatch returns the offset at which some samples correlate best with a template. With nothing to go by, that is the middle.
func bestMatch(template, candidates []Sample) int {
	const coarse = 4
	correlation := func(at, stride int) float64 {
		var product, power float32
		for i := 0; i < len(template); i += stride {
			a, b := template[i], candidates[at+i]
			product, power = product+a[0]*b[0]+a[1]*b[1], power+b[0]*b[0]+b[1]*b[1]
		}
		return float64(product) / math.Sqrt(float64(power)+1e-9)
	}
	search := func(centre, radius, stride int) int {
		best, bestScore := centre, correlation(centre, stride)
		for at := max(centre-radius, 0); at <= min(centre+radius, len(candidates)-len(template)); at += stride {
			if score := correlation(at, stride); score > bestScore {
				best, bestScore = at, score
			}
		}
		return best
	}
	return search(search(grainTolerance, grainTolerance, coarse), coarse, 1)
}

// PitchShift changes a stream's pitch and not its speed.
func PitchShift(in Stream, semitones float64) Stream {
	ratio := math.Exp2(semitones / 12)
	return Resample(TimeStretch(in, Steady(1/ratio)), Steady(ratio))
}
