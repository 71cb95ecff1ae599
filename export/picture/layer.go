package picture

import (
	"context"
	"image"
	"slices"

	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

// Layer is a picture in a stack. The cell is its whole world: it is stretched over a box there, and then treated step by step.
type Layer struct {
	Picture Picture         `json:"picture"`
	Cell    image.Rectangle `json:"cell"`
	Box     raster.Rect     `json:"box"`
	Steps   []Step          `json:"steps,omitempty"`
}

// Step is some modifiers, or else a fade that is complete when the clock reaches its length.
type Step struct {
	Clock     mediatime.Clock `json:"clock,omitzero"`
	Modifiers effect.Stack    `json:"modifiers,omitempty"`
	Fade      mediatime.Ticks `json:"fade,omitempty"`
	Motion    effect.Motion   `json:"motion,omitempty"`
}

// FullLayer returns a layer that shows a picture as it is.
func FullLayer(picture Picture) Layer {
	whole := image.Rectangle{Max: picture.node().size()}
	return Layer{Picture: picture, Cell: whole, Box: raster.RectOf(whole)}
}

func (l Layer) later(frames int) Layer {
	l.Picture, l.Steps = l.Picture.Later(frames), slices.Clone(l.Steps)
	for i, step := range l.Steps {
		l.Steps[i].Clock = step.Clock.From(frames)
	}
	return l
}

// area is the part of the stack that the box covers.
func (l Layer) area() image.Rectangle { return l.Box.RoundOut().Add(l.Cell.Min).Intersect(l.Cell) }

// Solid reports whether the steps leave the picture where it is, and as opaque as it was.
func (l Layer) Solid() bool {
	return !slices.ContainsFunc(l.Steps, func(s Step) bool { return s.Fade > 0 || !s.Modifiers.KeepsCoverage() })
}

// Bounds holds all that the layer may paint.
func (l Layer) Bounds() image.Rectangle {
	if l.Solid() && l.Picture.node().opaque() {
		return l.area()
	}
	return l.Cell
}

// Hides reports whether nothing under the layer can be seen in an area.
func (l Layer) Hides(area image.Rectangle) bool {
	return l.Solid() && area.In(l.area()) && l.Picture.node().opaque()
}

// Untouched returns where the picture lies if it is only laid down, whole and pixel for pixel.
func (l Layer) Untouched() (at image.Point, ok bool) {
	area := l.area()
	return area.Min, l.Steps == nil && l.Box == raster.RectOf(area.Sub(l.Cell.Min)) && area.Size() == l.Picture.node().size()
}

// frames resamples a steady layer only once.
func (l Layer) frames(ctx context.Context, c *compositor) func(frame int) (raster.Layer, error) {
	next, steady := l.withSteps(ctx, c)
	if steady {
		return once(then(next, func(layer *raster.Layer, _ int) { layer.Prerender(l.Cell.Size()) }))
	}
	return next
}

// withSteps does only once whatever comes before the first thing that changes.
func (l Layer) withSteps(ctx context.Context, c *compositor) (next func(frame int) (raster.Layer, error), steady bool) {
	shown, warp := c.deferWarp(l.Picture)
	picture, steady := shown.frames(ctx, c), shown.static()
	next = func(n int) (raster.Layer, error) {
		frame, err := picture(n)
		if err != nil {
			return raster.Layer{}, err
		}
		layer := raster.NewLayer(frame, l.Box, l.Cell.Size())
		if warp != nil {
			layer.WarpBy(warp(n))
		}
		return layer, nil
	}
	for _, step := range l.Steps {
		if steady && step.Clock.Step != 0 {
			next, steady = once(next), false
		}
		next = then(next, step.painter(effect.PaintContext{Frame: l.Cell.Size(), LUTs: c.lut}))
	}
	return next, steady
}

// deferWarp takes the stabilise off footage, and returns each frame's warp, so that a layer can resample once for that and its moves.
func (c *compositor) deferWarp(p Picture) (Picture, func(frame int) raster.Affine) {
	if p.Footage == nil {
		return p, nil
	}
	footage := *p.Footage
	m, ok := footage.Modifiers.Stabiliser()
	if !ok || footage.Sampling.Interpolates() { // two frames must each be steadied before one is made between them
		return p, nil
	}
	_, footage.Modifiers = footage.Modifiers.Split(effect.Stabilise)
	source, path := c.Sources[footage.Source], c.Paths[m.Path()]
	return Picture{Footage: &footage}, func(n int) raster.Affine { return path.WarpAt(source.FrameAt(footage.Clock.Time(n)).Start) }
}

func then(next func(int) (raster.Layer, error), change func(*raster.Layer, int)) func(int) (raster.Layer, error) {
	return func(n int) (raster.Layer, error) {
		layer, err := next(n)
		if err == nil && !layer.Invisible() {
			change(&layer, n)
		}
		return layer, err
	}
}

func (s Step) painter(stage effect.PaintContext) func(*raster.Layer, int) {
	if s.Fade > 0 {
		return func(layer *raster.Layer, n int) {
			s.Motion.Apply(layer, min(max(s.Clock.Time(n).Over(s.Fade), 0), 1), stage.Frame)
		}
	}
	paint := s.Modifiers.Painter(stage)
	return func(layer *raster.Layer, n int) { paint(layer, s.Clock.Time(n)) }
}
