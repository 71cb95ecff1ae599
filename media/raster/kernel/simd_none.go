//go:build !amd64 && !arm64

package kernel

// This processor has no SIMD versions, so these are never called.
var hasSIMD = false

func fill([]int16, int16)                                            {}
func lerp(_, _, _, _ []int16)                                        {}
func tint(_, _ []int16, _, _ int16)                                  {}
func integrate(_, _, _ []int16, _ int)                               {}
func hypot(_, _, _ []int16)                                          {}
func lay(_, _, _, _ []int16, _ int16)                                {}
func lesser(_, _, _ []int16)                                         {}
func unmultiply(_, _, _ []int16)                                     {}
func sum(_ []int16, _ [][]int16, _ []int16, _, _ int32, _, _ int16)  {}
func resample(_, _ []int16, _ []int32, _ []int16, _ int, _, _ int16) {}
func halve(_, _, _ []int16)                                          {}
func halveRows(_, _ []int16, _ int)                                  {}
func mix(_ []int16, _, _ int, _ *[4][]int16, _ int, _ *Mix)          {}
func double(_, _ []int16)                                            {}
func transpose(_, _ *int16, _, _, _ int)                             {}
func warp(_, _ []int16, _ int, _ *Line, _, _ int32)                  {}
func widen8([]int16, []byte)                                         {}
func widen10([]int16, []byte)                                        {}
func narrow8([]byte, []int16)                                        {}
func narrow10([]byte, []int16)                                       {}
func pick([]int16, []byte, int)                                      {}
func look(_, _ *Pair, _ *Table) int                                  { return 0 }
func weave(_ []byte, _, _, _, _ []int16)                             {}
