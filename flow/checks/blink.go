package checks

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"caskfilm/flow/checks/remedies"
	"caskfilm/flow/checks/shapes"
	"caskfilm/flow/edit"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/property"
	"caskfilm/media/mediatime"
)

// glimpse is too short for a pause or a cross-fade, so a gap or an overlap of no more than this is a slip.
const glimpse = 150 * mediatime.Millisecond

// leastNoticed is the share of the frame below which a node that is not a text may blink unremarked, as sparks do.
const leastNoticed = 0.02

// checkCuts finds a node that is cut off a frame or two before or after the next takes its place, and one that shows for only that.
// It returns the gaps.
//
//	blank_frame  [ A   ] [ B   ]        flash  [ A    ]
//	                                                 [ B   ]
func (c *checker) checkCuts() (gaps []mediatime.Range) {
	for _, parent := range c.subjects {
		byStart := slices.DeleteFunc(slices.Clone(parent.children), func(s *subject) bool { return !s.seen || s.span.Empty() })
		slices.SortStableFunc(byStart, func(a, b *subject) int { return cmp.Compare(a.span.Start, b.span.Start) })
		for _, leaving := range byStart {
			if leaving.span.End == parent.span.End || !c.scene.EndsAbruptly(leaving.first.Model.ID) {
				continue
			}
			last := c.scene.Locate(leaving.first.Model.ID, leaving.span.End-c.rate.Frame())
			if !last.Shows || last.Text == nil && c.shareOfFrame(last) < leastNoticed {
				continue
			}
			c.checkFlash(leaving, last)
			if next, first := c.successor(leaving, last, byStart); next != nil && c.checkCut(leaving, last, next, first) {
				gaps = append(gaps, mediatime.Range{Start: leaving.span.End, End: next.span.Start})
			}
		}
	}
	return gaps
}

func (c *checker) shareOfFrame(n *evaluate.Node) float64 {
	share := n.ScreenBounds().Intersect(c.frame).Size().Div(c.frame.Size())
	return max(share.X, 0) * max(share.Y, 0)
}

// checkFlash leaves a text to be judged by its reading time.
func (c *checker) checkFlash(s *subject, last *evaluate.Node) {
	if last.Text != nil || s.span.Length() > max(glimpse/2, c.rate.Frame()) || !shapes.Paints(last) {
		return
	}
	f := Finding{Kind: "flash", Severity: Note, Node: last.Model.ID, Remedy: remedies.Advise("node_set", "a later end, unless it is meant")}
	f.Message = fmt.Sprintf("%s shows for only %s.", label(last), c.frames(s.span))
	c.report(f, s.span)
}

// successor returns the sibling that starts in a node's place nearest to its end, and within a glimpse, as it is in its first frame.
func (c *checker) successor(leaving *subject, last *evaluate.Node, byStart []*subject) (next *subject, first *evaluate.Node) {
	end := leaving.span.End
	from := sort.Search(len(byStart), func(i int) bool { return byStart[i].span.Start >= max(end-glimpse, leaving.span.Start+1) })
	for _, s := range byStart[from:min(from+deepest, len(byStart))] {
		apart := (s.span.Start - end).Abs()
		if apart > glimpse || s.span.End <= end || next != nil && apart >= (next.span.Start-end).Abs() {
			continue
		}
		if n := c.scene.Locate(s.first.Model.ID, s.span.Start); !n.ScreenBounds().Intersect(last.ScreenBounds()).Empty() {
			next, first = s, n
		}
	}
	return next, first
}

// checkCut reports whether there is a gap between two nodes.
// An overlap does no harm if the second is still coming in, or one hides the other.
func (c *checker) checkCut(leaving *subject, last *evaluate.Node, next *subject, first *evaluate.Node) (isGap bool) {
	f := Finding{Severity: Warning, Node: last.Model.ID, Other: first.Model.ID}
	f.Remedy = remedies.Set(last.Model, remedies.Arguments{"end": edit.Seconds(first.Animation().Shows().Start - last.Animation().Delay())})
	end, start := leaving.span.End, next.span.Start
	switch {
	case end < start:
		gap := mediatime.Range{Start: end, End: start}
		f.Kind = "blank_frame"
		f.Message = fmt.Sprintf("%s ends %s before %s takes its place, which blinks.", label(last), c.frames(gap), label(first))
		c.report(f, gap)
	case end > start && !first.Animation().Enters() && !c.isSolid(first) && !c.isSolid(last):
		overlap := mediatime.Range{Start: start, End: end}
		f.Kind = "flash"
		f.Message = fmt.Sprintf("%s stays for %s after %s takes its place, so both flash up together.",
			label(last), c.frames(overlap), label(first))
		c.report(f, overlap)
	}
	return end < start
}

func (c *checker) isSolid(n *evaluate.Node) bool {
	fillsItsBox := n.Model.Kind == property.ContainerKind || n.Model.Kind == property.ImageKind
	return fillsItsBox && c.hidingPower(n, surround{}) >= opaque
}

// checkBlink judges a glimpse of an empty frame. After an exit it is a breath; after a cut it is a slip.
func (c *checker) checkBlink(span mediatime.Range) {
	if span.Start == 0 {
		return
	}
	for _, n := range slices.Backward(c.scene.At(span.Start - c.rate.Frame()).Root.Children) {
		isContent := n.Opacity >= mostlyOpaque && (len(n.Children) > 0 || shapes.Paints(n) && !c.isBackground(n))
		if isContent && c.scene.EndsAbruptly(n.Model.ID) && !c.scene.Locate(n.Model.ID, span.Start).Shows {
			f := Finding{Kind: "blank_frame", Severity: Warning, Node: n.Model.ID}
			f.Message = fmt.Sprintf("%s is cut off, and the frame is then empty for %s.", label(n), c.frames(span))
			f.Remedy = remedies.Advise("node_set", "an end of %s on %s", seconds(span.End), n.Model.ID).
				Or("animation_retime what comes next, so that its entrance starts on the cut")
			c.report(f, span)
			return
		}
	}
}

// frames writes the length of a span.
func (c *checker) frames(span mediatime.Range) string {
	if count := c.rate.Count(span.Length()); count != 1 {
		return fmt.Sprint(count, " frames")
	}
	return "1 frame"
}
