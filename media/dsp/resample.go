package dsp

import "math"

// Resample plays a stream at a pace as a tape would, with its pitch changed.
func Resample(in Stream, pace Pace) Stream {
	const maxSpeed = 32
	source := NewBuffer(in, maxSpeed*sincRadius)
	return inBlocks(ControlPeriod, func(first int64, block []Sample) {
		start := pace(first)
		speed := (pace(first+ControlPeriod) - start) / ControlPeriod
		cutoff := 1 / min(max(speed, 1), maxSpeed) // of the low-pass that prevents aliasing
		radius := int(math.Ceil(sincRadius / cutoff))
		for i := range block {
			whole, part := math.Modf(start + float64(i)*speed)
			var sum Sample
			for k, sample := range source.Window(int64(whole)-int64(radius)+1, 2*radius) {
				sum = sum.Plus(sample.Times(sincAt(math.Abs(float64(k-radius+1)-part) * cutoff)))
			}
			block[i] = sum.Times(float32(cutoff))
		}
	})
}

const sincRadius, sincResolution = 16, 512

var sincTable = func() (table [(sincRadius+1)*sincResolution + 2]float32) {
	for i := range sincRadius * sincResolution {
		table[i] = float32(windowedSinc(float64(i)/sincResolution, sincRadius))
	}
	return table
}()

func sincAt(distance float64) float32 {
	i := int(distance * sincResolution)
	return sincTable[i] + (sincTable[i+1]-sincTable[i])*float32(distance*sincResolution-float64(i))
}

// windowedSinc is the weight of a sample at a distance, under a Hann window that ends at a radius.
func windowedSinc(distance, radius float64) float64 {
	if distance == 0 {
		return 1
	}
	angle := math.Pi * distance
	return math.Sin(angle) / angle * (1 + math.Cos(angle/radius)) / 2
}
