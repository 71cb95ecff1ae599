package dsp

import "math"

// Resample plays a stream at a speed as a tape would, with its pitch changed.
func Resample(in Stream, speed float64) Stream {
	cutoff := 1 / max(speed, 1) // of the low-pass that prevents aliasing
	radius := int(math.Ceil(sincRadius / cutoff))
	source := newStreamBuffer(in, radius)
	n := int64(0)
	return func(into []Sample) {
		for i := range into {
			whole, part := math.Modf(float64(n) * speed)
			var sum Sample
			for k, sample := range source.window(int64(whole)-int64(radius)+1, 2*radius) {
				sum = sum.Plus(sample.Times(sincAt(math.Abs(float64(k-radius+1)-part) * cutoff)))
			}
			into[i] = sum.Times(float32(cutoff))
			n++
		}
	}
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
