package effect

import (
	"maps"

	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

// Follow is the kind that moves a clip's crop. It is a part of the fit, and so acts before the clip's other modifiers.
const Follow Kind = "follow"

var follow = Definition{
	Kind: Follow,
	Does: "Keeps the point x, y in the middle of a clip whose fit is cover, without showing an edge. " +
		"timeline_reframe and clip_set_fit write one that follows the subject.",
	Params:        []Param{animated("x", ofPicture, 0, 0.5, 1), animated("y", ofPicture, 0, 0.5, 1)},
	keepsCoverage: true,
	paint: func(l *raster.Layer, m painting) {
		picture, frame := l.Transform.Bounds(l.Crop), m.frame()
		shift := frame.Centre().Sub(picture.At(m.point("x", "y")))
		least, most := frame.Max.Sub(picture.Max), frame.Min.Sub(picture.Min)
		within := func(shift, least, most float64) float64 {
			if least >= most {
				return 0
			}
			return min(max(shift, least), most)
		}
		l.Move(raster.Translation(raster.Point{X: within(shift.X, least.X, most.X), Y: within(shift.Y, least.Y, most.Y)}))
		l.Shown = l.Transform.Inverse().Bounds(frame)
	},
}

// NewFollow returns the modifiers that take x or y along a path. One has room for only so many keys, and the next then takes over.
func NewFollow(param ParamName, path anim.Keys) (stack Stack) {
	if len(path) == 1 {
		return Stack{newModifier(follow, numbers{param: path[0].Value})}
	}
	const room = MaxKeys * 9 / 10 // the rest is left for corrections
	for first := 0; first < len(path)-1; first += room {
		last, span := min(first+room, len(path)-1), Always
		if first > 0 {
			span.Start = path[first].Time
		}
		if last < len(path)-1 {
			span.End = path[last].Time
		}
		stack = append(stack, Modifier{Kind: Follow, Keys: map[ParamName]anim.Keys{param: path[first : last+1 : last+1]}}.WithSpan(span))
	}
	return stack
}

// Focus returns the point that a follow keeps in the middle at a time.
func (m Modifier) Focus(time mediatime.Ticks) raster.Point {
	return raster.Point{X: m.At("x", time), Y: m.At("y", time)}
}

// Refocused returns a follow with only the keys that bear on a span, and each of its points moved by a function.
// That must treat x and y apart.
func (m Modifier) Refocused(span mediatime.Range, move func(raster.Point) raster.Point) Modifier {
	start := move(m.Focus(span.Start))
	m.Params, m.Keys = Values{"x": Number(start.X), "y": Number(start.Y)}, maps.Clone(m.Keys)
	for name, keys := range m.Keys {
		var moved anim.Keys
		for _, key := range keys.During(span) {
			point := move(raster.Point{X: key.Value, Y: key.Value})
			key.Value = map[ParamName]float64{"x": point.X, "y": point.Y}[name]
			moved = append(moved, key)
		}
		m.Keys[name] = moved
	}
	return m
}

// FocusBounds holds every point that a follow's keys name.
func (m Modifier) FocusBounds() raster.Rect {
	return raster.Rect{Min: raster.Point{X: m.minValue("x"), Y: m.minValue("y")}, Max: raster.Point{X: m.maxValue("x"), Y: m.maxValue("y")}}
}
