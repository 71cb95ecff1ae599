package vision

import (
	"math/cmplx"
	"math/rand/v2"

	"caskfilm/media/raster"
)

// Similarity turns, scales and shifts a picture. With points as complex numbers, it takes z to Turn·z + Shift.
type Similarity struct{ Turn, Shift complex128 }

// identity moves nothing.
var identity = Similarity{Turn: 1}

func complexOf(p raster.Point) complex128 { return complex(p.X, p.Y) }

func pointOf(z complex128) raster.Point { return raster.Point{X: real(z), Y: imag(z)} }

func squared(z complex128) float64 { return real(z)*real(z) + imag(z)*imag(z) }

// Apply maps a point.
func (s Similarity) Apply(p raster.Point) raster.Point { return pointOf(s.Turn*complexOf(p) + s.Shift) }

// match is a point in two frames, and how much it counts.
type match struct {
	from, to complex128
	weight   float64
}

// miss is how far a match is from where the similarity would take it.
func (s Similarity) miss(m match) complex128 { return m.to - s.Turn*m.from - s.Shift }

// fitSimilarity is weighted least squares. Points that lie within a stiffness of each other say little of turning and scaling.
func fitSimilarity(matches []match, weigh func(match) float64, stiffness float64) Similarity {
	var total, spread float64
	var from, to, product complex128
	for _, m := range matches {
		weight := weigh(m)
		w := complex(weight, 0)
		total, spread = total+weight, spread+weight*squared(m.from)
		from, to, product = from+w*m.from, to+w*m.to, product+w*m.to*cmplx.Conj(m.from)
	}
	if total == 0 {
		return identity
	}
	from, to = from/complex(total, 0), to/complex(total, 0)
	prior := stiffness * stiffness
	turn := (product/complex(total, 0) - to*cmplx.Conj(from) + complex(prior, 0)) / complex(spread/total-squared(from)+prior, 0)
	return Similarity{Turn: turn, Shift: to - turn*from}
}

// consensus returns the similarity that the most weight agrees with to within a tolerance (RANSAC).
// Agreement counts for more where it is spread wide, since a background surrounds its subject.
func consensus(matches []match, tolerance, stiffness float64) Similarity {
	const trials = 48
	random := rand.New(rand.NewPCG(1, 1)) // the same frames must give the same answer
	total := 0.0
	for _, m := range matches {
		total += m.weight
	}
	draw := func() match {
		left := random.Float64() * total
		for _, m := range matches {
			if left -= m.weight; left <= 0 {
				return m
			}
		}
		return matches[0]
	}
	best, most := identity, 0.0
	for trial := 0; trial < trials && total > 0; trial++ {
		guess := fitSimilarity([]match{draw(), draw()}, func(match) float64 { return 1 }, stiffness)
		var support, squares float64
		var sum complex128
		for _, m := range matches {
			weight := m.weight * biweight(squared(guess.miss(m)), tolerance)
			support, sum, squares = support+weight, sum+complex(weight, 0)*m.from, squares+weight*squared(m.from)
		}
		if support == 0 {
			continue
		}
		variance := squares/support - squared(sum)/(support*support)
		if score := support * support * (variance + stiffness*stiffness); score > most {
			best, most = guess, score
		}
	}
	return best
}

// refit polishes a similarity by the matches that lie within a tolerance of it.
func (s Similarity) refit(matches []match, tolerance, stiffness float64) Similarity {
	const rounds = 3
	for range rounds {
		s = fitSimilarity(matches, func(m match) float64 { return m.weight * biweight(squared(s.miss(m)), tolerance) }, stiffness)
	}
	return s
}

// biweight is Tukey's: 1 for no miss, falling to 0 at a tolerance.
func biweight(squaredMiss, tolerance float64) float64 {
	near := max(1-squaredMiss/(tolerance*tolerance), 0)
	return near * near
}
