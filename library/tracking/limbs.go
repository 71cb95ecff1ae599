package tracking

import (
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

// allowForLimbs puts a long thing in doubt while it moves and changes shape. The box keeps to a walker's trunk, and a leg swings far out.
// Where that doubt is as great as a lost thing's, it counts as lost.
func allowForLimbs(track Track, frames []observed) {
	// In the middle of a stride, or half out of the picture, a walker may look for a moment as at first.
	const stride = mediatime.Second / 2
	for n, frame := range frames {
		if !frame.seen() {
			continue
		}
		reach := limbReach(frame, velocityAt(frames, n, 1))
		for _, step := range []int{-1, 1} {
			for near := n; reach > 0 && 0 <= near && near < len(track) && (track[near].Time-frame.time).Abs() <= stride; near += step {
				sample := &track[near]
				if !sample.HasBox() {
					break
				}
				sample.Doubt = max(sample.Doubt, reach)
				if reach >= lostDoubt*sideOf(frame.Box) {
					sample.State = Lost
				}
			}
		}
	}
}

// limbReach is how far out of its box a part of a thing may be. At most that makes it as wide as it is long, or three times as wide.
func limbReach(frame observed, velocity raster.Point) float64 {
	const same, changed = 0.85, 0.6
	size := frame.Box.Size()
	change := min(max((same-frame.Familiarity)/(same-changed), 0), 1)
	moving := min(velocity.Length()/size.MinSide(), 1)
	return change * moving * min((size.MaxSide()-size.MinSide())/2, size.MinSide())
}
