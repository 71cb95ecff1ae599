package floorplan

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"caskfilm/media/draw"
	"caskfilm/media/mesh"
	"caskfilm/media/raster"
	"caskfilm/scenes"
	"caskfilm/scenes/scenegraph"
)

// footprint is the outline of a part from above.
type footprint struct {
	outline    []raster.Point
	top        float64
	fill, edge draw.Colour
}

// footprints draws the props from the lowest up, but for figures and ceilings.
func (p *page) footprints(m scenegraph.Moment) {
	var prints []footprint
	for _, body := range m.Bodies {
		if ceiling := body.Root().Kind == scenes.Wall && body.Root().Front().Y() < -0.5; ceiling || body.Marks != nil {
			continue
		}
		prints = append(prints, p.printsOf(body)...)
	}
	slices.SortStableFunc(prints, func(a, b footprint) int { return cmp.Compare(a.top, b.top) })
	for _, f := range prints {
		p.fill(f.outline, f.fill)
		p.stroke(append(f.outline, f.outline[0]), p.unit/14, f.edge)
	}
}

// nameProps labels the furniture.
func (p *page) nameProps(m scenegraph.Moment) {
	for _, body := range m.Bodies {
		if body.Marks == nil && body.Furnishes() {
			p.label(label{words: body.Name, at: p.at(body.Focus()), colour: ink.Faded(0.75)})
		}
	}
}

// printsOf cuts a wall through at the height of a chest, so that its doors and windows show. What is overhead is left faint.
func (p *page) printsOf(body *scenegraph.Body) (prints []footprint) {
	const cut, overhead, mostPoints = 1.2, 2.2, 2000
	parts := body.Parts()
	for _, part := range parts {
		var points []raster.Point
		for i := 0; i < len(part.Mesh.Points); i += 1 + len(part.Mesh.Points)/mostPoints {
			points = append(points, p.at(mgl64.TransformCoordinate(part.Mesh.Points[i], part.Place)))
		}
		bounds, level := part.Bounds(), body.Origin().Y()+cut
		f := footprint{outline: hull(points), top: bounds.Max.Y(), fill: body.Colour.Faded(0.42).Over(paper), edge: ink.Faded(0.45)}
		switch wall := body.Kind == scenes.Wall; {
		case wall && bounds.Min.Y() > level:
			continue
		case wall && bounds.Max.Y() > level:
			f.top, f.fill = math.MaxFloat64, ink.Faded(0.8).Over(paper)
		case wall:
			f.top, f.fill = math.MaxFloat32, draw.White
		case bounds.Min.Y() > overhead:
			f.fill, f.edge = body.Colour.Faded(0.2), ink.Faded(0.2)
		case bounds.Max.Y() < 0.05:
			f.fill, f.edge = body.Colour.Faded(0.24).Over(paper), ink.Faded(0.15)
		case body.Kind == scenes.Picture:
			f.edge = ink
		}
		if len(parts) > mostOutlines && len(prints) > 0 && body.Kind == scenes.Model {
			prints[0].outline, prints[0].top = hull(append(prints[0].outline, f.outline...)), max(prints[0].top, f.top)
		} else {
			prints = append(prints, f)
		}
	}
	return prints
}

// mostOutlines is how many parts of a model are drawn apart. One with more is drawn as a whole.
const mostOutlines = 40

// figure draws shoulders, a head, and a nose that points where it looks.
func (p *page) figure(body *scenegraph.Body) {
	if body.Marks == nil {
		return
	}
	size := max(body.Stance.Size.X()/2*p.scale, 0.8*p.unit)
	trunk := symbol{p.at(body.Marks.Chest), scenes.Bearing(body.Front()), size}
	head := symbol{trunk.at, scenes.Bearing(body.Marks.Ahead.Sub(body.Marks.Eyes)), size}
	p.outlined(trunk.oval(1, 0.55), body.Colour)
	p.outlined(head.outline(-0.24, 0.3, 0, 0.95, 0.24, 0.3), ink)
	p.outlined(head.oval(0.42, 0.42), body.Colour.Faded(0.4).Over(draw.White))
	p.label(label{words: body.Name, at: trunk.at, reach: size, colour: ink, vital: true})
}

