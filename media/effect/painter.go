package effect

import (
	"image"
	"slices"

	"caskfilm/internal/id"
	"caskfilm/media/anim"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

// Stage is where a stack of picture modifiers acts.
type Stage struct {
	// Frame is the size that positions and lengths are fractions of.
	Frame image.Point
	// Tables finds the LUTs that modifiers name.
	Tables func(id.Asset) *raster.Table
	// Bleed is how many pixels the picture has already been smeared by, in being brought to its size.
	Bleed float64
}

// Painter returns a function that applies the stack to one frame after another.
func (s Stack) Painter(stage Stage) func(*raster.Layer, mediatime.Ticks) {
	mattes := make([]lastMatte, len(s))
	return func(layer *raster.Layer, time mediatime.Ticks) {
		if layer.Gone() {
			return
		}
		work := layer.Frame.Workspace()
		start := work.Mark()
		for i, m := range s {
			if m.ActsAt(time) && !layer.Gone() {
				m.definition().paint(layer, moment{Modifier: m, Stage: stage, time: time, last: &mattes[i]})
				work.Release(start, layer.Frame)
			}
		}
	}
}

// Changes reports whether the stack would treat the same picture differently at another time.
func (s Stack) Changes() bool {
	return slices.ContainsFunc(s, func(m Modifier) bool { return len(m.Keys) > 0 || m.Span != nil || m.definition().restless })
}

// Solid reports whether a picture hides as much after the stack as it did before.
func (s Stack) Solid() bool {
	return !slices.ContainsFunc(s, func(m Modifier) bool { return !m.definition().solid })
}

// moment is a modifier at one frame.
type moment struct {
	Modifier
	Stage
	time mediatime.Ticks
	last *lastMatte
}

func (m moment) number(name Name) float64 { return m.At(name, m.time) }

func (m moment) point(x, y Name) raster.Point { return raster.Point{X: m.number(x), Y: m.number(y)} }

func (m moment) text(name Name) string { return m.value(name).Text }

func (m moment) colour() draw.Colour {
	parsed, _ := draw.ParseColour(m.text("colour")) // it was checked when it was set
	return parsed
}

func (m moment) frame() raster.Rect { return raster.Rect{Max: raster.PointOf(m.Frame)} }

// area is the rectangle of the frame that [areaParams] give.
func (m moment) area() raster.Rect {
	return m.frame().Part(raster.RectAt(m.point("x", "y"), m.point("width", "height")))
}

var areaParams = []Param{
	animated("x", ofWidth, -2, 0.25, 2), animated("y", ofHeight, -2, 0.25, 2), animated("width", ofWidth, 0, 0.5, 4), animated("height", ofHeight, 0, 0.5, 4),
}

// pixels turns a fraction of the frame's shorter side into a layer's own pixels.
func (m moment) pixels(layer *raster.Layer, name Name) float64 {
	return min(m.number(name)*m.frame().Max.Shorter()/layer.Place.Scale(), raster.PointOf(layer.Frame.Size()).Longer()/2)
}

// lastMatte saves drawing a shape again while nothing about it changes.
type lastMatte struct {
	of []float64
	// matte is nil until the same shape has been asked for twice. One that moves is not worth memory of its own.
	matte *raster.Matte
}

// matte draws a shape in a layer's own pixels. That may depend only on the parameters, on how the layer lies, and on a map that is given.
func (m moment) matte(l *raster.Layer, at raster.Affine, shape raster.Shape) raster.Matte {
	body, size := l.Body(), l.Frame.Size()
	of := []float64{float64(size.X), float64(size.Y), body.Min.X, body.Min.Y, body.Max.X, body.Max.Y, l.Radius, l.Place.Scale()}
	of = append(of, at.XX, at.XY, at.X, at.YX, at.YY, at.Y)
	for _, param := range m.definition().Params {
		of = append(of, m.number(param.Name))
	}
	if !slices.Equal(of, m.last.of) {
		*m.last = lastMatte{of: of}
		return l.Frame.Workspace().Matte(size, shape)
	}
	if m.last.matte == nil {
		m.last.matte = new(l.Frame.Workspace().Matte(size, shape).Kept())
	}
	return *m.last.matte
}

// inside turns a distance from an edge into how far in a pixel is, where the edge is so many pixels soft.
func inside(distance, softness float64) float64 {
	if softness <= 1 {
		return min(max(0.5-distance, 0), 1)
	}
	return anim.EaseInOut.Of(0.5 - distance/softness)
}
