// Package graphic is the clips that are drawn rather than shot: titles, shapes and call-outs.
//
// They are stored in fractions of the frame and laid out anew for each format.
package graphic

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/draw"
	"caskfilm/media/raster"
	"caskfilm/media/speech"
	"caskfilm/media/typeset"
)

// Title is text on screen. What it leaves out comes from its style.
type Title struct {
	Text string `json:"text,omitempty" max:"2000"`
	Design
	// Moved is where it stands to keep off faces. A place in its design comes first.
	Moved *Place `json:"moved,omitempty"`
}

// Place is the side of the frame that a title stands on, and the height of its middle.
type Place struct {
	Position Position `json:"position"`
	Y        float64  `json:"y" min:"0" max:"1"`
}

// HasPlace reports whether the title has been told where to stand.
func (d Design) HasPlace() bool { return d.Position != "" || d.X != nil || d.Y != nil }

// StylePosition is where the title's style puts it.
func (d Design) StylePosition() Position { return defaultDesign.With(d.Style.style().Design).Position }

// HidesPicture reports whether the title has a background that little shows through.
func (t Title) HidesPicture() bool { return t.resolvedDesign().Background.Opacity() > mostlyOpaque }

const mostlyOpaque = 0.7

// Design is all of a title but its main text.
type Design struct {
	Subtitle   *string         `json:"subtitle,omitempty" max:"500" check:"input" doc:"A smaller second line."`
	Style      StyleName       `json:"style,omitempty"`
	Font       Font            `json:"font,omitempty" doc:"From font_list."`
	Language   speech.Language `json:"language,omitempty" max:"35" doc:"Like ja or zh-TW, where the text leaves its glyphs in doubt."`
	Bold       *bool           `json:"bold,omitempty"`
	Size       float64         `json:"size,omitempty" min:"0.01" max:"1" doc:"Fraction of the frame's shorter side."`
	Colour     *draw.Colour    `json:"colour,omitempty" doc:"CSS colour, or none, as are the next five."`
	Outline    *draw.Colour    `json:"outline,omitempty"`
	Box        *draw.Colour    `json:"box,omitempty"`
	Shadow     *draw.Colour    `json:"shadow,omitempty"`
	Accent     *draw.Colour    `json:"accent,omitempty"`
	Background *draw.Colour    `json:"background,omitempty"`
	Position   Position        `json:"position,omitempty"`
	X          *float64        `json:"x,omitempty" min:"0" max:"1" doc:"Its centre, instead of position."`
	Y          *float64        `json:"y,omitempty" min:"0" max:"1"`
}

// Font is a family's name, or the id of a font in the library.
type Font string

// Asset returns the font's id in the library, if that is where it is.
func (f Font) Asset() id.Asset {
	if strings.HasPrefix(string(f), id.Asset("").Kind()+"_") {
		return id.Asset(f)
	}
	return ""
}

// With lays one design over another.
func (d Design) With(over Design) Design {
	if over.Position != "" {
		d.X, d.Y = nil, nil
	}
	return Design{
		Subtitle:   cmp.Or(over.Subtitle, d.Subtitle),
		Style:      cmp.Or(over.Style, d.Style),
		Font:       cmp.Or(over.Font, d.Font),
		Language:   cmp.Or(over.Language, d.Language),
		Bold:       cmp.Or(over.Bold, d.Bold),
		Size:       cmp.Or(over.Size, d.Size),
		Colour:     cmp.Or(over.Colour, d.Colour),
		Outline:    cmp.Or(over.Outline, d.Outline),
		Box:        cmp.Or(over.Box, d.Box),
		Shadow:     cmp.Or(over.Shadow, d.Shadow),
		Accent:     cmp.Or(over.Accent, d.Accent),
		Background: cmp.Or(over.Background, d.Background),
		Position:   cmp.Or(over.Position, d.Position),
		X:          cmp.Or(over.X, d.X),
		Y:          cmp.Or(over.Y, d.Y),
	}
}

// Check refuses a title with nothing to show.
func (t Title) Check() error {
	if strings.TrimSpace(t.Text) == "" {
		return fault.Invalid("a title needs some text")
	}
	if !typeset.Visible(t.FullText()) {
		return fault.Invalid("a title needs some text that can be seen, and this has only %+.10q", t.Text)
	}
	return nil
}