// trail draws a path as dashes, from a ring to an arrowhead.
func (p *page) trail(points []mesh.Vec, colour draw.Colour) {
	line, colour := p.all(points), colour.Faded(0.8).Over(ink)
	if line = slices.Compact(line); len(line) > 1 {
		p.dashes(line, p.unit/6, colour)
		p.outlined(symbol{at: line[0], size: p.unit / 3}.oval(1, 1), colour)
		p.arrowhead(line, colour)
	}
}

func (p *page) lineOfAction(from, to mesh.Vec) {
	a, b := p.at(from), p.at(to)
	if a == b {
		return
	}
	beyond := b.Sub(a).Times(0.3 * float64(p.canvas.Rect.Dx()) / b.Sub(a).Length())
	p.dashes([]raster.Point{a.Sub(beyond), b.Add(beyond)}, p.unit/8, red)
	p.label(label{words: "line of action", at: b.Add(beyond.Times(0.9)), reach: p.unit / 4, colour: red, vital: false})
}

func penOf(shot scenes.Shot) draw.Colour { return pens[max(shot.Order-1, 0)%len(pens)] }

// field shades what a shot sees at its first frame, and outlines what it sees at its last.
func (p *page) field(m scenegraph.Moment, shot scenes.Shot) {
	wedge := func(camera scenes.Camera) []raster.Point {
		right, up, forward := camera.Axes()
		depth := min(1.15*camera.Aim().Len(), p.area.Size().MaxSide())
		points := []mesh.Vec{camera.Position}
		for _, edge := range []raster.Point{{X: -1}, {X: 1}, {Y: -1}, {Y: 1}} {
			off := edge.Times(camera.Spread() / 2)
			points = append(points, camera.Position.Add(forward.Add(right.Mul(off.X)).Add(up.Mul(off.Y/m.Aspect())).Mul(depth)))
		}
		outline := hull(p.all(points))
		return append(outline, outline[0])
	}
	first, last := shot.CameraAt(shot.Start), shot.CameraAt(shot.Last(m.Format.Rate))
	p.fill(wedge(first), penOf(shot).Faded(0.11))
	if p.stroke(wedge(first), p.unit/12, penOf(shot).Faded(0.7)); last != first {
		p.dashes(wedge(last), p.unit/14, penOf(shot).Faded(0.55))
	}
}

// camera draws a shot's camera where it starts, and its track.
func (p *page) camera(m scenegraph.Moment, shot scenes.Shot) {
	camera, pen := shot.CameraAt(shot.Start), penOf(shot)
	if track := slices.Compact(p.all(trackOf(m, shot))); len(track) > 1 {
		p.stroke(track, p.unit/5, pen)
		p.arrowhead(track, pen)
	}
	body := symbol{p.at(camera.Position), camera.Bearing(), p.unit}
	p.outlined(body.outline(-0.45, -1.5, 0.45, -1.5, 0.45, -0.4, 0.18, -0.4, 0.42, 0.1, -0.42, 0.1, -0.18, -0.4, -0.45, -0.4), pen)
	p.label(label{words: fmt.Sprintf("%d. %s, %.0f mm", shot.Order, shot.Name, camera.Lens), at: body.outline(0, -0.7)[0], reach: p.unit, colour: pen, vital: true})
}

// lights marks those that have a place on the set.
func (p *page) lights(lights []scenes.Light) {
	for _, light := range lights {
		if light.Kind == scenes.Sun {
			continue
		}
		star := symbol{at: p.at(light.Position), size: p.unit / 2}
		var rays []raster.Point
		for i := range 16 {
			star.bearing = 22.5 * float64(i)
			rays = append(rays, star.outline(0, 1-0.45*float64(i%2))...)
		}
		p.outlined(rays, scenes.Hex(0xf6c945))
		p.label(label{words: light.Name + " light", at: star.at, reach: star.size, colour: pencil, vital: false})
	}
}
