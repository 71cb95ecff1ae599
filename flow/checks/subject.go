package checks

import (
	"slices"

	common "caskfilm/common/checks"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/media/mediatime"
	"caskfilm/media/vector"
)

// subject is a node, and what the survey has learnt of it.
type subject struct {
	// first is the node at the film's start, whether or not it shows then.
	first    *evaluate.Node
	parent   *subject
	children []*subject
	// order is its place in the order of drawing.
	order int
	// span is the frames in which it and all above it are between their starts and ends.
	span mediatime.Range
	// fullOpacity is the most that its opacity, times those above it, can be.
	fullOpacity float64
	// scenery is on a device's screen: a picture of an interface, of which a viewer reads only what is pointed out.
	scenery bool
	// carried is set if keys move something above it, as in a list that scrolls or a group that stands in for the camera.
	carried bool

	last pose
	// seen is set once any of it, or of what it holds, has been on the screen. Until then, hidden is why it last was not.
	seen   bool
	hidden hiding
	// seenWhole is set once all of it has been clear, and seenSafe once it has been in the safe area.
	seenWhole, seenSafe bool
	contrastWasGood     bool
	// obscured is set if an error has been reported that keeps it from being read.
	obscured bool

	// lacks has the kinds of finding that its characters have had.
	lacks    []common.Kind
	letters  *lettering
	largest  largest
	readings []reading
	contrast contrast
}

// pose is where a node was at a sample.
type pose struct {
	sample                            sample
	toParent, toComposition, toScreen vector.Affine
}

func (c *checker) addSubject(n *evaluate.Node, parent *subject) {
	shows := n.Animation().Shows()
	s := &subject{first: n, parent: parent, order: len(c.subjects), fullOpacity: fullOpacity(n)}
	s.span = mediatime.Range{Start: c.frameFrom(shows.Start), End: c.frameFrom(shows.End)}
	if parent != nil {
		s.span = s.span.Intersect(parent.span)
		s.fullOpacity *= parent.fullOpacity
		s.scenery = parent.scenery || parent.first.Device != nil
		s.carried = parent.carried || hasKeys(parent.first.Model, "x", "y", "scale")
		parent.children = append(parent.children, s)
	}
	c.subjects = append(c.subjects, s)
	c.byID[n.Model.ID] = s
	for _, child := range n.Children {
		c.addSubject(child, s)
	}
}

func fullOpacity(n *evaluate.Node) (most float64) {
	keys := n.Model.Tracks["opacity"]
	if keys == nil {
		return n.Resting().Opacity
	}
	for _, key := range keys {
		most = max(most, key.Value.Float())
	}
	return most
}

func hasKeys(node *model.Node, names ...property.Name) bool {
	return slices.ContainsFunc(names, func(name property.Name) bool { return node.Tracks[name] != nil })
}

func (s *subject) markSeen() {
	for ; s != nil && !s.seen; s = s.parent {
		s.seen = true
	}
}

// hiddenByHand reports whether it, or anything above it, is never visible.
func (s *subject) hiddenByHand() bool {
	return s != nil && (!s.first.Resting().Visible && !hasKeys(s.first.Model, "visible") || s.parent.hiddenByHand())
}

// lastInside returns the last of its subtree to be drawn.
func (s *subject) lastInside() *subject {
	for len(s.children) > 0 {
		s = s.children[len(s.children)-1]
	}
	return s
}
