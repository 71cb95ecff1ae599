// Package filters has SVG's filter primitives.
//
// A filter is not run on pixels. Each primitive's result is built of nodes, so that it stays sharp at any size and can be edited.
package filters

import (
	"caskfilm/media/display"
	"caskfilm/media/svg/scene"
)

// Result is what a primitive gives, from the bottom up.
type Result []layer

// layer is a node, and the shadow of the source that it amounts to, if it is no more than that.
type layer struct {
	Node   *scene.Node
	Shadow *display.Shadow
	// Flood is set if it is one colour all over.
	Flood *display.Colour
}

// ResultOf returns a result of one layer.
func ResultOf(n *scene.Node) Result { return Result{{Node: n}} }

// Node returns its layers as an isolated group.
func (in Result) Node() *scene.Node {
	n := scene.Group()
	n.Isolated = true
	for _, l := range in {
		n.Children = append(n.Children, l.Node)
	}
	return n
}

// AsShadow returns a copy of the shadow that the result amounts to, or nil.
func (in Result) AsShadow() *display.Shadow {
	if len(in) != 1 || in[0].Shadow == nil {
		return nil
	}
	return new(*in[0].Shadow)
}
