package lottie

import (
	"cmp"
	"slices"

	"caskfilm/flow/lottie/geometry"
	"caskfilm/flow/lottie/signal"
	"caskfilm/media/lottie"
	"caskfilm/media/vector"
)

// shapeGroup is a list of shapes once it is known what each style and modifier applies to.
type shapeGroup struct {
	name   string
	parent *shapeGroup
	// places are its transforms, the innermost first.
	places  []geometry.Transform
	opacity signal.Number
	// exists is 0 while a repeater has too few copies to need it.
	exists signal.Number
	blend  lottie.BlendMode

	// outlines are its own and those of the groups in it. parts go from the front to the back.
	outlines []*outline
	parts    []part
}

// part is a group, or else a style.
type part struct {
	group *shapeGroup
	style *style
}

// outline is a path, a rectangle, an ellipse or a star, and the trims that apply to it.
type outline struct {
	name    string
	group   *shapeGroup
	contour signal.Signal[geometry.Contour]
	trims   []*trim
	// stages has its path before each trim and after the last, as far as those were needed.
	stages []signal.Signal[*vector.Path]
}

// omittedShapes has the names of the types that are not carried.
var omittedShapes = map[string]string{"pb": "pucker and bloat", "op": "offset path", "zz": "zig zag", "tw": "twist", "wp": "wiggle"}

func newShapeGroup(name lottie.Label, parent *shapeGroup) *shapeGroup {
	return &shapeGroup{
		name:    string(name),
		parent:  parent,
		places:  []geometry.Transform{geometry.Identity},
		opacity: signal.Constant(1.0),
		exists:  signal.Constant(1.0),
	}
}

func (s scope) shapes(shapes lottie.Shapes) []*draft {
	top := newShapeGroup("", nil)
	s.gather(top, shapes)
	return s.drawParts(top)
}

// gather fills a group. Nothing can be drawn before all is gathered, since a modifier reaches into the groups before it.
func (s scope) gather(g *shapeGroup, shapes lottie.Shapes) {
	if !s.count(len(shapes)) {
		return
	}
	for i, shape := range slices.Backward(shapes) {
		if repeater, ok := shape.(*lottie.Repeater); ok && !bool(repeater.Hidden) {
			s.repeat(g, repeater, shapes[:i])
			shapes = shapes[i+1:]
			break
		}
	}
	for _, shape := range shapes {
		if !bool(shape.Common().Hidden) && s.spend(len(g.outlines)) {
			s.gatherShape(g, shape)
		}
	}
}

func (s scope) gatherShape(g *shapeGroup, shape lottie.Shape) {
	add := func(c signal.Signal[geometry.Contour]) {
		g.outlines = append(g.outlines, &outline{name: string(shape.Common().Name), group: g, contour: c})
	}
	switch shape := shape.(type) {
	case *lottie.Path:
		add(s.bezier(shape.Path, bool(shape.Closed)))
	case *lottie.Rectangle:
		add(s.rectangle(shape))
	case *lottie.Ellipse:
		add(s.ellipse(shape))
	case *lottie.Star:
		add(s.star(shape))
	case *lottie.Group:
		inner := newShapeGroup(shape.Name, g)
		inner.blend = shape.Blend
		s.gather(inner, shape.Items)
		g.hold(inner)
	case *lottie.GroupTransform:
		g.places, g.opacity = s.transforms(shape.Transform, false), s.fraction(shape.Opacity, 1)
	case *lottie.Trim:
		s.addTrim(g.outlines, shape)
	case *lottie.RoundCorners:
		if radius := s.number(shape.Radius, 0); !signal.Is(radius, 0) && s.count(len(g.outlines)) {
			for _, o := range g.outlines {
				o.contour = geometry.RoundCorners(o.contour, radius, s.spend)
			}
		}
	case *lottie.Merge:
		if shape.Mode != lottie.Concatenate && len(g.outlines) > 1 {
			s.omit("merge paths (the paths are drawn as they are)")
		}
	case *lottie.Unknown:
		if shape.Type != "no" { // the style that paints nothing
			s.omit("%.60s", cmp.Or(omittedShapes[shape.Type], "a shape of the type "+shape.Type))
		}
	default:
		if len(g.outlines) > 0 {
			g.parts = append(g.parts, part{style: s.style(shape, g)})
		}
	}
}

func (g *shapeGroup) hold(inner *shapeGroup) {
	g.outlines = append(g.outlines, inner.outlines...)
	g.parts = append(g.parts, part{group: inner})
}

// drawParts returns a group's drafts, from the back to the front.
func (s scope) drawParts(g *shapeGroup) (drafts []*draft) {
	for i := len(g.parts) - 1; i >= 0 && s.err == nil; i-- {
		switch part := g.parts[i]; {
		case part.group != nil:
			if inside := s.drawParts(part.group); len(inside) > 0 {
				group := s.placed(part.group.name, part.group.places, inside...)
				group.opacity = signal.Product(part.group.opacity, part.group.exists)
				drafts = append(drafts, s.blended(group, part.group.blend))
			}
		case i > 0 && part.style.goesUnder(g.parts[i-1].style):
			drafts = append(drafts, s.drawStyles(part.style, g.parts[i-1].style))
			i--
		default:
			drafts = append(drafts, s.blended(s.drawStyle(part.style), part.style.blend))
		}
	}
	return drafts
}

// pathIn returns an outline after some of its trims, in the coordinates of a group round it.
func (s scope) pathIn(g *shapeGroup, o *outline, trims int) signal.Signal[*vector.Path] {
	path := s.stage(o, trims)
	for inner := o.group; inner != g && s.spend(len(path.Cues)+10); inner = inner.parent {
		before, cues := path, inner.exists.Cues
		for _, place := range inner.places {
			cues = slices.Concat(cues, place.Cues())
		}
		path = signal.Derive(func(t float64) *vector.Path {
			if inner.exists.At(t) == 0 {
				return nil
			}
			moved := before.At(t)
			for _, place := range inner.places {
				moved = moved.Transformed(place.Matrix(t))
			}
			return moved
		}, before.Cues, cues)
	}
	return path
}

// joinedPath returns outlines as one path, without their last few trims.
func (s scope) joinedPath(g *shapeGroup, outlines []*outline, untrimmed int) signal.Signal[*vector.Path] {
	var paths []signal.Signal[*vector.Path]
	var cues []signal.Cue
	for _, o := range outlines {
		path := s.pathIn(g, o, len(o.trims)-untrimmed)
		paths, cues = append(paths, path), append(cues, path.Cues...)
	}
	if len(paths) == 1 {
		return paths[0]
	}
	return signal.Derive(func(t float64) *vector.Path {
		var b vector.Builder
		for _, path := range paths {
			part := path.At(t)
			steps := 0
			for range part.Segments() {
				steps++
			}
			if s.spend(10 + 20*steps) {
				b.Append(part, vector.Identity)
			}
		}
		return b.Path()
	}, cues)
}
