package paint

import (
	"encoding/binary"
	"image"
	"math/bits"

	"caskfilm/media/display"
	"caskfilm/media/paint/scan"
)

// op is something to draw, in the pixels of one canvas.
type op struct {
	kind   opKind
	bounds image.Rectangle
	// It shows in region, or everywhere else if it is inverted, at an opacity.
	region   region
	inverted bool
	opacity  int16

	shader shader
	// hides says that the shader leaves nothing of what is under it, and smooth that it may need dither.
	hides, smooth bool
	blend         display.BlendMode
	// look stands for the shader or the blend.
	look uint64
}

type opKind uint8

const (
	// fill draws a shader.
	fill opKind = iota
	// fade draws its inner steps straight on what is under it, and then goes some of the way back.
	fade
	// layer draws its inner steps on nothing, and blends the result.
	layer
	// A matte is the first step in a fade. Its inner steps say how far that goes.
	alphaMatte
	lumaMatte
)

func (o *op) isMatte() bool { return o.kind == alphaMatte || o.kind == lumaMatte }

// step is an op in a list, where the steps that are inside it come next.
type step struct {
	*op
	inner int32
	// extent is how much of a tile its region covers, once it has been gathered for that.
	extent scan.Extent
}

// split returns a list's first step, those inside it, and those after.
func split(steps []step) (first step, inner, rest []step) {
	end := 1 + steps[0].inner
	return steps[0], steps[1:end], steps[end:]
}

// appendTouching appends the steps that reach into some pixels. A matte says as much by being empty, so it stays.
func appendTouching(out, steps []step, pixels image.Rectangle) []step {
	for i := 0; i < len(steps); i += 1 + int(steps[i].inner) {
		s := steps[i]
		if !s.bounds.Overlaps(pixels) && !s.isMatte() {
			continue
		}
		at := len(out)
		out = append(out, s)
		if s.inner > 0 {
			out = appendTouching(out, steps[i+1:][:s.inner], pixels)
			out[at].inner = int32(len(out) - at - 1)
		}
	}
	return out
}

// hashSteps stands for all that some steps draw, wherever that is.
func hashSteps(steps []step) uint64 {
	hash := uint64(1)
	for _, s := range steps {
		manner := uint64(s.kind) | uint64(s.extent)<<4 | uint64(s.opacity)<<8 | uint64(s.inner)<<32
		if s.inverted {
			manner |= 1 << 31
		}
		hash = mixHash(mixHash(hash, manner), s.look)
		if s.extent != scan.All {
			hash = mixHash(hash, s.region.hash)
		}
	}
	return hash
}

func mixHash(hash, more uint64) uint64 {
	high, low := bits.Mul64(hash^more^0x2d358dccaa6c78a5, 0x9e3779b97f4a7c15)
	return high ^ low
}

func shortHash(d display.Digest) uint64 { return binary.LittleEndian.Uint64(d[:]) }
