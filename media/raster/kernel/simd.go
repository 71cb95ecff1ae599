//go:build amd64 || arm64

package kernel

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

// hasSIMD says that the SIMD versions may be called. Every arm64 has NEON.
var hasSIMD = cpu.X86.HasAVX2 || runtime.GOARCH == "arm64"

// The SIMD versions check nothing. Each is given at least one block, and rows that are long enough.

//go:noescape
func fill(out []int16, value int16)

//go:noescape
func lerp(out, from, to, part []int16)

//go:noescape
func tint(row, part []int16, value, negated int16)

//go:noescape
func integrate(out, deltas, totals []int16, stride int)

//go:noescape
func hypot(out, a, b []int16)

//go:noescape
func lay(out, under, over, alpha []int16, negated int16)

//go:noescape
func lesser(out, a, b []int16)

//go:noescape
func unmultiply(out, row, alpha []int16)

//go:noescape
func sum(out []int16, rows [][]int16, weights []int16, bias, shift int32, least, most int16)

//go:noescape
func resample(out, row []int16, first []int32, weights []int16, groups int, least, most int16)

//go:noescape
func halve(out, upper, lower []int16)

//go:noescape
func halveRows(out, in []int16, width int)

//go:noescape
func mix(firstRow []int16, outStride, height int, in *[4][]int16, inStride int, m *Mix)

//go:noescape
func double(out, row []int16)

// transpose takes half a block of columns.
//
//go:noescape
func transpose(out, in *int16, outStride, inStride, rows int)

//go:noescape
func warp(out, picture []int16, stride int, line *Line, right, bottom int32)

//go:noescape
func widen8(out []int16, levels []byte)

//go:noescape
func widen10(out []int16, levels []byte)

//go:noescape
func narrow8(levels []byte, row []int16)

//go:noescape
func narrow10(levels []byte, row []int16)

//go:noescape
func pick(out []int16, pixels []byte, shift int)

// look stops at the first block that needs a cell which is not ready, and says how many colour samples came before it.
//
//go:noescape
func look(out, in *Pair, table *Table) (found int)

//go:noescape
func weave(pixels []byte, red, green, blue, alpha []int16)
