package kernel

import "encoding/binary"

// Widen8 reads levels of 8 bits.
func Widen8(out []int16, levels []byte) {
	levels = levels[:len(out)]
	n := simdLength(len(out))
	if n > 0 {
		widen8(out[:n], levels)
	}
	for i := n; i < len(out); i++ {
		out[i] = int16(levels[i]) << (Bits - 8)
	}
}

// Widen10 reads levels of 10 bits, each in two bytes with the lower first.
func Widen10(out []int16, levels []byte) {
	levels = levels[:2*len(out)]
	n := simdLength(len(out))
	if n > 0 {
		widen10(out[:n], levels)
	}
	for i := n; i < len(out); i++ {
		out[i] = int16(min(binary.LittleEndian.Uint16(levels[2*i:]), 1023)) << (Bits - 10)
	}
}

// Narrow8 writes a row as the nearest levels of 8 bits.
func Narrow8(levels []byte, row []int16) {
	levels = levels[:len(row)]
	n := simdLength(len(row))
	if n > 0 {
		narrow8(levels, row[:n])
	}
	for i := n; i < len(row); i++ {
		levels[i] = uint8(min(max(mulRound(row[i], 1<<(15-Bits+8)), 0), 255))
	}
}

// Narrow10 writes a row as the nearest levels of 10 bits.
func Narrow10(levels []byte, row []int16) {
	levels = levels[:2*len(row)]
	n := simdLength(len(row))
	if n > 0 {
		narrow10(levels, row[:n])
	}
	for i := n; i < len(row); i++ {
		binary.LittleEndian.PutUint16(levels[2*i:], uint16(min(max(mulRound(row[i], 1<<(15-Bits+10)), 0), 1023)))
	}
}

// ExtractChannel reads one of the four channels of RGBA pixels, so that 255 is [One].
func ExtractChannel(out []int16, pixels []byte, channel int) {
	pixels = pixels[:4*len(out)]
	n := simdLength(len(out))
	if n > 0 {
		pick(out[:n], pixels, 8*(channel&3))
	}
	for i := n; i < len(out); i++ {
		level := int16(pixels[4*i+channel&3])
		out[i] = level<<(Bits-8) + (level+2)>>2
	}
}

// Interleave writes four rows of levels, from 0 to 255, as RGBA pixels. The red row sets the length.
func Interleave(pixels []byte, red, green, blue, alpha []int16) {
	pixels, green, blue, alpha = pixels[:4*len(red)], green[:len(red)], blue[:len(red)], alpha[:len(red)]
	n := simdLength(len(red))
	if n > 0 {
		weave(pixels, red[:n], green, blue, alpha)
	}
	for i := n; i < len(red); i++ {
		binary.LittleEndian.PutUint32(pixels[4*i:], uint32(red[i])|uint32(green[i])<<8|uint32(blue[i])<<16|uint32(alpha[i])<<24)
	}
}
