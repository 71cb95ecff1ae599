package vision

import (
	"image"
	"math"
	"math/cmplx"
	"slices"

	"caskfilm/media/raster"
)

// Camera measures how the background moves from frame to frame. The zero value is ready for the first.
//
// It follows a corner in each cell of a grid. A corner earns trust by moving with the others, so a subject that comes in later
// is outvoted even when it fills most of the frame.
type Camera struct {
	last    Pyramid
	corners []*corner
	frames  int
}

// corner is a point that is being followed.
type corner struct {
	at raster.Point
	// look is kept from frame to frame, so that small errors do not add up. turned is how the picture has turned and grown since.
	look   patch
	turned complex128
	trust  float64
	// stray is how far it has lately moved against the background. It gives away a subject too slow to notice in one frame.
	stray complex128
}

const (
	// cornerCells is about how many cells the grid has. With fewer, the fit in a deep scene jumps as near corners come and go.
	cornerCells = 200
	// minCorners is how many must agree for a motion to be believed.
	minCorners = 3
	// newTrust is a new corner's, and 1 that of one which has long moved with the background.
	newTrust = 0.02
	// These are in pixels. A corner farther than maxMiss from the background's motion is not part of it.
	minMiss, maxMiss, cameraStiffness = 0.3, 1.5, 8
)

// Next returns the motion from the frame before, and whether a cut lies between them. Where nothing can be told, there is no motion.
func (c *Camera) Next(frame *image.Gray) (motion Similarity, cut bool) {
	next := NewPyramid(frame)
	motion = identity
	if c.last != nil {
		var known bool
		if motion, known = c.measure(next); !known {
			motion, cut, c.corners = identity, isCut(c.last, next), nil
		}
	}
	c.last = next
	c.addCorners()
	c.frames++
	return motion, cut
}

func (c *Camera) measure(next Pyramid) (motion Similarity, known bool) {
	matches := c.followCorners(next)
	motion = consensus(matches, maxMiss/2, cameraStiffness)
	// The tolerance is as tight as the footage allows: depth and a rolling shutter both spread the background's own motion.
	var misses []float64
	for _, m := range matches {
		if miss := cmplx.Abs(motion.miss(m)); miss < maxMiss {
			misses = append(misses, miss)
		}
	}
	if len(misses) < minCorners {
		return motion, false
	}
	slices.Sort(misses)
	tolerance := min(max(5*misses[len(misses)/2], minMiss), 2*maxMiss)
	motion = motion.refit(matches, tolerance, cameraStiffness)
	for i, corner := range c.corners {
		corner.judge(motion.miss(matches[i]), tolerance)
		corner.turned *= motion.Turn
	}
	// After a cut a few corners still find something, and a caption may stay where it was.
	const fewCorners = cornerCells / 5
	return motion, len(misses) >= fewCorners || !isCut(c.last, next)
}

// followCorners drops the corners that cannot be found, and returns a match for each of the others.
func (c *Camera) followCorners(next Pyramid) (matches []match) {
	shift, inside := roughShift(c.last, next), next.Bounds().Outset(-patchRadius-1)
	c.corners = slices.DeleteFunc(c.corners, func(corner *corner) bool {
		from := corner.at
		found := corner.follow(c.last, next, shift) || shift != raster.Point{} && corner.follow(c.last, next, raster.Point{})
		if !found || inside.Distance(corner.at, 0) > 0 {
			return true
		}
		weight := corner.trust / (1 + squared(corner.stray))
		matches = append(matches, match{from: complexOf(from), to: complexOf(corner.at), weight: weight})
		return false
	})
	return matches
}

func (c *corner) follow(from, to Pyramid, shift raster.Point) (found bool) {
	const coarsest, precision, blurred, alike, maxTurn = 2, 0.02, 0.8, 0.85, 0.04
	rough, roughLikeness := followPoint(from, to, c.at, c.at.Add(shift), coarsest, 1)
	at, likeness := c.look.find(to[0], rough, precision)
	switch {
	case likeness >= alike:
		c.at = at
	case roughLikeness >= blurred: // its fine detail has changed, as it does in a jolt
		c.at = rough
	default:
		return false
	}
	if likeness < alike || squared(c.turned-1) > maxTurn*maxTurn {
		c.look.cut(to[0], c.at)
		c.turned = 1
	}
	return true
}

// judge notes how far the corner was from moving with the background.
func (c *corner) judge(miss complex128, tolerance float64) {
	const gain, loss, memory = 0.1, 0.5, 0.95
	c.stray = memory*c.stray + miss
	if squared(miss) < tolerance*tolerance {
		c.trust += gain * (1 - c.trust)
	} else {
		c.trust = max(c.trust*loss, newTrust)
	}
}

// addCorners leaves one in each cell that has any. A plain cell is searched again only now and then.
func (c *Camera) addCorners() {
	const searchEvery = 4
	area := c.last.Bounds().Outset(-patchRadius - 2)
	if area.Empty() {
		return
	}
	side := math.Sqrt(area.Size().X * area.Size().Y / cornerCells)
	columns, rows := max(int(area.Size().X/side+0.5), 1), max(int(area.Size().Y/side+0.5), 1)
	cell := area.Size().Div(raster.Point{X: float64(columns), Y: float64(rows)})
	taken := make([]bool, columns*rows)
	c.corners = slices.DeleteFunc(c.corners, func(corner *corner) bool { // the older comes first, and stays
		place := corner.at.Sub(area.Min).Div(cell)
		i := min(max(int(place.Y), 0), rows-1)*columns + min(max(int(place.X), 0), columns-1)
		crowded := taken[i] && (corner.trust < 0.5 || len(c.corners) > cornerCells*5/4)
		taken[i] = true
		return crowded
	})
	fresh := len(c.corners) == 0
	for i := range taken {
		if !taken[i] && (fresh || (i+c.frames)%searchEvery == 0) {
			origin := area.Min.Add(cell.Mul(raster.Point{X: float64(i % columns), Y: float64(i / columns)}))
			if corner := bestCorner(c.last[0], raster.RectAt(origin, cell)); corner != nil {
				c.corners = append(c.corners, corner)
			}
		}
	}
}

func bestCorner(frame *image.Gray, cell raster.Rect) (best *corner) {
	const tries, minCornerness = 4, 0.5
	var look patch
	most := minCornerness
	for i := range tries * tries {
		at := cell.At(raster.Point{X: float64(i%tries) + 0.5, Y: float64(i/tries) + 0.5}.Times(1.0 / tries))
		look.cut(frame, at)
		if look.cornerness() > most {
			best, most = &corner{at: at, look: look, turned: 1, trust: newTrust}, look.cornerness()
		}
	}
	return best
}
