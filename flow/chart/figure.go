package chart

import (
	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// Kind is a kind of chart.
type Kind string

const (
	Bar   Kind = "bar"
	Line  Kind = "line"
	Area  Kind = "area"
	Donut Kind = "donut"
	Pie   Kind = "pie"
)

// IsRound reports whether it shows the parts of a whole, and so has no axes.
func (k Kind) IsRound() bool { return k == Donut || k == Pie }

// ValueLabels says which values are written by their marks.
type ValueLabels string

const (
	// AutoValues are those of bars if all fit, and the last of each line.
	AutoValues ValueLabels = "auto"
	AllValues  ValueLabels = "all"
	NoValues   ValueLabels = "none"
)

// Change is a table on its way to another. At rest the two are the same.
type Change struct {
	From, To *Data
	Progress float64
}

// Style is all about a chart but its data.
type Style struct {
	Kind Kind
	Size vector.Point
	// Resting, if set, is the table whose labels decide colours and which way bars go, so that no change of data alters those.
	Resting *Data
	// Shared, if set, is the range of the axis whichever table shows.
	Shared *Range
	// Entered goes from 0 to 1 as the chart comes in.
	Entered float64

	Title                       string
	Stacked, Horizontal, Smooth bool
	// MayTurn lets bars lie down if their labels need that.
	MayTurn            bool
	Axis, Grid, Legend bool
	ValueLabels        ValueLabels
	// Min and Max, if set, are where the axis ends, unless values go further.
	Min, Max *float64

	FontSize float64
	Ink      display.Colour
	// Colours repeat if they are too few. With ColourPoints, they go to the bars of a lone series.
	Colours      []display.Colour
	ColourPoints bool

	// Percent is set if values are written as percentages.
	Percent            bool
	Format, FormatTick func(float64) string
	Measure            func(Caption) vector.Point
}

// LineHeight is that of every caption, in ems.
const LineHeight = 1.2

// Caption is some words to set.
type Caption struct {
	Text         string
	Size, Weight float64
	// Width, unless it is 0, is where it wraps. It ends in an ellipsis after some Lines.
	Width float64
	Lines int
	// Align is 0 for the left and 1 for the right.
	Align float64
	// Figures makes digits equally wide, so that a number stays still as it counts.
	Figures bool
}

// Label is a caption in its place.
type Label struct {
	Caption
	Box    vector.Rect
	Colour display.Colour
}

// Figure is a chart to draw: its shapes from the back to the front, and then its labels.
type Figure struct {
	Shapes []display.Shape
	Labels []Label
	// Tips are the points that move fastest. While the data stays on one Change, so does their order.
	Tips []vector.Point
}

// The weights of type, and the opacities of ink.
const (
	regular, strong       = 500, 650
	mutedInk, baselineInk = 0.66, 0.34
	gridInk               = 0.11
)

// Draw lays out a chart.
func Draw(change Change, style Style) *Figure {
	c := &canvas{Style: style, Figure: &Figure{}, progress: clamp(change.Progress, 0, 1)}
	if change.From == nil || style.Size.MinSide() <= 0 || style.Entered <= 0 {
		return c.Figure
	}
	from, to := change.From.NamedLike(style.Resting), change.To.NamedLike(style.Resting)
	if change.From == change.To {
		to = from
	}
	if c.Resting == nil {
		c.Resting = from
	}
	room := c.title()
	if style.Kind.IsRound() {
		c.ring(room, from, to)
	} else {
		c.plot(room, from, to)
	}
	return c.Figure
}

// canvas is a figure that is being drawn.
type canvas struct {
	Style
	*Figure
	// progress is that from one table to the next.
	progress float64
	// values are the boxes of the values that have been written.
	values []vector.Rect
}

// framing is the opacity of all that is not data, which comes in first.
func (c *canvas) framing() float64 { return ramp(c.Entered, 0, 0.25) }

// title returns the room that is left under it.
func (c *canvas) title() vector.Rect {
	room := vector.Rect{Max: c.Size}
	if c.Title != "" {
		caption := Caption{Text: c.Title, Size: 1.45 * c.FontSize, Weight: strong, Width: c.Size.X, Lines: 2}
		c.write(caption, vector.Point{}, vector.Point{}, c.Ink.Faded(c.framing()))
		room.Min.Y = c.Measure(caption).Y + 0.7*c.FontSize
	}
	return room
}

// boxOf is where a caption lies when some fraction of its size is at a point.
func (c *canvas) boxOf(caption Caption, at, anchor vector.Point) vector.Rect {
	size := c.Measure(caption)
	return raster.RectAt(at.Sub(size.Mul(anchor)), size)
}

func (c *canvas) write(caption Caption, at, anchor vector.Point, colour display.Colour) {
	if caption.Text != "" && colour.A > 0 {
		c.Labels = append(c.Labels, Label{Caption: caption, Box: c.boxOf(caption, at, anchor), Colour: colour})
	}
}

// writeValue keeps a value inside the chart, and leaves it out if it would touch one that was written before.
func (c *canvas) writeValue(caption Caption, at, anchor vector.Point, colour display.Colour) {
	if colour.A <= 0 {
		return
	}
	box := c.boxOf(caption, at, anchor)
	box = raster.RectAt(vector.Pt(clamp(box.Min.X, 0, c.Size.X-box.Size().X), box.Min.Y), box.Size())
	for _, other := range c.values {
		if !other.Intersect(box).Empty() {
			return
		}
	}
	margin := vector.Pt(caption.Size/8, -caption.Size/8)
	c.values = append(c.values, vector.Rect{Min: box.Min.Sub(margin), Max: box.Max.Add(margin)})
	c.write(caption, box.Min, vector.Point{}, colour)
}

func (c *canvas) fill(outline display.Outline, colour display.Colour) {
	c.Shapes = append(c.Shapes, display.Shape{Outline: outline, Paint: display.Paint{Colour: colour}})
}

func (c *canvas) dot(centre vector.Point, radius float64, colour display.Colour) {
	box := vector.Rect{Min: centre, Max: centre}.Outset(radius)
	c.fill(display.Outline{Box: display.Box{Rect: box, Radii: [4]float64{radius, radius, radius, radius}}}, colour)
}

func (c *canvas) colour(index int) display.Colour { return c.Colours[index%len(c.Colours)] }

func (c *canvas) mix(from, to float64) float64 { return lerp(from, to, c.progress) }

func (c *canvas) mixPoint(from, to vector.Point) vector.Point {
	return from.Add(to.Sub(from).Times(c.progress))
}

func lerp(from, to, progress float64) float64 { return from + (to-from)*progress }

func clamp(value, low, high float64) float64 { return max(min(value, high), low) }

// ramp goes from 0 to 1 as a value goes from one end to the other.
func ramp(value, from, to float64) float64 { return clamp((value-from)/(to-from), 0, 1) }

func easeOut(t float64) float64 { return 1 - (1-t)*(1-t)*(1-t) }

func easeInOut(t float64) float64 { return t * t * (3 - 2*t) }
