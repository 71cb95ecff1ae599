package anim

import "math"

// Thinned returns few of a dense track's keys, such that it passes within a tolerance of them all.
// The first and last stay, and so do both ends of any step that is not linear, such as a hold before a cut.
func (k Keys) Thinned(tolerance float64) Keys {
	if len(k) == 0 {
		return nil
	}
	thin := Keys{k[0]}
	for from := 0; from < len(k)-1; {
		from = k.farthestInLine(from, tolerance)
		thin = append(thin, k[from])
	}
	return thin
}

// farthestInLine returns the last key that a straight line from one can reach, and stay within a tolerance of those between.
func (k Keys) farthestInLine(from int, tolerance float64) int {
	// The lines that pass near enough to all the keys so far have slopes from least to most.
	least, most := math.Inf(-1), math.Inf(1)
	farthest := from + 1
	for to := from + 1; to < len(k) && least <= most && k[to-1].Easing.stored() == ""; to++ {
		rise, run := k[to].Value-k[from].Value, float64(k[to].Time-k[from].Time)
		if slope := rise / run; least <= slope && slope <= most {
			farthest = to
		}
		least, most = max(least, (rise-tolerance)/run), min(most, (rise+tolerance)/run)
	}
	return farthest
}

// ThinnedTo is Thinned with the tolerance raised until at most some keys are left, and also returns that tolerance.
// Steps that are not linear are never dropped, so where they are too many, so are the keys.
func (k Keys) ThinnedTo(tolerance float64, limit int) (thin Keys, reached float64) {
	const growth, maxTries = 1.25, 100
	thin = k.Thinned(tolerance)
	for try := 0; len(thin) > limit && try < maxTries; try++ {
		tolerance *= growth
		thin = k.Thinned(tolerance)
	}
	return thin, tolerance
}
