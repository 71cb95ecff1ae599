// Package opticalflow makes frames between two frames of a video, by mixing them or by following the motion from one to the other.
//
// Motion is found by dense inverse search (search.go) on small copies of the frames, once in each direction, with a wider
// search for what is small and fast (leap.go). The two fields show what is covered and what is in front (occlusion.go), and so
// the motion through each place at the time that is wanted, and which frame can see that place (between.go). Both frames are then
// drawn there at full size (render.go). All of it is in whole numbers, so every machine makes the same frames.
package opticalflow

import (
	"caskfilm/media/raster"
)

// Interpolator makes frames between the two that it last compared.
type Interpolator struct {
	// Follow moves what is in the picture. Otherwise the frames are mixed where they stand.
	Follow bool

	cut    bool
	motion motion
}

// These bound the longer sides of the copies in which motion is found, and in which a cut is looked for.
const (
	motionSide = 640
	cutSide    = 128
)

// Compare finds the motion between two frames of one size, and whether there is a cut between them.
func (in *Interpolator) Compare(from, to *raster.Frame) {
	first, second := newPyramid(from.Luma()), newPyramid(to.Luma())
	i := len(first) - 1
	in.motion = motion{}.refined(first[i], second[i])
	refineTo := func(side int) {
		for ; i > 0 && first[i-1].longerSide() <= side; i-- {
			in.motion = in.motion.refined(first[i-1], second[i-1])
		}
	}
	refineTo(cutSide)
	if in.cut = in.motion.isCut(from, to); in.Follow && !in.cut {
		refineTo(motionSide)
		in.motion.resolveOcclusions()
	}
}

// Frame returns the frame that is a part of the way between the two. Up to a cut, that is the first.
func (in *Interpolator) Frame(from, to *raster.Frame, part float64) *raster.Frame {
	switch {
	case in.cut:
		return from
	case !in.Follow || min(from.Size().X, from.Size().Y) < patchSide:
		return blend(from, to, part)
	}
	return in.motion.at(int32(part*whole+0.5)).render(from, to)
}
