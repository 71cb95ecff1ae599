// Package mediatime is exact time: integer ticks, rational rates, half-open ranges and timecode.
package mediatime

import (
	"fmt"
	"math"
	"math/bits"
	"strings"
)

// Ticks is an instant or a length of time.
type Ticks int64

const (
	// Second divides evenly by every common frame rate and sample rate.
	Second      Ticks = 705_600_000
	Millisecond       = Second / 1000
	Minute            = 60 * Second
	Hour              = 60 * Minute

	// Forever is later than any real time, and small enough to add to.
	Forever Ticks = math.MaxInt64 / 4
)

// Decimal writes t as seconds to the microsecond, which names one frame at any rate.
func (t Ticks) Decimal() string {
	micros, sign := mulDiv(int64(t), 1e6, int64(Second)), ""
	if micros < 0 {
		micros, sign = -micros, "-"
	}
	text := fmt.Sprintf("%s%d.%06d", sign, micros/1e6, micros%1e6)
	return strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
}

func (t Ticks) String() string { return t.Decimal() + " s" }

// Round returns the nearest multiple of step. Halves round up.
func (t Ticks) Round(step Ticks) Ticks { return (t + step/2).Floor(step) }

// Floor returns the last multiple of step that is not after t.
func (t Ticks) Floor(step Ticks) Ticks {
	return t - (t%step+step)%step
}

// Ceil returns the first multiple of step that is not before t.
func (t Ticks) Ceil(step Ticks) Ticks { return -(-t).Floor(step) }

// Abs returns the distance of t from zero.
func (t Ticks) Abs() Ticks { return max(t, -t) }

// Scaled returns t × by / over, to the nearest tick. Neither may be negative.
func (t Ticks) Scaled(by, over Ticks) Ticks { return Ticks(mulDiv(int64(t), int64(by), int64(over))) }

// Over returns t as a fraction of a length, for what is drawn or heard rather than placed.
func (t Ticks) Over(length Ticks) float64 { return float64(t) / float64(length) }

// CommonStep returns the longest step of which both a and b are multiples.
func CommonStep(a, b Ticks) Ticks { return Ticks(gcd(int64(a), int64(b))) }

// mulDiv returns n*mul/div to the nearest integer. The product has 128 bits, and a result
// beyond Forever saturates, so that a file's absurd timestamp cannot wrap into a plausible one.
func mulDiv(n, mul, div int64) int64 {
	if n < 0 {
		return -mulDiv(-max(n, -math.MaxInt64), mul, div)
	}
	high, low := bits.Mul64(uint64(n), uint64(mul))
	low, carry := bits.Add64(low, uint64(div/2), 0)
	high += carry
	if high >= uint64(div) {
		return int64(Forever)
	}
	quotient, _ := bits.Div64(high, low, uint64(div))
	return int64(min(quotient, uint64(Forever)))
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
