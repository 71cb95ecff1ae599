// Package scenegraph builds a scene's props into a hierarchy of nodes, and says where each is at a time.
package scenegraph

import (
	"slices"

	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/media/mesh"
	"caskfilm/scenes"
	"caskfilm/scenes/render"
)

// Graph is a scene with its props' animations and meshes.
type Graph struct {
	scenes.Scene
	props []animatedProp
	index map[id.Prop]int
	// shapes is each picture and model, a metre each way and standing on the origin.
	shapes Shapes
}

// Shapes has the parts of assets. A prop whose asset is not here has a place and a size, but nothing to see.
type Shapes map[id.Asset][]mesh.Part

// animatedProp is what a graph keeps of a prop for all times.
type animatedProp struct {
	scenes.Prop
	animation scenes.Animation
	dynamic   bool
	// staticParts is kept for one that does not move.
	staticParts []mesh.Part
}

// New builds a scene from its props, which have been checked.
func New(scene scenes.Scene, props []scenes.Prop, shapes Shapes) *Graph {
	g := &Graph{Scene: scene, index: map[id.Prop]int{}, shapes: shapes}
	for i, prop := range props {
		g.props = append(g.props, animatedProp{Prop: prop, animation: prop.Animation()})
		g.index[prop.ID] = i
	}
	for i, a := range g.props {
		g.props[i].dynamic = g.isAnimated(a.ID) || a.Pose == scenes.Walking || g.isAnimated(a.Watches)
	}
	for i, node := range g.At(0).Nodes {
		if !g.props[i].dynamic {
			g.props[i].staticParts = node.Parts()
		}
	}
	return g
}

// isAnimated reports whether a prop has keys, or is carried by one that has.
func (g *Graph) isAnimated(name id.Prop) bool {
	i, exists := g.index[name]
	return exists && (len(g.props[i].Keys) > 0 || g.isAnimated(g.props[i].Parent))
}

// Instant is a graph at one time.
type Instant struct {
	*Graph
	Time mediatime.Ticks
	// Nodes are in the order of their props.
	Nodes []*Node
}

// At builds the nodes at a time.
func (g *Graph) At(time mediatime.Ticks) Instant {
	m := g.emptyInstant(time)
	for _, a := range g.props {
		m.buildNode(a.ID)
	}
	// Heads turn last, each to where the other's is when it looks ahead.
	gazes := map[*Node]mesh.Vec{}
	for _, node := range m.Nodes {
		if watched := m.Node(node.Watches); watched != nil {
			gazes[node] = watched.FocusPoint()
		}
	}
	for node, point := range gazes {
		node.pose(&point)
	}
	return m
}

// NodeAt builds one node and its ancestors but no children, which is quicker than [Graph.At].
func (g *Graph) NodeAt(name id.Prop, time mediatime.Ticks) *Node {
	return g.emptyInstant(time).buildNode(name)
}

func (g *Graph) emptyInstant(time mediatime.Ticks) Instant {
	return Instant{Graph: g, Time: time, Nodes: make([]*Node, len(g.props))}
}

// buildNode makes a prop's node, after its parent's.
func (m Instant) buildNode(name id.Prop) *Node {
	i, exists := m.index[name]
	if !exists {
		return nil
	}
	if m.Nodes[i] != nil {
		return m.Nodes[i]
	}
	a := &m.props[i]
	node := &Node{Prop: &a.Prop, source: a, shape: m.shapes[a.Asset], State: a.animation.At(m.Time)}
	node.World = node.State.Matrix()
	node.parent = m.buildNode(a.Parent)
	if node.parent != nil {
		node.World = node.parent.World.Mul4(node.World)
		node.parent.children = append(node.parent.children, node)
	}
	node.looseBounds = node.computeLooseBounds()
	m.Nodes[i] = node
	if a.Kind == scenes.Figure {
		node.pose(nil)
	}
	return node
}

// Node returns a prop's node, or nil.
func (m Instant) Node(name id.Prop) *Node {
	if i, exists := m.index[name]; exists {
		return m.Nodes[i]
	}
	return nil
}

// View is the instant as the renderer takes it.
func (m Instant) View(camera scenes.Camera) render.View {
	view := render.View{Camera: camera}
	for layer, node := range m.Nodes {
		hidden := node.HiddenFrom(camera.Position)
		for _, part := range node.Parts() {
			view.Objects = append(view.Objects, render.Object{Part: part, Layer: layer, Dynamic: node.isDynamic(), ShadowOnly: hidden})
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
	for _, node := range m.Nodes {
		if !node.looseBounds.IntersectsSegment(eye, point) || slices.Contains(except, node) || node.HiddenFrom(eye) {
			continue
		}
		if slices.ContainsFunc(node.Parts(), matches) {
			return node
		}
	}
	return nil
}
