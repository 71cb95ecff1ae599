package checks

import (
	"slices"

	"caskfilm/flow/checks/shapes"
	"caskfilm/flow/evaluate"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/media/vector"
)

// hiding is why a node that shows cannot be seen at a time.
type hiding struct {
	cause hidingCause
	at    mediatime.Ticks
	// by is what it is underneath.
	by id.Node
}

type hidingCause string

const (
	offScreen  hidingCause = "off screen"
	cutAway    hidingCause = "cut away"
	underneath hidingCause = "underneath"
)

// whatHides is given the part of the screen that a node's clips leave it. It returns the zero value if any of that can be seen.
func (s *shot) whatHides(n *evaluate.Node, bounds vector.Rect, around surround) hiding {
	switch {
	case shapes.ReachOf(n).Outset(s.unit).Intersect(s.frame).Empty():
		return hiding{cause: offScreen, at: s.Start}
	case shapes.ReachOf(n).Outset(s.unit).Intersect(around.window).Empty(), around.shaped && isShapedAway(n, bounds):
		return hiding{cause: cutAway, at: s.Start}
	}
	// A ring or a placeholder of the same size as what is on it is part of that.
	corners := shapes.CornersOf(bounds.Outset(s.unit).Intersect(s.frame.Outset(-s.unit)))
	for _, l := range s.above.over(bounds) {
		uncovered := func(point vector.Point) bool { return !l.covers(point) }
		if l.opacity >= opaque && !slices.ContainsFunc(corners[:], uncovered) && !uncovered(bounds.Centre()) {
			return hiding{cause: underneath, at: s.Start, by: l.node.Model.ID}
		}
	}
	return hiding{}
}

// isShapedAway reports whether a wipe or a mask leaves nothing of some bounds.
func isShapedAway(n *evaluate.Node, bounds vector.Rect) bool {
	for above := n; above != nil; above = above.Parent {
		if wipe := above.Effect.Clip; wipe != nil && wipe.Intersect(above.ToScreen.Inverse().Bounds(bounds)).Empty() {
			return true
		}
		mask := above.Mask
		if mask == nil || above.Properties.MaskInverted {
			continue
		}
		if !mask.Shows || len(mask.Children) == 0 && shapes.ReachOf(mask).Intersect(bounds).Empty() {
			return true
		}
	}
	return false
}

func (s *shot) whatHidesText(seen *sighting) hiding {
	switch {
	case seen.cover != nil:
		return hiding{cause: underneath, at: s.Start, by: seen.cover.Model.ID}
	case seen.cutter != nil:
		return hiding{cause: cutAway, at: s.Start}
	}
	return hiding{cause: offScreen, at: s.Start}
}
