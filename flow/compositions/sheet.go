package compositions

import (
	"cmp"
	"context"
	"image"

	"caskfilm/common/looks"
	"caskfilm/export/picture"
	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
)

// SheetArgs says which frames to put on a contact sheet.
type SheetArgs struct {
	edit.RangeArg
	looks.SheetArg
	looks.PictureArg
}

// Sheet is a picture of several frames.
type Sheet struct {
	looks.Picture
	Frames   []FrameTime `json:"frames"`
	Warnings []string    `json:"warnings,omitempty"`
}

// RenderSheet shows frames from across a part of the composition.
func RenderSheet(ctx context.Context, c edit.Call, args SheetArgs) (Sheet, error) {
	v, err := c.View()
	if err != nil {
		return Sheet{}, err
	}
	span, err := v.Frames(args.RangeArg)
	if err != nil {
		return Sheet{}, err
	}
	composition := v.Composition()
	times, screen := args.Times(span, composition.Format.Rate), composition.Format.Size()
	layout := draw.NewSheet(len(times), screen, cmp.Or(args.Width, draw.DefaultWidth))
	rendered, err := c.Renderer.Look(ctx, v.Subject(), times, picture.View{Region: image.Rectangle{Max: screen}, Size: layout.CellSize})
	if err != nil {
		return Sheet{}, err
	}
	var sheet Sheet
	var cells []draw.Cell
	for i, at := range times {
		title := at.Round(mediatime.Millisecond).String()
		cells = append(cells, draw.Cell{Image: flattened(rendered.Frames[i]), Title: title, Detail: lastMarker(composition, at)})
		sheet.Frames = append(sheet.Frames, frameTimeOf(v, at))
	}
	encoded, warnings, err := looks.Encode(layout.Draw(c.Fonts, cells), args.Format)
	sheet.Picture = encoded
	sheet.Warnings = append(rendered.Warnings, warnings...)
	return sheet, err
}

// lastMarker names the one that a time is at or after, if any.
func lastMarker(composition model.Composition, at mediatime.Ticks) (name string) {
	for _, marker := range composition.Markers {
		if marker.Time <= at {
			name = marker.Name
		}
	}
	return name
}
