package layout

import "caskfilm/media/vector"

// measureHeight gives a node, and all under it, the height that it has unless its parent stretches it.
func (n *Node) measureHeight() {
	for _, child := range n.Children {
		child.measureHeight()
	}
	if n.Height.Unit == Pixels {
		n.size[down] = n.Height.of(0)
	} else {
		n.size[down] = n.Height.clamp(n.contentHeight() + n.insets().total(down))
	}
	if n.Text == nil {
		n.baseline = n.size[down]
	}
}

func (n *Node) contentHeight() (height float64) {
	switch {
	case n.Text != nil:
		return n.size[down]
	case n.Picture != nil:
		return n.Picture.side(down, n.size[across])
	case n.Mode == Free:
		return n.freeExtent(down)
	case n.Mode == Column:
		return n.lineLength(n.flow, down)
	}
	for _, line := range n.lines {
		height += n.lineThickness(line, down)
	}
	return height + gaps(len(n.lines), n.Gap.Y)
}

// setHeight changes a measured height. A picture that hugs across keeps its shape.
func (n *Node) setHeight(height float64) {
	if n.Picture != nil && n.Width.Unit == Hug && height != n.size[down] {
		n.size[across] = n.Width.clamp(n.Picture.side(across, height))
	}
	n.size[down] = height
}

// arrange settles the heights and the slots of all under a node, whose own size is final.
func (n *Node) arrange() {
	switch n.Mode {
	case Row:
		n.arrangeRows()
	case Column:
		n.arrangeColumns()
	case Grid:
		n.arrangeGrid()
	}
	n.arrangeFree()
	for _, child := range n.Children {
		child.arrange()
	}
}

func (n *Node) inner(a axis) float64 { return max(n.size[a]-n.insets().total(a), 0) }

func (n *Node) moveTo(at [2]float64) {
	corner := vector.Point{X: at[across], Y: at[down]}
	n.Slot = vector.Rect{Min: corner, Max: corner.Add(vector.Point{X: n.size[across], Y: n.size[down]})}
}
