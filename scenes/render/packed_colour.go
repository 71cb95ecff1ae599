package render

import "encoding/binary"

// packedColour is red, green and blue side by side, each a level with a fraction, so that one addition steps all three.
type packedColour int64

const laneBits, fractionBits = 21, 12

// pack takes three numbers from -1 to 1.
func pack(c vec) packedColour {
	const full = 255 << fractionBits
	return packedColour(c.x*full) + packedColour(c.y*full)<<laneBits + packedColour(c.z*full)<<(2*laneBits)
}

// packRounded adds half a level to a colour, which rounds it.
func packRounded(c vec) packedColour {
	return pack(c) + (1+1<<laneBits+1<<(2*laneBits))<<(fractionBits-1)
}

func (c packedColour) rgba() uint32 {
	return uint32(c>>fractionBits&0xff | c>>(laneBits+fractionBits-8)&0xff00 | c>>(2*laneBits+fractionBits-16)&0xff0000 | 0xff000000)
}

func (c packedColour) put(row []byte, x int) { binary.LittleEndian.PutUint32(row[4*x:], c.rgba()) }

// fillGradient fills some pixels from one colour towards another.
// Knots that are far apart differ little, so pixels between them go in pairs.
func fillGradient(out []byte, from, to vec) {
	const farApart = 8
	colour, step := packRounded(from), pack(to.sub(from).scale(4/float64(len(out))))
	if len(out) >= 4*farApart {
		for ; len(out) >= 8; out, colour = out[8:], colour+2*step {
			binary.LittleEndian.PutUint64(out, uint64(colour.rgba())*(1+1<<32))
		}
	}
	for ; len(out) >= 4; out, colour = out[4:], colour+step {
		colour.put(out, 0)
	}
}
