package lottie

import (
	"math"
	"math/rand/v2"

	"caskfilm/flow/lottie/signal"
	"caskfilm/media/anim"
	"caskfilm/media/lottie"
)

// selector says how much a text's animator takes in each letter of each line.
type selector struct {
	signal.Signal[func(row, i int) float64]
}

func (sel selector) weight(row, i int) signal.Number {
	return signal.Map(sel.Signal, func(weigh func(row, i int) float64) float64 { return weigh(row, i) })
}

func (s scope) selector(given lottie.Selector, lines [][]letter) selector {
	if given.IsExpression {
		s.omit("a text's expression selector")
		return selector{signal.Constant(func(int, int) float64 { return 0 })}
	}
	units, count := unitsOf(lines, given.Basis)
	// Spaces at the end may be numbered past the last unit. No letter may take that place, which no range reaches.
	order := append(rand.New(rand.NewPCG(1, 1)).Perm(count), count)
	unit := float64(count) / 100
	if given.Units == lottie.Index {
		unit = 1
	}
	start, end, offset := s.number(given.Start, 0), s.number(given.End, float64(max(count, 100))), s.number(given.Offset, 0)
	if !isGiven(given.End) && given.Units != lottie.Index {
		end = signal.Constant(100.0)
	}
	amount, smoothness := s.fraction(given.Amount, 1), s.fraction(given.Smoothness, 1)
	low, high := s.fraction(given.EaseLow, 0), s.fraction(given.EaseHigh, 0)
	ease := signal.Derive(func(t float64) anim.Easing {
		low, high := signal.Clamp(low.At(t), -1, 1), signal.Clamp(high.At(t), -1, 1)
		return anim.Bezier(max(low, 0), max(-low, 0), 1-max(high, 0), 1+min(high, 0))
	}, low.Cues, high.Cues)
	return selector{signal.Derive(func(t float64) func(row, i int) float64 {
		a, b := (start.At(t)+offset.At(t))*unit, (end.At(t)+offset.At(t))*unit
		return func(row, i int) float64 {
			index := units[row][i]
			if given.Random {
				index = order[index]
			}
			weight := ease.At(t).Of(selected(given.Shape, float64(index), min(a, b), max(a, b)))
			return signal.Clamp(0.5+(weight-0.5)/max(smoothness.At(t), 1e-8), 0, 1) * amount.At(t)
		}
	}, start.Cues, end.Cues, offset.Cues, amount.Cues, smoothness.Cues, ease.Cues)}
}

// unitsOf returns the number of the character, word or line that each letter is in, and how many there are.
func unitsOf(lines [][]letter, basis lottie.SelectorBasis) (units [][]int, count int) {
	for _, line := range lines {
		row := make([]int, len(line))
		for i, l := range line {
			row[i] = count
			space := l.character == ' '
			if basis == lottie.Words && space || basis == lottie.NonSpaces && !space || basis <= lottie.Characters {
				count++
			}
		}
		if units = append(units, row); basis >= lottie.Words {
			count++
		}
	}
	return units, count
}

// selected returns the weight of one unit in a range of them.
func selected(shape lottie.SelectorShape, index, start, end float64) float64 {
	along := signal.Clamp((index+0.5-start)/max(end-start, 1e-9), 0, 1)
	switch shape {
	case lottie.RampUp:
		return along
	case lottie.RampDown:
		return 1 - along
	case lottie.Triangle:
		return 1 - math.Abs(2*along-1)
	case lottie.Round:
		return 2 * math.Sqrt(along*(1-along))
	case lottie.Smooth:
		return (1 - math.Cos(2*math.Pi*along)) / 2
	}
	return signal.Clamp(min(end, index+1)-max(start, index), 0, 1)
}
