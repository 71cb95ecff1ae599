//go:build amd64 || arm64

package neural

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

// hasSIMD says that the SIMD versions may be called. Every arm64 has NEON.
var hasSIMD = cpu.X86.HasAVX2 || runtime.GOARCH == "arm64"

// The SIMD versions check nothing. Each is given at least one block.

//go:noescape
func pointwiseSIMD(out, in, residual, filter *float32, outStride, inStride, residualStride, depth, pixels int, floor float32)

//go:noescape
func depthwiseSIMD(out, above, level, below, filter *float32, pixels, channels, step int)

//go:noescape
func greaterSIMD(out, a, b []float32)

//go:noescape
func weightedSumSIMD(out, a, b []float32, partA, partB float32)
