package lottie

// Element is what all shapes have.
type Element struct {
	Name   Label `json:"nm,omitempty"`
	Hidden Flag  `json:"hd,omitempty"`
}

// Common returns what all shapes have.
func (e *Element) Common() *Element { return e }

// Group holds shapes, of which the last is its *GroupTransform.
type Group struct {
	Element
	Items Shapes    `json:"it"`
	Blend BlendMode `json:"bm,omitempty"`
}

// GroupTransform places its group.
type GroupTransform struct {
	Element
	Transform
}

// Direction is the way round that an outline runs.
type Direction int

const (
	Clockwise     Direction = 1
	Anticlockwise Direction = 3
)

// Path is a free outline.
type Path struct {
	Element
	Path Animated[Bezier] `json:"ks"`
	// Closed is for old files, whose paths do not say.
	Closed Flag `json:"closed,omitempty"`
}

// Rectangle starts at the top of its right side.
type Rectangle struct {
	Element
	Centre    Property  `json:"p"`
	Size      Property  `json:"s"`
	Radius    Property  `json:"r"`
	Direction Direction `json:"d,omitempty"`
}

// Ellipse starts at its top.
type Ellipse struct {
	Element
	Centre    Property  `json:"p"`
	Size      Property  `json:"s"`
	Direction Direction `json:"d,omitempty"`
}

// StarType says whether a Star has inner points.
type StarType int

const (
	Pointed StarType = 1
	Polygon StarType = 2
)

// Star is a star or a regular polygon. Roundness is a percentage.
type Star struct {
	Element
	Type           StarType  `json:"sy"`
	Centre         Property  `json:"p"`
	Points         Property  `json:"pt"`
	Rotation       Property  `json:"r"`
	OuterRadius    Property  `json:"or"`
	OuterRoundness Property  `json:"os"`
	InnerRadius    Property  `json:"ir,omitzero"`
	InnerRoundness Property  `json:"is,omitzero"`
	Direction      Direction `json:"d,omitempty"`
}

// TrimMode says whether outlines are trimmed each alone or as one.
type TrimMode int

const (
	Parallel   TrimMode = 1
	Sequential TrimMode = 2
)

// Trim cuts the outlines before it. Start and End are percentages, and Offset is 360 for the whole length.
type Trim struct {
	Element
	Start  Property `json:"s"`
	End    Property `json:"e"`
	Offset Property `json:"o"`
	Mode   TrimMode `json:"m"`
}

// RoundCorners rounds the outlines before it.
type RoundCorners struct {
	Element
	Radius Property `json:"r"`
}

// Stacking says where each of a repeater's copies goes.
type Stacking int

const (
	Above Stacking = 1
	Below Stacking = 2
)

// Repeater copies all that is before it, each time with its transform once more.
type Repeater struct {
	Element
	Copies    Property `json:"c"`
	Offset    Property `json:"o"`
	Stacking  Stacking `json:"m"`
	Transform struct {
		Transform
		StartOpacity Property `json:"so,omitzero"`
		EndOpacity   Property `json:"eo,omitzero"`
	} `json:"tr"`
}

// MergeMode is a Boolean operation, or Concatenate.
type MergeMode int

// Concatenate only makes one path of several.
const Concatenate MergeMode = 1

// Merge combines the outlines before it.
type Merge struct {
	Element
	Mode MergeMode `json:"mm"`
}

// Unknown is a shape of any other type.
type Unknown struct {
	Element
	Type string `json:"ty"`
}
