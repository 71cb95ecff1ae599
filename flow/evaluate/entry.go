package evaluate

import (
	"sync"
	"sync/atomic"

	"caskfilm/flow/motion"
	"caskfilm/flow/property"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// entry is a node in its place in one scene's tree.
type entry struct {
	*form
	animation *motion.Animation
	parent    *entry
	// index is its place among its parent's children.
	index int
	// boundary is set for a container whose size owes nothing to its children, so that they can be laid out apart from all else.
	boundary bool
	// children are made when they are first needed.
	children []atomic.Pointer[entry]
	// spans has when each is drawn, side by side, so that a frame passes quickly over those that do not.
	spans     []mediatime.Range
	findSpans sync.Once
	// cuts has the first frame without each child that ends abruptly.
	cuts     map[mediatime.Ticks]bool
	findCuts sync.Once

	// own is its last layout, if it is laid out apart from its siblings, and inside is that of its children, if they are apart from it.
	own, inside atomic.Pointer[placement]
	// rest is the last state in which its animation stayed for a while.
	rest atomic.Pointer[pose]
}

func (s *Scene) newEntry(name id.Node, parent *entry, index int) *entry {
	node := s.State.Node(name)
	e := &entry{form: s.forms.of(node, inkUnder(parent, node)), parent: parent, index: index}
	e.children = make([]atomic.Pointer[entry], len(node.Children))
	if s.options.AtRest && node.Animated() {
		e.form = e.still()
	}
	var inherited motion.Inherited
	if parent != nil {
		inherited = parent.animation.Child(name)
		if !s.options.AtRest && s.startsOnCut(parent, node) {
			inherited = inherited.OnCut(node.Start)
		}
	}
	e.animation = e.animationUnder(inherited, s.Composition)
	e.boundary = len(e.children) > 0 && e.ignoresChildren()
	return e
}

func (s *Scene) child(parent *entry, index int) *entry {
	slot := &parent.children[index]
	if slot.Load() == nil {
		slot.CompareAndSwap(nil, s.newEntry(parent.model.Children[index], parent, index))
	}
	return slot.Load()
}

func (s *Scene) childSpans(parent *entry) []mediatime.Range {
	parent.findSpans.Do(func() {
		parent.spans = make([]mediatime.Range, len(parent.children))
		for i := range parent.spans {
			if e := s.child(parent, i); !s.IsMask(e.model.ID) {
				parent.spans[i] = e.animation.Shows()
			}
		}
	})
	return parent.spans
}

// isAnimated counts what a stagger gives it.
func (e *entry) isAnimated() bool { return e.model.Animated() || len(e.animation.Spans()) > 0 }

// keyed returns a copy of the properties, after keys.
func (e *entry) keyed(t mediatime.Ticks) *property.Set {
	set := *e.resting
	e.animation.Properties(&set, t)
	return &set
}

func (e *entry) ignoresChildren() bool {
	if e.parent == nil || hasOwnShape(e.resting) {
		return true
	}
	given := func(name property.Name, length property.Length) bool {
		if e.keysLayout && e.model.Tracks[name] != nil {
			return onlyNumbers(e.model.Tracks[name])
		}
		return length.Sizing == property.Exact && length.Fraction == 0 || length.Sizing != property.Hug && e.parent.separatesChildren()
	}
	return given("width", e.resting.Width) && given("height", e.resting.Height)
}

// separatesChildren reports whether each child can be laid out without its siblings.
func (e *entry) separatesChildren() bool { return e.resting.Layout == property.Free && e.boundary }
