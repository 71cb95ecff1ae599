// Package property declares every property of a node once, as a tagged field of [Set]. The table by name, the catalogue, the tools'
// schemas, the checks and the document all follow from those tags:
//
//	name, doc, unit   what an agent reads
//	default           as it would be typed; without one, the field's zero value
//	min, max          bound a number, each number of a list, or the length of a text
//	choices           the words that it may be
//	names:"icon"      it is the name of an icon
//	keys:"no"         it cannot be animated
//	blend:"ratio"     it is blended by ratio, not by difference
//
// A field's type must be one of those in codecs.
package property

import (
	"caskfilm/internal/id"
	"caskfilm/media/display"
	"caskfilm/media/vector"
)

// Set is all the properties of a node, parsed and with the theme's names resolved. Groups that its kind lacks are zero.
// Its slices and pointers are shared, and must not be written through.
type Set struct {
	Placement
	Rotating
	Transform
	Visibility
	Effects
	Masking
	Filled
	Stroked
	Rounded
	Container
	Arrangement
	Typography
	Picture
	Figure
	Sized
	Symbol
	Cursor
	Chart
	Listing
	Lens
}

// Placement is where a node's box is in its parent, and how large.
type Placement struct {
	X         float64   `name:"x" unit:"px" min:"-1e6" max:"1e6" doc:"Left edge in the parent. With place, or in a row, column or grid: an offset."`
	Y         float64   `name:"y" unit:"px" min:"-1e6" max:"1e6" doc:"Top edge, likewise."`
	Width     Length    `name:"width" unit:"px" default:"hug" doc:"Pixels, hug (its content), fill (the room left) or a part of the parent, as 50%."`
	Height    Length    `name:"height" unit:"px" default:"hug" doc:"As width."`
	MinWidth  float64   `name:"min_width" unit:"px" min:"0" max:"1e6" doc:"The least width."`
	MaxWidth  float64   `name:"max_width" unit:"px" min:"0" max:"1e6" doc:"The greatest width, at which text wraps. 0 is no limit."`
	MinHeight float64   `name:"min_height" unit:"px" min:"0" max:"1e6" doc:"The least height."`
	MaxHeight float64   `name:"max_height" unit:"px" min:"0" max:"1e6" doc:"The greatest height. 0 is no limit."`
	Place     Place     `name:"place" default:"none" keys:"no" choices:"none centre top_left top top_right left right bottom_left bottom bottom_right" doc:"Keeps it there in a free parent, or in the frame's safe area."`
	Absolute  bool      `name:"absolute" keys:"no" doc:"Leaves the parent's row, column or grid, and goes by x, y and place."`
	AlignSelf Alignment `name:"align_self" default:"auto" keys:"no" choices:"auto start centre end stretch baseline" doc:"Overrides the parent's align."`
}

// Rotating is what nodes share with the camera.
type Rotating struct {
	Rotation float64 `name:"rotation" unit:"degrees" min:"-1e6" max:"1e6" doc:"Degrees clockwise."`
}

// Transform changes how a node is drawn, and never the layout.
type Transform struct {
	Scale   float64 `name:"scale" unit:"factor" default:"1" min:"-1000" max:"1000" doc:"About the anchor."`
	ScaleX  float64 `name:"scale_x" unit:"factor" default:"1" min:"-1000" max:"1000" doc:"Multiplies scale across. -1 mirrors."`
	ScaleY  float64 `name:"scale_y" unit:"factor" default:"1" min:"-1000" max:"1000" doc:"Multiplies scale downwards."`
	Skew    float64 `name:"skew" unit:"degrees" min:"-85" max:"85" doc:"Slants it, as CSS's skewX."`
	AnchorX float64 `name:"anchor_x" unit:"fraction" default:"0.5" min:"-1e6" max:"1e6" doc:"What it scales and turns about: 0 is its left edge, 1 its right."`
	AnchorY float64 `name:"anchor_y" unit:"fraction" default:"0.5" min:"-1e6" max:"1e6" doc:"0 is its top edge, 1 its bottom."`
}

// Visibility is whether a node is seen, and through the camera or not.
type Visibility struct {
	Opacity float64 `name:"opacity" unit:"fraction" default:"1" min:"0" max:"1" doc:"Of the node and its children together."`
	Visible bool    `name:"visible" default:"true" doc:"A hidden node gives up its place in a layout."`
	Fixed   bool    `name:"fixed" keys:"no" doc:"Stays on the screen when the camera moves."`
}

