package compile

import (
	"maps"
	"slices"

	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// A piece is encoded again if any of its frames changes. So pieces are short, and are cut where scenes come and go.
// In between they are counted from the start of the newest scene, so that one which is moved keeps its pieces.
//
//	scenes  [ A             ][ B          ]
//	                             [ C ]
//	pieces  [    ][    ][   ][  ][   ][ ][]
const (
	pieceLength = 2 * mediatime.Second
	// minPieceLength keeps a flurry of entrances from having a key frame each.
	minPieceLength = 300 * mediatime.Millisecond
)

// cutter is told what shows in each frame of a film, and finds where its pieces start.
type cutter struct {
	rate mediatime.Rate
	// since has the frame from which each scene that shows has done so.
	since      map[id.Node]int
	frames     int
	candidates []cut
}

// cut is a frame at which a piece could start. Its weight counts the scenes that come or go there.
type cut struct{ frame, weight int }

// sighting is a scene in a frame.
type sighting struct {
	scene id.Node
	// age is how many frames have passed since its start. It places the pieces of an export that begins part of the way in.
	age int
}

// add takes the next frame.
func (c *cutter) add(showing []sighting) {
	now, changes := make(map[id.Node]int, len(showing)), len(c.since)
	for _, seen := range showing {
		since, stays := c.since[seen.scene]
		switch {
		case stays:
			changes--
		case c.frames == 0:
			since = -seen.age
		default:
			since = c.frames
			changes++
		}
		now[seen.scene] = since
	}
	newest := 0
	if len(now) > 0 {
		newest = slices.Max(slices.Collect(maps.Values(now)))
	}
	if c.frames > 0 && (changes > 0 || (c.frames-newest)%c.count(pieceLength) == 0) {
		c.candidates = append(c.candidates, cut{frame: c.frames, weight: changes})
	}
	c.since = now
	c.frames++
}

func (c *cutter) count(length mediatime.Ticks) int { return max(int(c.rate.Count(length)), 1) }

// starts returns the first frame of each piece. Of cuts that are too near each other, the weightiest is kept, or else the earliest.
func (c *cutter) starts() []int {
	starts, near := []int{0}, c.count(minPieceLength)
	for i, candidate := range c.candidates {
		outweighed := candidate.frame-starts[len(starts)-1] < near && len(starts) > 1
		for _, later := range c.candidates[i+1:] {
			if later.frame-candidate.frame >= near {
				break
			}
			outweighed = outweighed || later.weight > candidate.weight
		}
		if !outweighed {
			starts = append(starts, candidate.frame)
		}
	}
	return starts
}
