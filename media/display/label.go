package display

import "caskfilm/media/vector"

// Label tells which item of one frame is which of the next. It changes no pixel.
type Label struct {
	// Node is the id of what the item draws, and Name is what a person calls that.
	Node, Name string
	// Pivot is the point that a node turns and grows about.
	Pivot vector.Point
	// Part numbers an item that is only a part of a node, from 1.
	Part int
}

// Trim says that a shape's path was cut from a longer one. It changes no pixel. Its numbers are shares of that one's length.
type Trim struct {
	Whole              *vector.Path
	Start, End, Offset float64
}
