package layout

import "math"

// share is a child's part of a line's length, while that is worked out.
type share struct {
	base, least, most float64
	grows, settled    bool
	length            float64
}

func (n *Node) shareOf(a axis, room float64) share {
	asked := n.asked(a)
	s := share{least: asked.clamp(0), most: asked.clamp(math.Inf(1))}
	switch {
	case asked.Unit == Fill:
		s.grows = true
	case asked.Unit == Fraction:
		s.base = asked.of(room)
	case a == across:
		s.least, s.base = n.widths()
	default:
		s.least, s.base = n.size[down], n.size[down]
	}
	return s
}

// distribute sets each length so that together they fill some room, as near as their limits allow. Spare room goes equally to those
// that grow, and a lack of it is taken from the rest in proportion to their size.
func distribute(shares []share, room float64) {
	needed := 0.0
	for _, s := range shares {
		needed += max(s.base, s.least)
	}
	growing := needed < room
	weight := func(s *share) float64 {
		switch {
		case !growing:
			return s.base
		case s.grows:
			return 1
		}
		return 0
	}
	for i := range shares {
		s := &shares[i]
		s.length, s.settled = max(s.base, s.least), weight(s) == 0
	}
	for {
		spare, weights := room, 0.0
		for i := range shares {
			if s := &shares[i]; s.settled {
				spare -= s.length
			} else {
				spare, weights = spare-s.base, weights+weight(s)
			}
		}
		excess := 0.0
		for i := range shares {
			if s := &shares[i]; !s.settled {
				wanted := s.base + spare*weight(s)/weights
				s.length = max(min(wanted, s.most), s.least)
				excess += s.length - wanted
			}
		}
		if !(math.Abs(excess) > slack) {
			return
		}
		for i := range shares {
			s := &shares[i]
			s.settled = s.settled || excess > 0 && s.length == s.least || excess < 0 && s.length == s.most
		}
	}
}

// shareLines breaks the flow into lines no longer than some room, if it wraps, and gives each child's length along its line.
func (n *Node) shareLines(a axis, room float64) []share {
	shares := make([]share, len(n.flow))
	gap := a.of(n.Gap)
	first, length := 0, -gap
	n.lines = nil
	endLine := func(end int) {
		distribute(shares[first:end], room-gaps(end-first, gap))
		n.lines = append(n.lines, n.flow[first:end])
		first, length = end, -gap
	}
	for i, child := range n.flow {
		shares[i] = child.shareOf(a, room)
		needed := gap + max(shares[i].base, shares[i].least)
		if n.Wrap && i > first && length+needed > room+slack {
			endLine(i)
		}
		length += needed
	}
	endLine(len(n.flow))
	return shares
}

// widestLine is the length in which no child is cramped, given each one's own. Those that fill all get as much as the largest needs.
func (n *Node) widestLine(line []*Node, a axis, length func(*Node) float64) float64 {
	total, largest := gaps(len(line), a.of(n.Gap)), 0.0
	for _, child := range line {
		if child.asked(a).Unit == Fill {
			largest = max(largest, length(child))
		}
	}
	for _, child := range line {
		if asked := child.asked(a); asked.Unit == Fill {
			total += asked.clamp(largest)
		} else {
			total += length(child)
		}
	}
	return total
}

func (n *Node) lineLength(line []*Node, a axis) float64 {
	return n.widestLine(line, a, func(child *Node) float64 { return child.size[a] })
}

// lineThickness is how much a line needs along the axis that crosses it.
func (n *Node) lineThickness(line []*Node, cross axis) (thickness float64) {
	baseline := n.baselineOf(line)
	for _, child := range line {
		if cross == down && n.alignOf(child) == Baseline {
			thickness = max(thickness, baseline-child.baseline+child.size[down])
		} else {
			thickness = max(thickness, child.size[cross])
		}
	}
	return thickness
}

func (n *Node) baselineOf(line []*Node) (baseline float64) {
	for _, child := range line {
		if n.alignOf(child) == Baseline {
			baseline = max(baseline, child.baseline)
		}
	}
	return baseline
}

// stretches reports whether a child that hugs along an axis takes the whole of its line or cell instead.
func (n *Node) stretches(child *Node, a axis) bool {
	return child.asked(a).Unit == Hug && child.Picture == nil && n.alignOf(child) == Stretch
}

// eachLine calls place with where each line starts across the lines, and how thick it is. Spare room is shared equally among them.
func (n *Node) eachLine(cross axis, place func(line []*Node, start, thickness float64)) {
	gap := cross.of(n.Gap)
	spare := n.inner(cross) - gaps(len(n.lines), gap)
	for _, line := range n.lines {
		spare -= n.lineThickness(line, cross)
	}
	start := n.insets().before(cross)
	if n.Mode != Grid && len(n.lines) > 1 && n.Align != Auto && n.Align != Stretch {
		start, spare = start+spare*n.Align.fraction(), 0 // wrapped lines stay together, as a gap is meant to keep them
	}
	if n.Mode == Grid || len(n.lines) > 1 {
		spare = max(spare, 0)
	}
	for _, line := range n.lines {
		thickness := n.lineThickness(line, cross) + spare/float64(len(n.lines))
		place(line, start, thickness)
		start += thickness + gap
	}
}

// placeLine puts children of settled sizes along an axis.
func (n *Node) placeLine(line []*Node, along axis, start, thickness float64) {
	cross, gap := along.other(), along.of(n.Gap)
	spare := n.inner(along) - gaps(len(line), gap)
	for _, child := range line {
		spare -= child.size[along]
	}
	lead, between := n.Justify.spread(spare, len(line))
	baseline := n.baselineOf(line)
	var at [2]float64
	at[along] = n.insets().before(along) + lead
	for _, child := range line {
		at[cross] = start + n.acrossLine(child, cross, thickness, baseline)
		child.moveTo(at)
		at[along] += child.size[along] + gap + between
	}
}

func (n *Node) acrossLine(child *Node, cross axis, thickness, baseline float64) float64 {
	align := n.alignOf(child)
	if align == Baseline && cross == down {
		return baseline - child.baseline
	}
	return (thickness - child.size[cross]) * align.fraction()
}

func (a Align) fraction() float64 {
	switch a {
	case Centre:
		return 0.5
	case End:
		return 1
	}
	return 0
}

// spread returns how much of some spare room goes before the first of so many children, and between each two.
func (j Justify) spread(spare float64, count int) (lead, between float64) {
	switch parts := float64(count); {
	case j == JustifyCentre:
		return spare / 2, 0
	case j == JustifyEnd:
		return spare, 0
	case spare <= 0:
	case j == SpaceBetween && count > 1:
		return 0, spare / (parts - 1)
	case j == SpaceAround:
		return spare / parts / 2, spare / parts
	case j == SpaceEvenly:
		return spare / (parts + 1), spare / (parts + 1)
	}
	return 0, 0
}
