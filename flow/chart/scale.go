package chart

import (
	"math"
	"strconv"
)

// scale is the range of a value axis, and its ticks.
type scale struct {
	low, high float64
	ticks     []float64
}

// newScale finds round ticks that make no more than some intervals. An end that is exact stays where it is.
func newScale(low, high float64, exactLow, exactHigh bool, intervals int, whole bool) scale {
	const narrowest = 1e-9
	if high-low < narrowest*max(1, math.Abs(high)) {
		high = low + max(1, math.Abs(low)/10)
	}
	step := roundStep(low, high, max(intervals, 2), whole)
	first, last := math.Floor(low/step+slack), math.Ceil(high/step-slack)
	s := scale{low: first * step, high: last * step}
	if exactLow {
		s.low, first = low, math.Ceil(low/step-slack)
	}
	if exactHigh {
		s.high, last = high, math.Floor(high/step+slack)
	}
	for i := first; i <= last; i++ {
		s.ticks = append(s.ticks, tickAt(i, step))
	}
	return s
}

// tickAt drops the noise of the multiplication, so that 3 × 0.1 is the same tick as 6 × 0.05.
func tickAt(index, step float64) float64 {
	tick, _ := strconv.ParseFloat(strconv.FormatFloat(index*step, 'e', 12, 64), 64)
	return tick
}

// slack keeps a value that is on a tick, but for rounding, from needing the next.
const slack = 1e-9

// roundStep returns the least of 1, 2, 2.5 and 5 times a power of ten that is enough. Whole values get whole ticks.
func roundStep(low, high float64, intervals int, whole bool) float64 {
	for power := int(math.Floor(math.Log10((high - low) / float64(intervals)))); ; power++ {
		for _, multiple := range []float64{1, 2, 2.5, 5} {
			step := multiple * math.Pow10(power)
			fits := math.Ceil(high/step-slack)-math.Floor(low/step+slack) <= float64(intervals)
			if fits && (!whole || step >= 1) && (multiple != 2.5 || power > 0) {
				return step
			}
		}
	}
}

// scaleOf starts bars and areas at zero. A line does too, unless that would flatten it.
func (c *canvas) scaleOf(d *Data, intervals int) scale {
	extent := c.extent(d)
	low, high := extent.Low, extent.High
	exactLow, exactHigh := c.Min != nil && *c.Min <= low, c.Max != nil && *c.Max >= high
	farFromZero := low < high && (low > high/2 || high < low/2) && low*high > 0
	if c.Kind != Line || !farFromZero && !exactLow {
		low, high = min(low, 0), max(high, 0)
	}
	if exactLow = exactLow && (*c.Min <= low || c.Kind == Area); exactLow {
		low = *c.Min
	}
	if exactHigh = exactHigh && *c.Max >= high; exactHigh {
		high = *c.Max
	}
	return newScale(low, high, exactLow, exactHigh, intervals, extent.Whole)
}

// Decimals is how many its values need, up to two, or more to give the largest three digits.
func (d *Data) Decimals() (decimals int) {
	low, high := d.Bounds()
	most := int(clamp(2-math.Floor(math.Log10(max(-low, high))), 2, 10))
	for _, series := range d.Series {
		for _, value := range series.Values {
			for ; decimals < most; decimals++ {
				if shifted := value.orZero() * math.Pow10(decimals); math.Abs(shifted-math.Round(shifted)) <= 1e-9*math.Abs(shifted) {
					break
				}
			}
		}
	}
	return decimals
}
