package evaluate

import (
	"caskfilm/flow/motion"
	"caskfilm/flow/property"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/media/vector"
)

// pose is what keys and operations make of a node in one site, for some time.
type pose struct {
	holds      mediatime.Range
	site       motion.Site
	properties *property.Set
	effect     motion.Effect
}

// animate completes a node that has keys or operations.
func (m *moment) animate(n *Node) {
	e := n.entry
	if !m.keepPose(n) {
		n.Properties = e.keyed(m.time)
		m.scene.complete(n)
		n.Effect = e.animation.Apply(n.Properties, n.site(), m.time, m.stage())
		if holds := e.animation.StillAround(m.time); holds.Length() > 1 && !e.animation.NeedsStage() {
			e.rest.Store(&pose{holds: holds, site: n.site(), properties: n.Properties, effect: n.Effect})
		}
	}
	if n.Text != nil {
		n.Text.Motion = e.animation.Text(n.Text.Block, n.Properties.FontSize, m.time)
	}
	if n.Code != nil {
		n.Code.animate(e.animation.Text(n.Code.Text.Block, codeSize, m.time))
	}
}

// keepPose completes a node from its last rest, if that still holds.
func (m *moment) keepPose(n *Node) bool {
	rest := n.entry.rest.Load()
	if rest == nil || !rest.holds.Contains(m.time) {
		return false
	}
	before := *n
	n.Properties, n.Effect = rest.properties, rest.effect
	m.scene.complete(n)
	if n.site() != rest.site {
		*n = before
		return false
	}
	return true
}

// stage tells operations where other nodes are.
type stage struct{ *moment }

type placeKey struct {
	node  id.Node
	time  mediatime.Ticks
	depth int
}

func (m *moment) stage() motion.Stage {
	if m.depth == 0 {
		return nil
	}
	return stage{m}
}

func (s stage) deeper(t mediatime.Ticks) *moment {
	if s.places == nil {
		s.places = map[placeKey]motion.Place{}
	}
	m := s.scene.momentAt(t)
	m.depth, m.places = s.depth-1, s.places
	return m
}

func (s stage) Locate(name id.Node, t mediatime.Ticks) motion.Place {
	key := placeKey{node: name, time: t, depth: s.depth}
	place, known := s.places[key]
	if !known {
		n := s.deeper(t).locate(s.scene.find(name))
		pointer := n.Model.Kind == property.PointerKind
		place = motion.Place{Box: n.Box, Path: n.Path, ToWorld: n.ToComposition, Fixed: n.Fixed, Pointer: pointer}
		s.places[key] = place
	}
	return place
}

func (s stage) View(t mediatime.Ticks) vector.Affine { return s.deeper(t).withCamera().camera.ToScreen }
