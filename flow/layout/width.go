package layout

// widths returns the least and the most width that a node can use.
func (n *Node) widths() (narrowest, widest float64) {
	if !n.hasWidths {
		n.narrowest, n.widest = n.Width.Value, n.Width.Value
		if n.Width.Unit != Pixels {
			n.narrowest, n.widest = n.contentWidths()
		}
		n.narrowest, n.widest, n.hasWidths = n.Width.clamp(n.narrowest), n.Width.clamp(n.widest), true
	}
	return n.narrowest, n.widest
}

func (n *Node) contentWidths() (narrowest, widest float64) {
	switch {
	case n.Text != nil:
		narrowest, widest = n.Text.Widths()
	case n.Picture != nil:
		return n.pictureWidths()
	case n.Mode == Free:
		narrowest, widest = n.freeWidths()
	case n.Mode == Row:
		narrowest, widest = n.rowWidths()
	default:
		narrowest, widest = n.columnWidths()
	}
	insets := n.insets().total(across)
	return narrowest + insets, widest + insets
}

func (n *Node) pictureWidths() (narrowest, widest float64) {
	if n.knownHeight >= 0 {
		widest = n.Picture.side(across, n.knownHeight)
		return widest, widest
	}
	widest = n.Picture.Size.X
	if height := n.Height.clamp(n.Picture.Size.Y); height != n.Picture.Size.Y {
		widest = n.Picture.side(across, height)
	}
	if n.Picture.Shrinks {
		return 0, widest
	}
	return widest, widest
}

// setWidth gives a node a width, and settles those under it.
func (n *Node) setWidth(width float64) {
	n.size[across] = width
	n.layContent(max(width-n.insets().total(across), 0), false)
	n.layAbsoluteWidths()
}

// hugWidth makes a node as wide as its content, which wraps to fit some room if it can. A Max replaces the room.
func (n *Node) hugWidth(room float64) {
	if n.Width.Max > 0 {
		room = n.Width.Max
	}
	n.shrinkTo(room)
}

func (n *Node) shrinkTo(room float64) {
	insets := n.insets().total(across)
	n.size[across] = n.Width.clamp(n.layContent(max(n.Width.clamp(room)-insets, 0), true) + insets)
	n.layAbsoluteWidths()
}

// widthIn gives a node the width that it asks for, out of some room.
func (n *Node) widthIn(room float64, stretched bool) {
	if n.Width.Unit == Hug && !stretched {
		n.hugWidth(room)
	} else {
		n.setWidth(n.Width.of(room))
	}
}

// layContent settles the widths of what a node holds, inside a width. If the node hugs, it returns how much of that is used.
func (n *Node) layContent(inner float64, hugs bool) (used float64) {
	switch {
	case n.Text != nil:
		return n.layText(inner, hugs)
	case n.Picture != nil:
		narrowest, widest := n.pictureWidths()
		return min(max(inner, narrowest), widest)
	case n.Mode == Free:
		return n.layFreeWidths(inner, hugs)
	case n.Mode == Row:
		return n.layRowWidths(inner, hugs)
	case n.Mode == Column:
		return n.layColumnWidths(inner, hugs)
	}
	return n.layGridWidths(inner, hugs)
}

func (n *Node) layText(inner float64, hugs bool) (used float64) {
	if hugs && n.Width.Max == 0 {
		narrowest, _ := n.Text.Widths()
		inner = max(inner, narrowest) // words are broken only by a width that was asked for
	}
	size, baseline := n.Text.Wrap(inner + slack)
	n.size[down], n.baseline = size.Y, baseline+n.insets().Top
	return size.X
}

// leastInner is the width that a hugging node has inside, whatever it holds.
func (n *Node) leastInner() float64 { return n.Width.Min - n.insets().total(across) }
