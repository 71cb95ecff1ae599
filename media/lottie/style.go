package lottie

// Painting is what all styles have. A style paints the outlines before it in its group, and in the groups before it.
type Painting struct {
	Element
	// Opacity is a percentage. Players ignore a colour's fourth number.
	Opacity Property  `json:"o"`
	Blend   BlendMode `json:"bm,omitempty"`
}

// Fill paints the inside in a colour, whose numbers are from 0 to 1.
type Fill struct {
	Painting
	Colour Property `json:"c"`
	Rule   FillRule `json:"r,omitempty"`
}

// Stroke paints the edge in a colour.
type Stroke struct {
	Painting
	Pen
	Colour Property `json:"c"`
}

// GradientFill paints the inside in a gradient.
type GradientFill struct {
	Painting
	Gradient
	Rule FillRule `json:"r,omitempty"`
}

// GradientStroke paints the edge in a gradient.
type GradientStroke struct {
	Painting
	Pen
	Gradient
}

// The choices of a style.
type (
	FillRule     int
	Cap          int
	Join         int
	DashType     string
	GradientType int
)

const (
	NonZero FillRule = 1
	EvenOdd FillRule = 2

	ButtCap   Cap = 1
	RoundCap  Cap = 2
	SquareCap Cap = 3

	MiterJoin Join = 1
	RoundJoin Join = 2
	BevelJoin Join = 3

	DashLength DashType = "d"
	DashGap    DashType = "g"
	DashOffset DashType = "o"

	Linear GradientType = 1
	Radial GradientType = 2
)

// Pen is the shape of a stroke.
type Pen struct {
	Width      Property `json:"w"`
	Cap        Cap      `json:"lc,omitempty"`
	Join       Join     `json:"lj,omitempty"`
	MiterLimit float64  `json:"ml,omitempty"`
	Dashes     []Dash   `json:"d,omitempty"`
}

// Dash is one length of a pattern, or its offset. lottie-web needs their names to differ.
type Dash struct {
	Type   DashType `json:"n"`
	Name   Label    `json:"nm,omitempty"`
	Length Property `json:"v"`
}

// Gradient runs from Start to End. A radial one has its centre at Start.
type Gradient struct {
	Type  GradientType `json:"t"`
	Start Property     `json:"s"`
	End   Property     `json:"e"`
	Stops Stops        `json:"g"`
	// Highlight moves a radial one's focus by a percentage of the radius, at an angle from the line to End.
	Highlight      Property `json:"h,omitzero"`
	HighlightAngle Property `json:"a,omitzero"`
}

// Stops has an offset, red, green and blue for each of Count colours, and then any number of pairs of an offset and an opacity.
type Stops struct {
	Count  int      `json:"p"`
	Values Property `json:"k"`
}
