package framing

import (
	"math"
	"slices"
)

// hold is a run of targets for which the crop stays at one position.
type hold struct {
	first, last int
	position    float64
}

func (h hold) middle() int { return (h.first + h.last) / 2 }

// These are in the units of [Target.cost].
const (
	// startCost is paid for each move, so none is made for a small gain.
	startCost = 1.5
	// A second of moving costs little beside a subject who walks, so that a walk is one pan and not many.
	movingCost, walkingCost = 1.2, 0.3
)

// holds finds the cheapest way through the shot, where at each target the crop is either held at one of many positions or moving.
func (o operator) holds() []hold {
	positions := o.positions()
	// held[p] is the cheapest way to be holding position p now, and since[p] is when that hold began.
	held, since := make([]float64, len(positions)), make([]int, len(positions))
	moving := startCost
	// ended[i] is the hold that a move at target i has just left, if it has.
	ended := make([]*hold, len(o.Targets))
	cheapest := func(last int) (hold, float64) {
		p := slices.Index(held, slices.Min(held))
		return hold{first: since[p], last: last, position: positions[p]}, held[p]
	}
	for i, target := range o.Targets {
		wasMoving := moving
		if h, cost := cheapest(i - 1); i > 0 && cost+startCost <= moving {
			moving, ended[i] = cost+startCost, &h
		}
		moving += o.step * o.costOfMoving(i)
		for p, position := range positions {
			if wasMoving < held[p] {
				held[p], since[p] = wasMoving, i
			}
			held[p] += o.step * target.cost(position)
		}
	}
	var holds []hold
	i := len(o.Targets) - 1
	if h, cost := cheapest(i); cost <= moving {
		holds, i = append(holds, h), h.first-1
	}
	for ; i > 0; i-- {
		if h := ended[i]; h != nil {
			holds, i = append(holds, *h), h.first
		}
	}
	slices.Reverse(holds)
	return holds
}

// positions lists where the crop can be held, from the middle outwards, so that the middle wins a tie.
func (o operator) positions() []float64 {
	const perWindow, most = 60, 200
	travel := (1 - o.window) / 2
	count := min(math.Ceil(travel/o.window*perWindow), most)
	positions := []float64{0.5}
	for n := 1.0; n <= count; n++ {
		positions = append(positions, 0.5-travel*n/count, 0.5+travel*n/count)
	}
	return positions
}

func (o operator) costOfMoving(sample int) float64 {
	const walking = 0.06 // windows a second
	around := o.samples(0.5)
	from, to := o.Targets[max(sample-around, 0)], o.Targets[min(sample+around, len(o.Targets)-1)]
	if from.known() && to.known() && math.Abs(to.Centre-from.Centre) > walking*o.window {
		return walkingCost
	}
	return movingCost
}
