package evaluate

import (
	"caskfilm/flow/layout"
	"caskfilm/flow/model"
	"caskfilm/flow/motion"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/media/vector"
)

// moment is one evaluation, on one goroutine.
type moment struct {
	scene *Scene
	// time is when properties are taken, and frame is when spans are. They differ for a sample of motion blur.
	time, frame mediatime.Ticks
	camera      Camera
	masks       map[id.Node]*Node
	// depth is how many stages may still be asked through, and places has what all of those have answered.
	depth  int
	places map[placeKey]motion.Place
}

func (s *Scene) momentAt(t mediatime.Ticks) *moment {
	return &moment{scene: s, time: t, frame: t, depth: motion.Depth, camera: Camera{ToScreen: vector.Identity}}
}

// Sample returns the nodes whose spans hold a frame's time, as they are a little before or after it.
func (s *Scene) Sample(frame, t mediatime.Ticks) *Instant {
	m := s.momentAt(t)
	m.frame = frame
	return m.withCamera().instant(false)
}

func (m *moment) instant(all bool) *Instant {
	root := m.place(m.scene.root, nil)
	m.descend(root, all)
	return &Instant{Time: m.time, Camera: m.camera, Root: root}
}

// descend gives a node its mask and its children, and so on down.
func (m *moment) descend(n *Node, all bool) {
	if name := n.Properties.MaskID; name != "" && n.Shows {
		n.Mask = m.mask(name)
	}
	if !n.Shows && !all {
		return
	}
	for i, span := range m.scene.childSpans(n.entry) {
		if !all && !span.Contains(m.frame) {
			continue
		}
		if child := m.place(m.scene.child(n.entry, i), n); child.Shows || all {
			if all { // which spares a search among its siblings when it is next asked for by id
				m.scene.named.LoadOrStore(child.Model.ID, child.entry)
			}
			m.descend(child, all)
			n.Children = append(n.Children, child)
		}
	}
}

// mask counts even if it, or what holds it, was hidden by hand, since that is how masks are made in some programs.
func (m *moment) mask(name id.Node) *Node {
	if known := m.masks[name]; known != nil {
		return known
	}
	n := m.locate(m.scene.find(name))
	n.Opacity = n.Properties.Opacity
	n.Shows = n.Opacity > 0 && n.entry.animation.Shows().Contains(m.frame)
	m.descend(n, false)
	if m.masks == nil {
		m.masks = map[id.Node]*Node{}
	}
	m.masks[name] = n
	return n
}

func (m *moment) locate(e *entry) *Node {
	if e.parent == nil {
		return m.place(e, nil)
	}
	return m.place(e, m.locate(e.parent))
}

// place evaluates a node in its parent.
func (m *moment) place(e *entry, parent *Node) *Node {
	s := m.scene
	n := &Node{Model: e.model, Properties: e.resting, Parent: parent, entry: e}
	if parent == nil {
		n.slot = &layout.Node{Slot: s.Frame()}
	} else {
		n.slot = s.slotOf(e, parent, m.time)
	}
	n.Box = vector.Rect{Max: n.slot.Slot.Size()}
	switch {
	case e.model.ID == model.Camera:
		n.Properties = m.lens()
		return n
	case e.isAnimated():
		m.animate(n)
	default:
		s.complete(n)
	}
	if parent == nil {
		n.Properties = s.backed(n.Properties)
	}
	p := n.Properties
	n.ToParent = n.transform()
	n.ToComposition, n.Opacity, n.Fixed = n.ToParent, p.Opacity, p.Fixed
	n.Shows = p.Visible && p.Opacity > 0 && e.animation.Shows().Contains(m.frame)
	if parent != nil {
		n.ToComposition = n.ToParent.Then(parent.ToComposition)
		n.Opacity *= parent.Opacity
		n.Shows = n.Shows && parent.Shows
		n.Fixed = n.Fixed || parent.Fixed
	}
	n.ToScreen = n.ToComposition
	if parent != nil && !n.Fixed {
		n.ToScreen = n.ToComposition.Then(m.camera.ToScreen)
	}
	return n
}
