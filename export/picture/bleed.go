package picture

import "image"

// bleeder spreads the colours at a picture's edges into the transparent pixels beside them.
// Lossy codecs, halved chroma and players that scale all mix those in, and black ones would leave a dark fringe.
type bleeder struct {
	pixels []byte
	// distance says how far each pixel is from the visible one whose colour it has, or is past the reach if it has none.
	distance []uint8
}

// bleedReach is how far colours spread: across a block of a codec.
const bleedReach = 8

// bleed returns a copy of straight RGBA pixels of any depth. It lasts until it is called again.
func (b *bleeder) bleed(pixels []byte, size image.Point) []byte {
	count := size.X * size.Y
	bytes := len(pixels) / count
	colourBytes := bytes * 3 / 4
	b.pixels = append(b.pixels[:0], pixels...)
	b.distance = append(b.distance[:0], make([]uint8, count)...)
	for i := range b.distance {
		if pixels[i*bytes+colourBytes]|pixels[(i+1)*bytes-1] == 0 {
			b.distance[i] = bleedReach
		}
	}
	distance := b.distance
	take := func(to, from int) {
		if distance[from]+1 < distance[to] {
			distance[to] = distance[from] + 1
			copy(b.pixels[to*bytes:][:colourBytes], b.pixels[from*bytes:])
		}
	}
	for row := 0; row < count; row += size.X {
		for i := row + 1; i < row+size.X; i++ {
			take(i, i-1)
		}
		for i := row + size.X - 2; i >= row; i-- {
			take(i, i+1)
		}
	}
	for i := size.X; i < count; i++ {
		take(i, i-size.X)
	}
	for i := count - size.X - 1; i >= 0; i-- {
		take(i, i+size.X)
	}
	return b.pixels
}
