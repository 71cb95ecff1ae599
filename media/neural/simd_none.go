//go:build !amd64 && !arm64

package neural

// This processor has no SIMD versions, so these are never called.
var hasSIMD = false

func pointwiseSIMD(_, _, _, _ *float32, _, _, _, _, _ int, _ float32) {}
func depthwiseSIMD(_, _, _, _, _ *float32, _, _, _ int)               {}
func greaterSIMD(_, _, _ []float32)                                   {}
func weightedSumSIMD(_, _, _ []float32, _, _ float32)                 {}
