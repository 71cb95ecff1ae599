package lottie

// Grouping says what a text's letters scale and turn about the middle of.
type Grouping int

const (
	EachWord Grouping = 2
	EachLine Grouping = 3
)

// TextAnimator changes each letter by as much as its selector takes that in.
type TextAnimator struct {
	Selector Selector `json:"s"`
	Style    struct {
		Transform
		Tracking    Property `json:"t,omitzero"`
		Fill        Property `json:"fc,omitzero"`
		Stroke      Property `json:"sc,omitzero"`
		StrokeWidth Property `json:"sw,omitzero"`
		Hue         Property `json:"fh,omitzero"`
		Saturation  Property `json:"fs,omitzero"`
		Brightness  Property `json:"fb,omitzero"`
		Blur        Property `json:"bl,omitzero"`
	} `json:"a"`
}

// The choices of a selector.
type (
	SelectorUnits int
	SelectorBasis int
	SelectorShape int
)

const (
	Percent SelectorUnits = 1
	Index   SelectorUnits = 2

	Characters SelectorBasis = 1
	NonSpaces  SelectorBasis = 2
	Words      SelectorBasis = 3
	Lines      SelectorBasis = 4

	Square   SelectorShape = 1
	RampUp   SelectorShape = 2
	RampDown SelectorShape = 3
	Triangle SelectorShape = 4
	Round    SelectorShape = 5
	Smooth   SelectorShape = 6
)

// Selector is a range of a text. Amount, the eases and Smoothness are percentages.
type Selector struct {
	IsExpression Bit           `json:"t"`
	Random       Bit           `json:"rn"`
	Units        SelectorUnits `json:"r"`
	Basis        SelectorBasis `json:"b"`
	Shape        SelectorShape `json:"sh"`
	Start        Property      `json:"s,omitzero"`
	End          Property      `json:"e,omitzero"`
	Offset       Property      `json:"o,omitzero"`
	Amount       Property      `json:"a,omitzero"`
	EaseLow      Property      `json:"ne,omitzero"`
	EaseHigh     Property      `json:"xe,omitzero"`
	Smoothness   Property      `json:"sm,omitzero"`
}
