// Package scenegraph builds a scene's props, and says where everything is at a time.
package scenegraph

import (
	"slices"

	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/media/mesh"
	"caskfilm/scenes"
	"caskfilm/scenes/render"
)

// Graph is a scene that is ready to be looked at.
type Graph struct {
	scenes.Scene
	props []animatedProp
	index map[id.Prop]int
	// shapes is each picture and model, a metre each way and standing on the origin.
	shapes Shapes
}

// Shapes has the parts of assets. A prop whose asset is not here has a place and a size, but nothing to see.
type Shapes map[id.Asset][]mesh.Part

// animatedProp is a prop on a stage.
type animatedProp struct {
	scenes.Prop
	animation scenes.Animation
	dynamic   bool
	// staticParts is kept for one that does not move.
	staticParts []mesh.Part
}

// New builds a scene from its props, which have been checked.
func New(scene scenes.Scene, props []scenes.Prop, shapes Shapes) *Graph {
	s := &Graph{Scene: scene, index: map[id.Prop]int{}, shapes: shapes}
	for i, prop := range props {
		s.props, s.index[prop.ID] = append(s.props, animatedProp{Prop: prop, animation: prop.Animation()}), i
	}
	for i, a := range s.props {
		s.props[i].dynamic = s.isAnimated(a.ID) || a.Pose == scenes.Walking || s.isAnimated(a.Watches)
	}
	for i, body := range s.At(0).Nodes {
		if !s.props[i].dynamic {
			s.props[i].staticParts = body.Parts()
		}
	}
	return s
}

// isAnimated reports whether a prop has keys, or is carried by one that has.
func (s *Graph) isAnimated(name id.Prop) bool {
	i, exists := s.index[name]
	return exists && (len(s.props[i].Keys) > 0 || s.isAnimated(s.props[i].Parent))
}

// Instant is a stage at one time.
type Instant struct {
	*Graph
	Time mediatime.Ticks
	// Nodes are in the order of their props.
	Nodes []*Node
}

// At poses the stage.
func (s *Graph) At(time mediatime.Ticks) Instant {
	m := Instant{s, time, make([]*Node, len(s.props))}
	for _, a := range s.props {
		m.buildNode(a.ID)
	}
	// Heads turn last, each to where the other's is when it looks ahead.
	gazes := map[*Node]mesh.Vec{}
	for _, body := range m.Nodes {
		if watched := m.Node(body.Watches); watched != nil {
			gazes[body] = watched.FocusPoint()
		}
	}
	for body, point := range gazes {
		body.pose(&point)
	}
	return m
}

// NodeAt places one prop and nothing that it carries, which is quicker than posing the stage.
func (s *Graph) NodeAt(name id.Prop, time mediatime.Ticks) *Node {
	return Instant{s, time, make([]*Node, len(s.props))}.buildNode(name)
}

// buildNode makes a prop's body, after its parent's.
func (m Instant) buildNode(name id.Prop) *Node {
	i, exists := m.index[name]
	if !exists {
		return nil
	} else if m.Nodes[i] != nil {
		return m.Nodes[i]
	}
	a := &m.props[i]
	body := &Node{Prop: &a.Prop, source: a, shape: m.shapes[a.Asset], State: a.animation.At(m.Time)}
	if body.World, body.parent = body.State.Matrix(), m.buildNode(a.Parent); body.parent != nil {
		body.World, body.parent.children = body.parent.World.Mul4(body.World), append(body.parent.children, body)
	}
	body.looseBounds = body.computeLooseBounds()
	if m.Nodes[i] = body; a.Kind == scenes.Figure {
		body.pose(nil)
	}
	return body
}

// Node returns that of a prop, or nil.
func (m Instant) Node(name id.Prop) *Node {
	if i, exists := m.index[name]; exists {
		return m.Nodes[i]
	}
	return nil
}

// View is the moment as a renderer takes it.
func (m Instant) View(camera scenes.Camera) render.View {
	view := render.View{Camera: camera}
	for layer, body := range m.Nodes {
		flown := body.HiddenFrom(camera.Position)
		for _, part := range body.Parts() {
			view.Objects = append(view.Objects, render.Object{Part: part, Layer: layer, Dynamic: body.Dynamic(), ShadowOnly: flown})
		}
	}
	return view
}

// Occluder returns a prop that stands between an eye and a point, other than some, or nil.
func (m Instant) Occluder(eye, point mesh.Vec, except ...*Node) *Node {
	return m.findNode(eye, point, except, func(part mesh.Part) bool { return part.Occludes(eye, point) })
}

// Enclosing returns a prop that an eye is inside, or nil.
func (m Instant) Enclosing(eye mesh.Vec) *Node {
	return m.findNode(eye, eye, nil, func(part mesh.Part) bool { return part.Encloses(eye) })
}

// findNode looks for a part among the props that are near the line from an eye to a point.
func (m Instant) findNode(eye, point mesh.Vec, except []*Node, matches func(mesh.Part) bool) *Node {
	for _, body := range m.Nodes {
		if body.looseBounds.IntersectsSegment(eye, point) && !slices.Contains(except, body) && !body.HiddenFrom(eye) && slices.ContainsFunc(body.Parts(), matches) {
			return body
		}
	}
	return nil
}
