package model

import (
	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
)

// Limits on a file, so that a small one cannot cost much time or memory.
const (
	MaxBytes = 64 << 20
	// maxNodes counts XML elements or JSON objects, and maxDepth how far they are inside each other.
	maxNodes = 2_000_000
	maxDepth = 100
	// MaxItems counts an item each time that a reference or a container repeats it.
	MaxItems = 200_000
	// maxTracks is for a timeline together with those that it nests.
	maxTracks = 2000
	// MaxTime is beyond any timecode, and small enough that sums cannot overflow.
	MaxTime = 1000 * mediatime.Hour
)

// ErrTooLarge is for a timeline that is to be written and has more than [MaxItems].
var ErrTooLarge = fault.New(fault.OutOfRange, "with its loops and nests unfolded, the timeline has more than %d clips, which is the limit", MaxItems)
