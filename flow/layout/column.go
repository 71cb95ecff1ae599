package layout

// columnWidths is for a grid too, whose columns are all as wide as the widest child.
func (n *Node) columnWidths() (narrowest, widest float64) {
	for _, child := range n.flow {
		least, most := child.widths()
		narrowest, widest = max(narrowest, least), max(widest, most)
	}
	if n.Mode == Grid {
		columns, gaps := float64(n.columns()), gaps(n.columns(), n.Gap.X)
		return narrowest*columns + gaps, widest*columns + gaps
	}
	return narrowest, widest
}

// layColumnWidths settles first the children that have a width of their own, since those that span the column depend on them.
func (n *Node) layColumnWidths(inner float64, hugs bool) (used float64) {
	spans := func(child *Node) bool { return child.Width.Relative() || !n.Wrap && n.stretches(child, across) }
	used = max(n.leastInner(), 0)
	for _, child := range n.flow {
		if !spans(child) {
			child.widthIn(inner, false)
			used = max(used, child.size[across])
		} else if hugs {
			narrowest, widest := child.widths()
			used = max(used, min(max(inner, narrowest), widest))
		}
	}
	if hugs {
		inner = used
	}
	for _, child := range n.flow {
		if spans(child) {
			child.widthIn(inner, true)
		}
	}
	return used
}

func (n *Node) arrangeColumns() {
	for i, share := range n.shareLines(down, n.inner(down)) {
		n.flow[i].setHeight(share.length)
	}
	n.eachLine(across, func(line []*Node, left, width float64) { n.placeLine(line, down, left, width) })
}
