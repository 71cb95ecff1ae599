package compile

import (
	"fmt"
	"image"

	"caskfilm/export/batch"
	"caskfilm/export/picture"
	"caskfilm/internal/cache"
	"caskfilm/media/draw"
	"caskfilm/media/graphic"
	"caskfilm/timeline"
)

// graphicLayout is a graphic clip laid out in a frame.
type graphicLayout struct {
	displayList picture.DisplayListID
	area        image.Rectangle
	background  draw.Colour
}

// layOutGraphic lays out each graphic once for each size of frame.
func (c *compiler) layOutGraphic(clip timeline.Clip, frame image.Point) (graphicLayout, error) {
	key := cache.KeyOf(clip.Title, clip.Shape, frame)
	if known, ok := c.layouts[key]; ok {
		return known, nil
	}
	if warning := PlaceholderWarning(clip); warning != "" {
		c.warn(warning)
	}
	var drawing graphic.Drawing
	if clip.Shape != nil {
		drawing = clip.Shape.Draw(frame)
	} else {
		title, file := *clip.Title, ""
		if source := c.files[title.Font.Asset()]; source != nil {
			file = source.Path
		} else if title.Font.Asset() != "" { // it is offline, which only a look allows
			title.Font = ""
		}
		var err error
		if drawing, err = title.Draw(c.Fonts, file, frame); err != nil {
			return graphicLayout{}, fmt.Errorf("%s: %w", clip.ID, err)
		}
		if lack := drawing.MissingGlyphWarning(); lack != "" {
			c.warn(string(clip.ID) + ": " + lack)
		}
	}
	// What lies just outside the frame is kept, since a modifier may bring it in.
	within := image.Rectangle{Min: frame.Div(-4).Mul(2), Max: frame.Add(frame.Div(4).Mul(2))}
	laid := graphicLayout{
		displayList: picture.DisplayListID(cache.KeyOf(drawing.Shapes)),
		area:        drawing.Shapes.Bounds().RoundOut().Intersect(within),
		background:  drawing.Background,
	}
	c.DisplayLists[laid.displayList] = drawing.Shapes
	c.layouts[key] = laid
	return laid, nil
}

// PlaceholderWarning says that a title still has a place for a sheet's cell, or is empty.
func PlaceholderWarning(clip timeline.Clip) string {
	if clip.Title == nil || clip.IsSlate() {
		return ""
	}
	columns := batch.Columns(clip.Title.FullText())
	if len(columns) == 0 {
		return ""
	}
	return fmt.Sprintf("%s shows {{%s}} as it is written, since only an export with data fills it", clip.ID, columns[0])
}
