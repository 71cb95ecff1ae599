package layout

// lead is the room that a free child needs before it.
func (n *Node) lead(a axis) float64 {
	if n.Place != nil {
		return 0
	}
	return a.of(n.Offset)
}

// sizesParent reports whether a free parent that hugs makes room for it. A picture that fills its parent is only a backdrop.
func (n *Node) sizesParent(a axis) bool {
	return !n.Absolute && (n.Picture == nil || !n.asked(a).Relative())
}

func (n *Node) freeWidths() (narrowest, widest float64) {
	for _, child := range n.loose {
		if child.sizesParent(across) {
			least, most := child.widths()
			narrowest, widest = max(narrowest, child.lead(across)+least), max(widest, child.lead(across)+most)
		}
	}
	return narrowest, widest
}

func (n *Node) freeExtent(a axis) (extent float64) {
	for _, child := range n.loose {
		if child.sizesParent(a) {
			extent = max(extent, child.lead(a)+child.size[a])
		}
	}
	return extent
}

func (n *Node) layFreeWidths(inner float64, hugs bool) (used float64) {
	used = max(n.leastInner(), 0)
	for _, child := range n.loose {
		switch {
		case child.Absolute:
		case !child.Width.Relative():
			child.widthIn(n.roomFor(child, inner), false)
			used = max(used, child.lead(across)+child.size[across])
		case hugs && child.sizesParent(across):
			_, widest := child.widths()
			used = max(used, min(widest, inner))
		}
	}
	if hugs {
		inner = used
	}
	for _, child := range n.loose {
		if !child.Absolute && child.Width.Relative() {
			child.setWidth(child.Width.of(inner))
		}
	}
	return used
}

func (n *Node) layAbsoluteWidths() {
	inner := max(n.size[across]-n.Border.total(across), 0)
	for _, child := range n.loose {
		switch {
		case !child.Absolute:
		case child.Width.Unit == Hug && child.Width.Max == 0:
			_, widest := child.widths() // a badge or a tip is often wider than what it hangs on
			child.hugWidth(widest)
		default:
			child.widthIn(inner, false)
		}
	}
}

// roomFor is the width at which a free child wraps: up to the right edge, unless it starts so near or beyond it that it is meant to cross.
func (n *Node) roomFor(child *Node, inner float64) float64 {
	whole := inner - n.Safe.total(across)
	left := inner - n.Safe.Right - max(child.Offset.X, 0)
	if child.Picture != nil {
		return inner
	}
	if child.Place != nil || left < whole/5 {
		return whole
	}
	return left
}

func (n *Node) arrangeFree() {
	for _, child := range n.loose {
		insets := n.insetsFor(child)
		if child.Height.Relative() {
			child.setHeight(child.Height.of(n.size[down] - insets.total(down)))
		}
		var at [2]float64
		for _, a := range [...]axis{across, down} {
			at[a] = insets.before(a)
			if child.Place == nil {
				continue
			}
			spare := n.size[a] - insets.total(a) - child.size[a]
			if spare > slack { // what spans the parent bleeds to its edges
				at[a] += n.Safe.before(a)
				spare -= n.Safe.total(a)
			}
			at[a] += spare * a.of(*child.Place)
		}
		child.moveTo(at)
	}
}
