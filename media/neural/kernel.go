package neural

// Each kernel is written here in plain Go, and has SIMD versions for AVX2 and NEON that give the same bytes.
// A product is converted to float32, which stops Go from fusing it with an addition on the processors that can.

// Block is how many channels, and how many pixels, a kernel takes at a time.
const Block = 8

func wholeBlocks(count int) int { return (count + Block - 1) &^ (Block - 1) }

// strided is some channels of a run of pixels, which are stride values apart.
type strided struct {
	values []float32
	stride int
}

// pointwise makes one block of channels, for whole blocks of pixels, from all the channels of those pixels.
func pointwise(out, in, residual strided, filter []float32, pixels int, floor float32) {
	depth, last := len(filter)/Block-1, pixels-1
	if hasSIMD {
		_, _, _ = out.values[last*out.stride+Block-1], in.values[last*in.stride+depth-1], residual.values[last*residual.stride+Block-1]
		pointwiseSIMD(&out.values[0], &in.values[0], &residual.values[0], &filter[0],
			out.stride, in.stride, residual.stride, depth, pixels, floor)
		return
	}
	for pixel := range pixels {
		sums := [Block]float32(filter)
		for i, value := range in.values[pixel*in.stride:][:depth] {
			for lane, weight := range (*[Block]float32)(filter[(1+i)*Block:]) {
				sums[lane] += float32(value * weight)
			}
		}
		for lane, sum := range sums {
			out.values[pixel*out.stride+lane] = max(sum+residual.values[pixel*residual.stride+lane], floor)
		}
	}
}

// depthwise filters one block of channels over 3x3 pixels. The squares are step values apart.
func depthwise(out, above, level, below, filter []float32, pixels, channels, step int) {
	if hasSIMD {
		end := (pixels-1)*step + 2*channels + Block - 1
		_, _, _, _, _ = out[(pixels-1)*channels+Block-1], above[end], level[end], below[end], filter[10*Block-1]
		depthwiseSIMD(&out[0], &above[0], &level[0], &below[0], &filter[0], pixels, channels, step)
		return
	}
	for pixel := range pixels {
		sums := [Block]float32(filter)
		for y, row := range [...][]float32{above, level, below} {
			for x := range 3 {
				values := row[pixel*step+x*channels:][:Block]
				for lane, weight := range (*[Block]float32)(filter[(1+3*y+x)*Block:]) {
					sums[lane] += float32(values[lane] * weight)
				}
			}
		}
		copy(out[pixel*channels:], sums[:])
	}
}

// greater takes the greater of each pair of values, in whole blocks.
func greater(out, a, b []float32) {
	if hasSIMD {
		greaterSIMD(out, a[:len(out)], b[:len(out)])
		return
	}
	for i := range out {
		out[i] = max(a[i], b[i])
	}
}

// weightedSum adds a part of one row to a part of another, in whole blocks.
func weightedSum(out, a, b []float32, partA, partB float32) {
	if hasSIMD {
		weightedSumSIMD(out, a[:len(out)], b[:len(out)], partA, partB)
		return
	}
	for i := range out {
		out[i] = float32(a[i]*partA) + float32(b[i]*partB)
	}
}
