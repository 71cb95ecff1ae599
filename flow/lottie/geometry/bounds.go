package geometry

import (
	"caskfilm/flow/lottie/signal"
	"caskfilm/media/lottie"
	"caskfilm/media/vector"
)

// PointOf takes the first two numbers, bounded.
func PointOf(v lottie.Vector) vector.Point { return vector.Pt(Bounded(v.At(0)), Bounded(v.At(1))) }

// Bounded keeps a coordinate where geometry cannot overflow.
func Bounded(coordinate float64) float64 { return signal.Clamp(coordinate, -1e7, 1e7) }
