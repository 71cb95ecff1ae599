package effect

import (
	"image"
	"slices"

	"caskfilm/internal/id"
	"caskfilm/media/anim"
	"caskfilm/media/colourspace"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/media/stabilise"
)

// PaintContext is where a stack of picture modifiers acts.
type PaintContext struct {
	// Frame is the size that positions and lengths are fractions of.
	Frame image.Point
	// LUTs finds the LUTs that modifiers name.
	LUTs func(id.Asset) *colourspace.LUT
	// Paths finds the steadied paths that modifiers name.
	Paths map[stabilise.PathID]*stabilise.Path
	// Bleed is how many pixels the picture has already been smeared by, in being brought to its size.
	Bleed float64
}

// Painter returns a function that applies the stack to one frame after another.
func (s Stack) Painter(context PaintContext) func(*raster.Layer, mediatime.Ticks) {
	mattes := make([]matteCache, len(s))
	return func(layer *raster.Layer, time mediatime.Ticks) {
		if layer.Invisible() {
			return
		}
		work := layer.Frame.Workspace()
		start := work.Mark()
		for i, m := range s {
			if m.ActsAt(time) && !layer.Invisible() {
				if !m.PlacesOnly() && !m.definition().pointwise {
					layer.ApplyWarp()
				}
				m.definition().paint(layer, painting{Modifier: m, PaintContext: context, time: time, cache: &mattes[i]})
				work.Release(start, layer.Frame)
			}
		}
	}
}

// TimeVarying reports whether the stack would treat the same picture differently at another time.
func (s Stack) TimeVarying() bool {
	return slices.ContainsFunc(s, func(m Modifier) bool { return len(m.Keys) > 0 || m.Span != nil || m.definition().timeVarying })
}

// KeepsCoverage reports whether a picture hides as much after the stack as it did before.
func (s Stack) KeepsCoverage() bool {
	return !slices.ContainsFunc(s, func(m Modifier) bool { return !m.definition().keepsCoverage })
}

// painting is a modifier at one frame.
type painting struct {
	Modifier
	PaintContext
	time  mediatime.Ticks
	cache *matteCache
}

func (m painting) number(name ParamName) float64 { return m.At(name, m.time) }

func (m painting) point(x, y ParamName) raster.Point {
	return raster.Point{X: m.number(x), Y: m.number(y)}
}

func (m painting) text(name ParamName) string { return m.value(name).Text }

func (m painting) colour() draw.Colour {
	parsed, _ := draw.ParseColour(m.text("colour")) // it was checked when it was set
	return parsed
}

func (m painting) frame() raster.Rect { return raster.Rect{Max: raster.PointOf(m.Frame)} }

// area is the rectangle of the frame that [areaParams] give.
func (m painting) area() raster.Rect {
	return m.frame().SubRect(raster.RectAt(m.point("x", "y"), m.point("width", "height")))
}

var areaParams = []Param{
	animated("x", ofWidth, -2, 0.25, 2),
	animated("y", ofHeight, -2, 0.25, 2),
	animated("width", ofWidth, 0, 0.5, 4),
	animated("height", ofHeight, 0, 0.5, 4),
}

// pixels turns a fraction of the frame's shorter side into a layer's own pixels.
func (m painting) pixels(layer *raster.Layer, name ParamName) float64 {
	return min(m.number(name)*m.frame().Max.MinSide()/layer.Transform.Scale(), raster.PointOf(layer.Frame.Size()).MaxSide()/2)
}

// matteCache saves drawing a shape again while nothing about it changes.
type matteCache struct {
	key []float64
	// matte is nil until the same shape has been asked for twice. One that moves is not worth memory of its own.
	matte *raster.Matte
}

// matte draws a shape in a layer's own pixels. That may depend only on the parameters, on how the layer lies, and on a map that is given.
func (m painting) matte(l *raster.Layer, at raster.Affine, shape raster.Shape) raster.Matte {
	visible, size := l.Visible(), l.Frame.Size()
	key := []float64{float64(size.X), float64(size.Y), l.Radius, l.Transform.Scale()}
	key = append(key, visible.Min.X, visible.Min.Y, visible.Max.X, visible.Max.Y)
	key = append(key, at.XX, at.XY, at.X, at.YX, at.YY, at.Y)
	for _, param := range m.definition().Params {
		key = append(key, m.number(param.Name))
	}
	if !slices.Equal(key, m.cache.key) {
		*m.cache = matteCache{key: key}
		return l.Frame.Workspace().Matte(size, shape)
	}
	if m.cache.matte == nil {
		m.cache.matte = new(l.Frame.Workspace().Matte(size, shape).Retained())
	}
	return *m.cache.matte
}

// edgeCoverage turns a distance from an edge into how far in a pixel is, where the edge is so many pixels soft.
func edgeCoverage(distance, softness float64) float64 {
	if softness <= 1 {
		return min(max(0.5-distance, 0), 1)
	}
	return anim.EaseInOut.Of(0.5 - distance/softness)
}