// Effects are a node's shadow, glow, blur and blending. Each length means what it does in CSS: the blur of a shadow or a glow is twice
// the Gaussian's standard deviation, and the other two are that deviation itself.
type Effects struct {
	ShadowColour   display.Colour    `name:"shadow_colour" default:"#00000059" doc:"The shadow shows once it has a blur, an offset or a spread."`
	ShadowX        float64           `name:"shadow_x" unit:"px" min:"-1e4" max:"1e4" doc:"The shadow's offset to the right."`
	ShadowY        float64           `name:"shadow_y" unit:"px" min:"-1e4" max:"1e4" doc:"The shadow's offset downwards."`
	ShadowBlur     float64           `name:"shadow_blur" unit:"px" min:"0" max:"1000" doc:"As in CSS's box-shadow."`
	ShadowSpread   float64           `name:"shadow_spread" unit:"px" min:"-1000" max:"1000" doc:"Grows the shadow of a box."`
	GlowColour     display.Colour    `name:"glow_colour" default:"accent" doc:"The glow shows once it has a blur."`
	GlowBlur       float64           `name:"glow_blur" unit:"px" min:"0" max:"1000" doc:"How far the glow reaches."`
	Blur           float64           `name:"blur" unit:"px" min:"0" max:"1000" doc:"Blurs the node, as CSS's blur()."`
	BackgroundBlur float64           `name:"background_blur" unit:"px" min:"0" max:"1000" doc:"Blurs what is behind its box: frosted glass, under a fill that is not opaque."`
	BlendMode      display.BlendMode `name:"blend_mode" default:"normal" choices:"normal multiply screen overlay darken lighten colour_dodge colour_burn hard_light soft_light difference exclusion hue saturation colour luminosity plus_lighter" doc:"How it mixes with what is behind it."`
}

// HasShadow reports whether there is a shadow to draw.
func (e *Effects) HasShadow() bool {
	return e.ShadowColour.A > 0 && (e.ShadowBlur != 0 || e.ShadowX != 0 || e.ShadowY != 0 || e.ShadowSpread != 0)
}

// HasGlow reports whether there is a glow to draw.
func (e *Effects) HasGlow() bool { return e.GlowColour.A > 0 && e.GlowBlur > 0 }

// Masking lets a node show only where another does.
type Masking struct {
	MaskID       id.Node  `name:"mask_id" keys:"no" doc:"The node that it shows through, which is then not drawn itself."`
	MaskMode     MaskMode `name:"mask_mode" default:"alpha" keys:"no" choices:"alpha luma" doc:"Goes by the mask's opacity, or its brightness."`
	MaskInverted bool     `name:"mask_inverted" keys:"no" doc:"Shows where the mask is not."`
	MaskFeather  float64  `name:"mask_feather" unit:"px" min:"0" max:"1000" doc:"Softens the mask's edge, as blur does."`
}

// Filled is the paint inside a shape, or of text or an icon.
type Filled struct {
	Fill Paint `name:"fill" default:"none" doc:"A CSS colour or gradient, a theme's colour (accent, or accent/40 at 40%) or none."`
}

// Stroked is the line along an outline.
type Stroked struct {
	Stroke      Paint       `name:"stroke" default:"none" doc:"The outline's paint, written as fill is."`
	StrokeWidth float64     `name:"stroke_width" unit:"px" default:"2" min:"0" max:"1e4" doc:"Inside a box, centred on a path. An icon's is in its grid of 24."`
	StrokeCap   vector.Cap  `name:"stroke_cap" default:"butt" choices:"butt round square" doc:"How a line ends."`
	StrokeJoin  vector.Join `name:"stroke_join" default:"miter" choices:"miter round bevel" doc:"How a line turns a corner."`
	MiterLimit  float64     `name:"miter_limit" default:"4" min:"1" max:"1000" doc:"As in SVG."`
	Dash        Numbers     `name:"dash" unit:"px" min:"0" max:"1e6" doc:"Lengths of dashes and gaps, as \"12 8\"."`
	DashOffset  float64     `name:"dash_offset" unit:"px" doc:"Moves the dashes along."`
	TrimStart   float64     `name:"trim_start" unit:"fraction" min:"0" max:"1" doc:"Where along its length the stroke begins."`
	TrimEnd     float64     `name:"trim_end" unit:"fraction" default:"1" min:"0" max:"1" doc:"Where it ends. From 0 to 1 draws it on."`
	TrimOffset  float64     `name:"trim_offset" unit:"fraction" min:"-1e4" max:"1e4" doc:"Moves the trimmed part along."`
}

// Rounded is a shape's corners.
type Rounded struct {
	CornerRadius Corners `name:"corner_radius" unit:"px" min:"0" max:"1e6" doc:"One number, or four clockwise from the top left."`
}