// FullText is the text, and under it any subtitle.
func (t Title) FullText() string {
	if t.Subtitle == nil || *t.Subtitle == "" {
		return t.Text
	}
	return t.Text + "\n" + *t.Subtitle
}

// Drawing is a graphic laid out in a frame.
type Drawing struct {
	Shapes draw.DisplayList
	// Background, if it has a colour, fills the frame behind the shapes and stays still while they come in.
	Background draw.Colour
	// Missing lists the characters that no font has, and TextScale is how much of its size the text kept.
	Missing   []rune
	TextScale float64
}

// Ink holds all that is drawn, but for soft shadows.
func (d Drawing) Ink() raster.Rect {
	return slices.DeleteFunc(slices.Clone(d.Shapes), func(shape draw.Shape) bool { return shape.Blur > 0 }).Bounds()
}

// Draw lays the title out. The file is that of its font, if that is in the library.
func (t Title) Draw(fonts *draw.Fonts, file string, frame image.Point) (Drawing, error) {
	style, d := t.Style.style(), t.resolvedDesign()
	if t.Moved != nil && !t.HasPlace() {
		d.Position, d.Y = t.Moved.Position, &t.Moved.Y
	}
	safe, place := SafeArea(frame), d.Position.Fraction()
	size := d.Size * raster.PointOf(frame).MinSide()
	text := draw.Text{
		Content: strings.TrimSpace(t.Text),
		Typeface: draw.Typeface{
			Family: string(d.Font), File: file, Weight: typeset.BoldIf(*d.Bold), Language: typeset.LanguageOf(t.FullText(), d.Language),
		},
		Size: size, Leading: style.leading, Align: draw.Align(place.X), MaxLines: style.maxLines,
		MaxSize: safe.Size().Sub(draw.BoxPadding.Times(2 * size)).Mul(raster.Point{X: 1, Y: 0.66}),
	}
	text.MaxSize.X = max(text.MaxSize.X, safe.Size().X/2)
	if d.Box.A > 0 {
		text.Leading = max(text.Leading, 1.25)
	}
	text.MaxSize.Y = max(text.MaxSize.Y, safe.Size().Y/2)
	heading, err := draw.Typeset(fonts, text)
	if err != nil {
		return Drawing{}, err
	}
	parts := titleParts{
		heading: heading,
		paint:   draw.TextPaint{Colour: *d.Colour, Outline: *d.Outline, OutlineWidth: 0.07, Shadow: *d.Shadow, Box: *d.Box},
		accent:  *d.Accent,
		align:   place.X,
	}
	text.Content = strings.TrimSpace(*d.Subtitle)
	if text.Content != "" {
		text.Size = min(style.subtitleScale*size, 0.8*heading.FontSize)
		text.Typeface.Weight = typeset.Regular
		text.Leading = 1.3
		text.MaxLines = 2
		text.MaxSize.Y = safe.Size().Y / 5
		parts.subtitle, err = draw.Typeset(fonts, text)
		if err != nil {
			return Drawing{}, err
		}
	}
	shapes, extent := style.arrange(parts)
	corner := safe.At(place).Sub(extent.At(place))
	if d.X != nil {
		corner.X = centredOffset(*d.X, float64(frame.X), extent.Min.X, extent.Max.X)
	}
	if d.Y != nil {
		corner.Y = centredOffset(*d.Y, float64(frame.Y), extent.Min.Y, extent.Max.Y)
	}
	return Drawing{
		Shapes:     shapes.Transformed(raster.Translation(corner)),
		Background: *d.Background,
		Missing:    append(heading.Missing, parts.subtitle.Missing...),
		TextScale:  heading.FontSize / size,
	}, nil
}

// centredOffset moves an extent so that its centre is at a fraction of the frame's side, but never partly out of the frame.
func centredOffset(fraction, side, from, to float64) float64 {
	return min(max(fraction*side-(from+to)/2, -from), side-to)
}

// MissingGlyphWarning says which characters cannot be drawn, or is empty if all can.
func (d Drawing) MissingGlyphWarning() string {
	if len(d.Missing) == 0 {
		return ""
	}
	return fmt.Sprintf("no font on this machine has %.20q, so boxes show in their place; install or library_import a font that does", string(d.Missing))
}
