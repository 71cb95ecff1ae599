package compositions

import (
	"context"
	"image"
	imagedraw "image/draw"
	"slices"

	"caskfilm/export/picture"
	"caskfilm/flow/edit"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/model"
	"caskfilm/media/display"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
	"caskfilm/media/paint"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// Limits on outlines, past which they would hide the picture.
const (
	maxOutlines = 300
	maxPaths    = 40
	// pathReach is how far a motion path goes into the past and the future.
	pathReach = 2 * mediatime.Second
	// pathSteps is the most dots on each side of now. There is one for each frame, so their spacing shows the easing.
	pathSteps = 60
)

var (
	boxColour    = display.Colour{R: 0.1, G: 0.85, B: 1, A: 1}
	pathColour   = display.Colour{R: 1, G: 0.3, B: 0.65, A: 1}
	casingColour = display.Colour{A: 0.6}
)

// overlay draws over a picture of a frame.
type overlay struct {
	scene *evaluate.Scene
	at    mediatime.Ticks
	// toPicture maps the screen to the picture's pixels.
	toPicture   vector.Affine
	boxes, dots vector.Builder
	paths       vector.Builder
	pathCount   int
}

// drawOutlines draws the box and the id of each node that shows, and the path of each that moves near that time.
func drawOutlines(ctx context.Context, v edit.View, at mediatime.Ticks, view picture.View, canvas *image.RGBA) error {
	o := &overlay{scene: v.Scene(), at: at, toPicture: raster.RectToRect(raster.RectOf(view.Region), raster.RectOf(canvas.Rect))}
	var nodes []*evaluate.Node
	for node := range o.scene.At(at).All() {
		inView := !node.ScreenBounds().Outset(1).Intersect(raster.RectOf(view.Region)).Empty()
		if node.Model.ID != model.Root && inView && len(nodes) < maxOutlines {
			nodes = append(nodes, node)
			o.boxes.Append(vector.Rectangle(node.Box, [4]float64{}), node.ToScreen.Then(o.toPicture))
			o.addPath(node)
		}
	}
	lines, err := paint.New(nil, 1).RGBA(ctx, display.Frame{Size: view.Size, Samples: []*display.Item{o.item()}})
	if err != nil {
		return err
	}
	imagedraw.Draw(canvas, canvas.Rect, lines, image.Point{}, imagedraw.Over)
	o.writeIDs(canvas, nodes)
	return nil
}

// addPath follows a node's anchor within its parent, as that is placed now. So it shows only the node's own motion.
func (o *overlay) addPath(node *evaluate.Node) {
	if !node.Model.Animated() || node.ToParent.Scale() == 0 || o.pathCount == maxPaths {
		return
	}
	step := max(o.scene.Composition.Format.Rate.Frame(), pathReach/pathSteps)
	shown := node.Animation().Shows().Intersect(mediatime.Range{End: o.scene.Composition.Duration})
	toPicture := node.ToParent.Inverse().Then(node.ToScreen).Then(o.toPicture)
	var points []vector.Point
	for at := o.at - pathReach/step*step; at <= o.at+pathReach; at += step {
		if !shown.Contains(at) {
			continue
		}
		then := o.scene.Locate(node.Model.ID, at)
		point := then.ToParent.Then(toPicture).Apply(then.Anchor())
		if len(points) == 0 || point.Sub(points[len(points)-1]).Length() >= 1 {
			points = append(points, point)
		}
	}
	if len(points) < 2 {
		return
	}
	o.pathCount++
	o.paths.Append(vector.Polyline(points, false), vector.Identity)
	for _, point := range points {
		o.dots.Append(vector.Ellipse(vector.Rect{Min: point, Max: point}.Outset(1.75)), vector.Identity)
	}
}

// item draws the lines over dark ones, so that they show on any colour.
func (o *overlay) item() *display.Item {
	shape := func(path *vector.Path, pen *vector.Stroke, colour display.Colour) *display.Item {
		return &display.Item{
			Transform: vector.Identity,
			Opacity:   1,
			Shape:     &display.Shape{Outline: display.Outline{Path: path}, Stroke: pen, Paint: display.Paint{Colour: colour}},
		}
	}
	boxes, paths := o.boxes.Path(), o.paths.Path()
	line, casing := &vector.Stroke{Width: 1}, &vector.Stroke{Width: 2.5}
	return &display.Item{Transform: vector.Identity, Opacity: 1, Children: []*display.Item{
		shape(vector.Concat(boxes, paths), casing, casingColour),
		shape(boxes, line, boxColour),
		shape(paths, line, pathColour),
		shape(o.dots.Path(), nil, pathColour),
	}}
}

// writeIDs puts each node's id at a corner of its box where no other is. One that finds no room is left out.
func (o *overlay) writeIDs(canvas *image.RGBA, nodes []*evaluate.Node) {
	const size, height, letterWidth, padding = 10, 13, 6, 2
	labeller := draw.Labeller{Fonts: o.scene.Fonts(), Size: size, Colour: draw.White}
	var taken []image.Rectangle
	for _, node := range nodes {
		box := o.toPicture.Bounds(node.ScreenBounds()).Round().Intersect(canvas.Rect)
		label := image.Rect(0, 0, letterWidth*len(node.Model.ID)+2*padding, height)
		corners := []image.Point{
			{X: box.Min.X, Y: box.Min.Y - height},
			{X: box.Max.X, Y: box.Min.Y},
			{X: box.Min.X, Y: box.Max.Y},
			box.Min,
		}
		for _, corner := range corners {
			if place := label.Add(corner); place.In(canvas.Rect) && !slices.ContainsFunc(taken, place.Overlaps) {
				taken = append(taken, place)
				draw.Fill(canvas, place, draw.Colour{R: 8, G: 60, B: 76, A: 255})
				labeller.Write(canvas, string(node.Model.ID), place, draw.Centre)
				break
			}
		}
	}
}
