package property

import (
	"caskfilm/flow/numbers"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/media/vector"
)

// Container is how a container looks.
type Container struct {
	Shape   BoxShape `name:"shape" default:"box" keys:"no" choices:"box ellipse" doc:"Its outline."`
	Clip    bool     `name:"clip" doc:"Hides what its children draw outside it."`
	Isolate bool     `name:"isolate" keys:"no" doc:"Its children's blend modes mix only with one another."`
	Device  Device   `name:"device" default:"none" keys:"no" choices:"none browser window phone laptop" doc:"Dresses it as that. Its children go on the screen."`
	Title   string   `name:"title" max:"200" doc:"A window's title, or a browser's address."`
}

// Arrangement is how a container lays out its children.
type Arrangement struct {
	Layout  Layout    `name:"layout" default:"free" keys:"no" choices:"free row column grid" doc:"How it places its children. Free goes by their x, y and place."`
	Columns int       `name:"columns" min:"0" max:"1000" keys:"no" doc:"Of a grid. 0 makes it square."`
	Gap     float64   `name:"gap" unit:"px" min:"-1e4" max:"1e5" doc:"Between children."`
	Padding Insets    `name:"padding" unit:"px" min:"0" max:"1e5" doc:"One, two or four numbers, as in CSS."`
	Align   Alignment `name:"align" default:"stretch" keys:"no" choices:"start centre end stretch baseline" doc:"Children across the row or column."`
	Justify Alignment `name:"justify" default:"start" keys:"no" choices:"start centre end space_between space_around space_evenly" doc:"Children along it."`
	Wrap    bool      `name:"wrap" keys:"no" doc:"A full row or column goes on in another."`
}

// Typography is a text and its style.
type Typography struct {
	Text          string          `name:"text" max:"20000" doc:"The words. A line break is kept."`
	Runs          Runs            `name:"runs" keys:"no" doc:"Styled parts, in place of text: [{text, fill, font, font_size, font_weight, italic, letter_spacing}]."`
	Font          Font            `name:"font" default:"heading" keys:"no" doc:"The theme's heading, body or mono, or a family from font_list."`
	FontSize      float64         `name:"font_size" unit:"px" default:"64" min:"1" max:"10000" doc:"In pixels."`
	FontWeight    Weight          `name:"font_weight" default:"600" min:"1" max:"1000" doc:"400 is regular, 700 bold."`
	Italic        bool            `name:"italic" doc:"Slanted."`
	LetterSpacing float64         `name:"letter_spacing" unit:"px" min:"-1000" max:"1000" doc:"Pixels added between letters."`
	LineHeight    float64         `name:"line_height" unit:"factor" default:"1.2" min:"0.1" max:"10" doc:"Times the font's size. By default a headline's lines close up to 1.05."`
	TextAlign     TextAlign       `name:"text_align" default:"left" keys:"no" choices:"left centre right" doc:"Its lines within its box."`
	VerticalAlign VerticalAlign   `name:"vertical_align" default:"top" keys:"no" choices:"top centre bottom" doc:"Its lines within a height that is given."`
	TextFit       TextFit         `name:"text_fit" default:"none" keys:"no" choices:"none shrink ellipsis" doc:"What it does when too large for its box or max_lines."`
	MaxLines      int             `name:"max_lines" min:"0" max:"1000" keys:"no" doc:"0 is no limit."`
	Number        numbers.Pattern `name:"number" keys:"no" doc:"Makes it a counter that shows value like this sample: $0,0.00, 0,0+ users, 0.0a (1.2k, 3.4M), 0% (45 is 45%)."`
	Value         float64         `name:"value" min:"-1e15" max:"1e15" doc:"What a counter shows."`
}

// Picture is an image or a video.
type Picture struct {
	AssetID id.Asset        `name:"asset_id" keys:"no" doc:"An image, a video or a Lottie file in the library."`
	Fit     Fit             `name:"fit" default:"cover" keys:"no" choices:"cover contain stretch" doc:"How the picture meets a box of another shape."`
	Crop    Insets          `name:"crop" unit:"fraction" min:"0" max:"0.99" doc:"Fractions cut from the top, right, bottom and left."`
	In      mediatime.Ticks `name:"in" unit:"s" min:"0" max:"1e6" keys:"no" doc:"The second of a video that shows at the node's start."`
	Speed   float64         `name:"speed" unit:"factor" default:"1" min:"0" max:"100" keys:"no" doc:"Of a video."`
	Loop    bool            `name:"loop" keys:"no" doc:"A video starts again at its end. Otherwise its last frame stays."`
	Volume  float64         `name:"volume" unit:"factor" min:"0" max:"10" keys:"no" doc:"Of a video's own sound: 0 is silent, and 1 as recorded."`
}

// Figure is a path's outline.
type Figure struct {
	D           *vector.Path    `name:"d" doc:"SVG path data. Keyframes on it morph."`
	ViewBox     ViewBox         `name:"view_box" keys:"no" doc:"The part of d that is fitted to width and height: x, y, width, height."`
	PathShape   PathShape       `name:"shape" default:"none" keys:"no" choices:"none line arrow arc polygon star" doc:"A ready outline that fills width and height, in place of d."`
	Sides       int             `name:"sides" default:"5" min:"3" max:"200" doc:"Of a polygon, or a star's points."`
	InnerRadius float64         `name:"inner_radius" unit:"fraction" default:"0.45" min:"0" max:"1" doc:"Of a star, as a part of its outer one."`
	StartAngle  float64         `name:"start_angle" unit:"degrees" min:"-1e6" max:"1e6" doc:"Of an arc, clockwise from the top."`
	EndAngle    float64         `name:"end_angle" unit:"degrees" default:"270" min:"-1e6" max:"1e6" doc:"Of an arc."`
	HeadSize    float64         `name:"head_size" unit:"px" min:"0" max:"1e4" doc:"Of an arrow. 0 follows stroke_width."`
	FillRule    vector.FillRule `name:"fill_rule" default:"nonzero" keys:"no" choices:"nonzero evenodd" doc:"As in SVG."`
}

// Sized is for what keeps its own shape.
type Sized struct {
	Size float64 `name:"size" unit:"px" default:"64" min:"0" max:"1e5" doc:"Its height in pixels."`
}

// Symbol is an icon.
type Symbol struct {
	Icon string `name:"icon" names:"icon" doc:"A Lucide icon's name; icon_search finds them."`
}

// Cursor is how the pointer looks.
type Cursor struct {
	Style PointerStyle `name:"style" default:"arrow" choices:"arrow hand i_beam touch" doc:"Its shape."`
}

// Lens is what the camera sees.
type Lens struct {
	CentreX float64 `name:"centre_x" unit:"px" min:"-1e6" max:"1e6" doc:"The point in the middle of the screen; at first the composition's middle."`
	CentreY float64 `name:"centre_y" unit:"px" min:"-1e6" max:"1e6" doc:"Likewise."`
	Zoom    float64 `name:"zoom" unit:"factor" default:"1" min:"0.001" max:"1000" blend:"ratio" doc:"2 shows things twice as large."`
}
