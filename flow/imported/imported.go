// Package imported is what the reader of another format hands to node_import: nodes that belong to no project yet.
package imported

import (
	"fmt"
	"slices"

	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/media/typeset"
	"caskfilm/media/vector"
)

// Request is a file to read.
type Request struct {
	Path  string
	Fonts *typeset.Fonts
	// Fit returns the size at which a frame will be shown. A reader that draws at that size needs no scaled container round its nodes.
	Fit func(frame vector.Point) vector.Point
}

// Tree is the content of a file, in a frame that clips it.
type Tree struct {
	Size vector.Point
	// Duration is 0 for what does not move.
	Duration mediatime.Ticks
	// Markers are the times that it names.
	Markers []Marker
	// Nodes go from the back to the front.
	Nodes []*Node
	// Media is by the ids that the nodes use for it, which are any texts.
	Media map[id.Asset]Media
	// Theme has the names that the nodes use. Those that the project lacks are added to its own.
	Theme   property.Theme
	LeftOut []string
	// Flaws are errors in the file that any player passes over.
	Flaws []string
}

// Node is a node with all below it. Its values need not be in their stored form, and its Parent and Children are ignored.
// It needs an ID, any that is unique in the tree, only if a mask_id or an operation names it.
type Node struct {
	model.Node
	Nodes []*Node
}

// Marker is a named time.
type Marker struct {
	Name string
	Time mediatime.Ticks
}

// Media is a file on the disk, or else the contents of one.
type Media struct {
	Path string
	// Name ends in the extension that suits Data.
	Name string
	Data []byte
}

// LeaveOut notes something that cannot be carried. The same words are kept once.
func (t *Tree) LeaveOut(format string, args ...any) {
	const maxNotes = 50
	switch note := fmt.Sprintf(format, args...); {
	case len(t.LeftOut) > maxNotes || slices.Contains(t.LeftOut, note):
	case len(t.LeftOut) == maxNotes:
		t.LeftOut = append(t.LeftOut, "more besides")
	default:
		t.LeftOut = append(t.LeftOut, note)
	}
}

// All yields every node, each before those below it.
func (t *Tree) All(yield func(*Node) bool) { walk(t.Nodes, yield) }

func walk(nodes []*Node, yield func(*Node) bool) bool {
	for _, node := range nodes {
		if !yield(node) || !walk(node.Nodes, yield) {
			return false
		}
	}
	return true
}
