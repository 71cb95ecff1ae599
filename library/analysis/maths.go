package analysis

import (
	"math"
	"slices"

	"caskfilm/media/mediatime"
)

// quantile returns the value that a fraction of some values lie below. It sorts them.
func quantile[T float32 | float64](values []T, fraction float64) T {
	slices.Sort(values)
	return values[int(fraction*float64(len(values)-1))]
}

func rounded(value float64, decimals int) float64 {
	return math.Round(value*math.Pow10(decimals))/math.Pow10(decimals) + 0 // which turns -0 into 0
}

func seconds(value float64) mediatime.Ticks {
	return mediatime.Ticks(math.Round(value * float64(mediatime.Second)))
}
