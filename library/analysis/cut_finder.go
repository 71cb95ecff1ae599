package analysis

import (
	"image"
	"slices"

	"caskfilm/media/raster"
)

const (
	thumbWidth, thumbHeight = 64, 36
	thumbBytes              = 3 * thumbWidth * thumbHeight
	// CutLookback is how many frames back each is compared, and so one more than the longest flash that is seen through.
	CutLookback = 3
	// A cut changes the picture by minChange levels, and by motionFactor times what motion does in the frames around it.
	minChange, motionFactor, motionRadius = 3.5, 2.2, 7
	// CutLookahead is how many frames must follow one before it is known whether that starts a shot.
	CutLookahead = motionRadius
)

// CutFinder is given every frame of a video in turn, and keeps how much each differs from the few before it.
type CutFinder struct {
	recent [CutLookback][]byte
	// changes[i][n] is between frame i and the one n+1 before it.
	changes [][CutLookback]float32
}

// Add takes the next frame, of any size.
func (d *CutFinder) Add(frame *raster.Frame) {
	const pixels = thumbWidth * thumbHeight
	format := raster.RawFormat{Size: image.Pt(thumbWidth, thumbHeight), Depth: 8}
	packed := make([]byte, format.Bytes())
	frame.Resampled(raster.RectOf(frame.Bounds()), format.Size).Pack(packed, format)
	// A colour sample stands for four pixels.
	d.addThumbnail(slices.Concat(packed[:pixels], slices.Repeat(packed[pixels:], 4)))
}

// addThumbnail takes the next frame as three planes of one size.
func (d *CutFinder) addThumbnail(frame []byte) {
	var change [CutLookback]float32
	for back, earlier := range d.recent {
		change[back] = distance(frame, earlier)
	}
	copy(d.recent[1:], d.recent[:])
	d.recent[0] = frame
	d.changes = append(d.changes, change)
}

// distance is the mean difference in brightness, plus that in each of the two colour planes.
func distance(a, b []byte) float32 {
	sum := 0
	for i := range b {
		sum += max(int(a[i])-int(b[i]), int(b[i])-int(a[i]))
	}
	return float32(sum) / (thumbWidth * thumbHeight)
}

// SuddenAt reports whether a frame differs from the one before far more than the last few did. It needs none after it, so a flash counts.
func (d *CutFinder) SuddenAt(frame int) bool {
	const noise = 0.3
	var motion float32
	for _, change := range d.changes[max(frame-CutLookback, 0):frame] {
		motion = max(motion, change[0])
	}
	return d.changes[frame][0] > noise+motionFactor*motion
}

// CutAt reports whether a frame, counted from 0, is the first after a cut.
func (d *CutFinder) CutAt(frame int) bool {
	// After a cut, every frame differs from every one before it. After a flash, the picture comes back.
	lasting := d.changes[frame][0]
	for after := frame; after < min(frame+CutLookback, len(d.changes)); after++ {
		for back := after - frame; back < min(CutLookback, after); back++ {
			lasting = min(lasting, d.changes[after][back])
		}
	}
	if lasting < minChange {
		return false
	}
	// Motion is the third largest change nearby. That passes over other cuts, and over frames that are only repeated.
	nearby := []float32{0, 0, 0}
	for other := max(frame-motionRadius, 1); other < min(frame+motionRadius+1, len(d.changes)); other++ {
		if other != frame {
			nearby = append(nearby, d.changes[other][0])
		}
	}
	slices.Sort(nearby)
	return lasting >= motionFactor*nearby[len(nearby)-3]
}
