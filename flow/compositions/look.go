package compositions

import (
	"context"
	"image"
	"image/color"
	imagedraw "image/draw"
	"slices"

	"caskfilm/common/looks"
	"caskfilm/export/picture"
	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// FrameArgs says which frame to look at, and how.
type FrameArgs struct {
	At       edit.Time `json:"at" doc:"Seconds, a marker or a beat."`
	Region   *Region   `json:"region,omitempty" doc:"Look closely at this part of the screen, in pixels, or in fractions if none is over 1."`
	NodeID   id.Node   `json:"node_id,omitempty" doc:"Look closely at this node."`
	Outlines bool      `json:"outlines,omitempty" doc:"Draw boxes, ids and motion paths over it."`
	looks.PictureArg
}

// Region is a part of the screen.
type Region struct {
	X      float64 `json:"x" min:"0" max:"1e5"`
	Y      float64 `json:"y" min:"0" max:"1e5"`
	Width  float64 `json:"width" min:"0" max:"1e5"`
	Height float64 `json:"height" min:"0" max:"1e5"`
}

// FrameTime names a frame.
type FrameTime struct {
	At     edit.Seconds `json:"at"`
	Number int64        `json:"frame"`
}

func frameTimeOf(v edit.View, at mediatime.Ticks) FrameTime {
	return FrameTime{At: edit.Seconds(at), Number: v.Composition().Format.Rate.Count(at)}
}

// Frame is a picture of one frame.
type Frame struct {
	looks.Picture
	FrameTime
	// Region is the part that is shown, in pixels, unless all of it is.
	Region      *Region  `json:"region,omitempty"`
	Transparent bool     `json:"transparent,omitempty"`
	Warnings    []string `json:"warnings,omitempty"`
}

// RenderFrame shows the frame that is nearest a time.
func RenderFrame(ctx context.Context, c edit.Call, args FrameArgs) (Frame, error) {
	v, err := c.View()
	if err != nil {
		return Frame{}, err
	}
	at, err := v.FrameAt(args.At)
	if err != nil {
		return Frame{}, err
	}
	frame := Frame{FrameTime: frameTimeOf(v, at)}
	view, err := frame.chooseView(v, args)
	if err != nil {
		return Frame{}, err
	}
	rendered, err := c.Renderer.Look(ctx, v.Subject(), []mediatime.Ticks{at}, view)
	if err != nil {
		return Frame{}, err
	}
	frame.Transparent = !rendered.Frames[0].Opaque()
	var canvas image.Image = rendered.Frames[0]
	if args.Format != draw.PNG || args.Outlines {
		flat := flattened(rendered.Frames[0])
		if args.Outlines {
			if err := drawOutlines(ctx, v, at, view, flat); err != nil {
				return Frame{}, err
			}
		}
		canvas = flat
	}
	encoded, warnings, err := looks.Encode(canvas, args.Format)
	frame.Picture = encoded
	frame.Warnings = slices.Concat(frame.Warnings, rendered.Warnings, warnings)
	return frame, err
}

// chooseView works out what part of the screen to draw and how large, and notes that in the answer.
func (f *Frame) chooseView(v edit.View, args FrameArgs) (picture.View, error) {
	size := v.Composition().Format.Size()
	screen := image.Rectangle{Max: size}
	var part image.Rectangle
	switch {
	case args.Region != nil && args.NodeID != "":
		return picture.View{}, fault.Invalid("give region or node_id, not both")
	case args.Region != nil:
		if part = args.Region.in(size).Intersect(screen); part.Empty() {
			return picture.View{}, fault.New(fault.OutOfRange, "region must cover at least a pixel of the screen, which is %dx%d", size.X, size.Y)
		}
	case args.NodeID != "":
		around, err := f.aroundNode(v, args.NodeID)
		if err != nil {
			return picture.View{}, err
		}
		if part = around.Intersect(screen); part.Empty() {
			return picture.View{}, fault.New(fault.OutOfRange, "%s is off the screen at %s, around x %d and y %d; look at another time",
				args.NodeID, f.At.Ticks(), (around.Min.X+around.Max.X)/2, (around.Min.Y+around.Max.Y)/2)
		}
	default:
		return picture.View{Region: screen, Size: args.WholeSize(size)}, nil
	}
	f.Region = &Region{X: float64(part.Min.X), Y: float64(part.Min.Y), Width: float64(part.Dx()), Height: float64(part.Dy())}
	return picture.View{Region: part, Size: args.CloseUpSize(part.Size())}, nil
}

// in returns the region's pixels on a screen of a size.
func (r Region) in(screen image.Point) image.Rectangle {
	unit := vector.Pt(1, 1)
	if max(r.X, r.Y, r.Width, r.Height) <= 1 {
		unit = raster.PointOf(screen)
	}
	return raster.RectAt(vector.Pt(r.X, r.Y).Mul(unit), vector.Pt(r.Width, r.Height).Mul(unit)).Round()
}

// aroundNode returns where a node is on the screen, with a margin for its shadow and its surroundings.
func (f *Frame) aroundNode(v edit.View, name id.Node) (image.Rectangle, error) {
	const margin, leastMargin = 0.08, 8
	node, err := v.FindNode(name)
	if err != nil {
		return image.Rectangle{}, err
	}
	located := v.Scene().Locate(node.ID, f.At.Ticks())
	if node.ID == model.Camera {
		return image.Rectangle{}, fault.Invalid("%s is not in the picture; leave node_id out to see what it sees", node.Label())
	}
	if !located.Shows || located.Opacity == 0 {
		f.Warnings = append(f.Warnings, node.Label()+" does not show at this time; this is where it would be.")
	}
	bounds := located.ScreenBounds()
	return bounds.Outset(max(margin*bounds.Size().MaxSide(), leastMargin)).RoundOut(), nil
}

// flattened returns a frame over a chequerboard.
func flattened(frame *image.NRGBA) *image.RGBA {
	if frame.Opaque() {
		return (*image.RGBA)(frame)
	}
	// Mid greys, so that both white and black can be seen on them.
	const side = 12
	greys := [2]color.Gray{{Y: 112}, {Y: 144}}
	board := image.NewRGBA(frame.Rect)
	for y := 0; y < frame.Rect.Max.Y; y += side {
		for x := 0; x < frame.Rect.Max.X; x += side {
			imagedraw.Draw(board, image.Rect(x, y, x+side, y+side), image.NewUniform(greys[(x+y)/side%2]), image.Point{}, imagedraw.Src)
		}
	}
	imagedraw.Draw(board, board.Rect, frame, image.Point{}, imagedraw.Over)
	return board
}
