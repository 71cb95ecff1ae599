package model

import (
	"caskfilm/flow/property"
	"caskfilm/internal/id"
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
)

// OperationKind is what an operation works on.
type OperationKind string

const (
	// PresetOperation plays a preset on its node, and TextOperation on each letter, word or line of it.
	PresetOperation OperationKind = "preset"
	TextOperation   OperationKind = "text"
	// StaggerOperation plays a preset on several nodes in turn. With no preset, it delays their own animation.
	StaggerOperation OperationKind = "stagger"
	CurveOperation   OperationKind = "curve"
	// PointerOperation moves a pointer, and CarryOperation the node that it drags.
	PointerOperation OperationKind = "pointer"
	CarryOperation   OperationKind = "carry"
	CameraOperation  OperationKind = "camera"
)

// Direction is the way that something travels.
type Direction string

const (
	Up    Direction = "up"
	Down  Direction = "down"
	Left  Direction = "left"
	Right Direction = "right"
)

// Directions lists them all.
var Directions = []Direction{Up, Down, Left, Right}

// TextUnit is what a text is divided into.
type TextUnit string

const (
	Letter TextUnit = "letter"
	Word   TextUnit = "word"
	Line   TextUnit = "line"
)

// TextUnits lists them all.
var TextUnits = []TextUnit{Letter, Word, Line}

// Order is where a stagger starts.
type Order string

const (
	FromFirst  Order = "first"
	FromLast   Order = "last"
	FromCentre Order = "centre"
	FromEdges  Order = "edges"
	AtRandom   Order = "random"
)

// Orders lists them all.
var Orders = []Order{FromFirst, FromLast, FromCentre, FromEdges, AtRandom}

// Point is a place, or an offset.
type Point struct {
	X float64 `json:"x" min:"-1e6" max:"1e6"`
	Y float64 `json:"y" min:"-1e6" max:"1e6"`
}

// Operation is an animation as it was asked for. It adds to what is under it. The nodes of one call share its id.
// What is left out is the preset's or the move's own, which follows the size of the composition and of the text.
type Operation struct {
	ID   id.Animation  `json:"id"`
	Kind OperationKind `json:"kind"`
	// Preset also names a pointer's action, or the camera's move.
	Preset string          `json:"preset,omitempty" max:"40"`
	At     mediatime.Ticks `json:"at" min:"-86400" max:"86400"`
	// Duration is that of one node or one piece of text. For a loop, and for a camera that follows, 0 is for ever.
	Duration mediatime.Ticks `json:"duration,omitempty" min:"0" max:"86400"`
	Easing   anim.Easing     `json:"easing,omitempty"`

	Direction Direction `json:"direction,omitempty"`
	Distance  *float64  `json:"distance,omitempty" min:"-1e6" max:"1e6"`
	// Amount is how strong it is, the factor of a zoom, or the degrees of a camera's roll.
	Amount *float64 `json:"amount,omitempty" min:"-3600" max:"3600"`
	// Period is one cycle of a loop, or how long a camera that follows takes to catch up.
	Period mediatime.Ticks `json:"period,omitempty" min:"0" max:"86400"`
	// Repeat is how many times an emphasis plays, if more than once.
	Repeat int `json:"repeat,omitempty" min:"0" max:"1000"`
	// From is the state that an entrance comes from, or that an exit goes to.
	From property.Values `json:"from,omitempty"`

	By    TextUnit `json:"by,omitempty"`
	Order Order    `json:"order,omitempty"`
	// Interval is from one start to the next, or else Total from the first start to the last.
	Interval *mediatime.Ticks `json:"interval,omitempty" min:"0" max:"86400"`
	Total    *mediatime.Ticks `json:"total,omitempty" min:"0" max:"86400"`
	// With a Count, a stagger is not of its node's children: the node itself is at Index among that many.
	Index int  `json:"index,omitempty" min:"0" max:"1e6"`
	Count int  `json:"count,omitempty" min:"0" max:"1e6"`
	Caret bool `json:"caret,omitempty"`

	// Target is the node that it aims at, follows or runs along. Without one it goes to Point, or along Path.
	Target id.Node `json:"target,omitempty"`
	Point  *Point  `json:"point,omitempty"`
	// Aside is how far from the target's middle a pointer lands, in parts of its size, so as to keep off its words.
	Aside Point `json:"aside,omitzero"`
	// Offset is added to the place that it aims at.
	Offset Point  `json:"offset,omitzero"`
	Path   string `json:"path,omitempty" max:"1e6"`
	Orient bool   `json:"orient,omitempty"`
	// Zoom is the one that the camera ends on.
	Zoom float64 `json:"zoom,omitempty" min:"0" max:"1000"`
	// Padding is what stays round a node that the camera frames, in the screen's pixels.
	Padding *float64 `json:"padding,omitempty" min:"0" max:"1e4"`
}

// Shifted returns the operation at a later time.
func (o Operation) Shifted(by mediatime.Ticks) Operation {
	if !o.OnlyDelays() {
		o.At += by
	}
	return o
}

// OnlyDelays reports whether it is a stagger with no preset, which has no time of its own.
func (o Operation) OnlyDelays() bool { return o.Kind == StaggerOperation && o.Preset == "" }

// Refers lists the other nodes that it needs. Deleting one of those removes the operation.
func (o Operation) Refers() []id.Node {
	if o.Target == "" {
		return nil
	}
	return []id.Node{o.Target}
}

// Remapped returns the operation under another id and with each of its references replaced, as a copy of its node needs.
func (o Operation) Remapped(replace func(id.Node) id.Node, name id.Animation) Operation {
	o.ID = name
	if o.Target != "" {
		o.Target = replace(o.Target)
	}
	return o
}
