package layout

func widestOf(n *Node) float64 {
	_, widest := n.widths()
	return widest
}

func (n *Node) rowWidths() (narrowest, widest float64) {
	for _, child := range n.flow {
		least, _ := child.widths()
		if n.Wrap {
			narrowest = max(narrowest, least)
		} else {
			narrowest += least
		}
	}
	if !n.Wrap {
		narrowest += gaps(len(n.flow), n.Gap.X)
	}
	return narrowest, n.widestLine(n.flow, across, widestOf)
}

func (n *Node) layRowWidths(inner float64, hugs bool) (used float64) {
	if hugs {
		narrowest, widest := n.rowWidths()
		inner = max(min(max(inner, narrowest), widest), n.leastInner())
	}
	for i, share := range n.shareLines(across, inner) {
		if child := n.flow[i]; child.Width.Unit == Hug && share.length >= share.base {
			child.shrinkTo(share.length)
		} else {
			child.setWidth(share.length)
		}
	}
	for _, line := range n.lines {
		length := gaps(len(line), n.Gap.X)
		for _, child := range line {
			length += child.size[across]
			if child.Width.Relative() {
				used = inner
			}
		}
		used = max(used, length)
	}
	return used
}

func (n *Node) arrangeRows() {
	n.eachLine(down, func(line []*Node, top, height float64) {
		n.stretchDown(line, height)
		n.placeLine(line, across, top, height)
	})
}

// stretchDown settles the heights in a row of a given height.
func (n *Node) stretchDown(line []*Node, height float64) {
	for _, child := range line {
		if child.Height.Relative() || n.stretches(child, down) {
			child.setHeight(child.Height.of(height))
		}
	}
}
