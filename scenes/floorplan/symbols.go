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

// drawFootprints draws the props from the lowest up, but for figures and ceilings.
func (p *page) drawFootprints(m scenegraph.Instant) {
	var prints []footprint
	for _, body := range m.Nodes {
		if ceiling := body.Root().Kind == scenes.Wall && body.Root().Front().Y() < -0.5; ceiling || body.Landmarks != nil {
			continue
		}
		prints = append(prints, p.footprintsOf(body)...)
	}
	slices.SortStableFunc(prints, func(a, b footprint) int { return cmp.Compare(a.top, b.top) })
	for _, f := range prints {
		p.fill(f.outline, f.fill)
		p.stroke(append(f.outline, f.outline[0]), p.em/14, f.edge)
	}
}

// labelProps labels the furniture.
func (p *page) labelProps(m scenegraph.Instant) {
	for _, body := range m.Nodes {
		if body.Landmarks == nil && body.IsFurniture() {
			p.addLabel(label{text: body.Name, at: p.project(body.FocusPoint()), colour: lineColour.Faded(0.75)})
		}
	}
}

// footprintsOf cuts a wall through at the height of a chest, so that its doors and windows show. What is overhead is left faint.
func (p *page) footprintsOf(body *scenegraph.Node) (prints []footprint) {
	const cut, overhead, mostPoints = 1.2, 2.2, 2000
	parts := body.Parts()
	for _, part := range parts {
		var points []raster.Point
		for i := 0; i < len(part.Mesh.Vertices); i += 1 + len(part.Mesh.Vertices)/mostPoints {
			points = append(points, p.project(mgl64.TransformCoordinate(part.Mesh.Vertices[i], part.Transform)))
		}
		bounds, level := part.Bounds(), body.Origin().Y()+cut
		f := footprint{outline: convexHull(points), top: bounds.Max.Y(), fill: body.Colour.Faded(0.42).Over(backgroundColour), edge: lineColour.Faded(0.45)}
		switch wall := body.Kind == scenes.Wall; {
		case wall && bounds.Min.Y() > level:
			continue
		case wall && bounds.Max.Y() > level:
			f.top, f.fill = math.MaxFloat64, lineColour.Faded(0.8).Over(backgroundColour)
		case wall:
			f.top, f.fill = math.MaxFloat32, draw.White
		case bounds.Min.Y() > overhead:
			f.fill, f.edge = body.Colour.Faded(0.2), lineColour.Faded(0.2)
		case bounds.Max.Y() < 0.05:
			f.fill, f.edge = body.Colour.Faded(0.24).Over(backgroundColour), lineColour.Faded(0.15)
		case body.Kind == scenes.Picture:
			f.edge = lineColour
		}
		if len(parts) > maxOutlines && len(prints) > 0 && body.Kind == scenes.Model {
			prints[0].outline, prints[0].top = convexHull(append(prints[0].outline, f.outline...)), max(prints[0].top, f.top)
		} else {
			prints = append(prints, f)
		}
	}
	return prints
}

// maxOutlines is how many parts of a model are drawn apart. One with more is drawn as a whole.
const maxOutlines = 40

// drawFigure draws shoulders, a head, and a nose that points where it looks.
func (p *page) drawFigure(body *scenegraph.Node) {
	if body.Landmarks == nil {
		return
	}
	size := max(body.State.Size.X()/2*p.scale, 0.8*p.em)
	trunk := symbol{p.project(body.Landmarks.Chest), scenes.Yaw(body.Front()), size}
	head := symbol{trunk.at, scenes.Yaw(body.Landmarks.Ahead.Sub(body.Landmarks.Eyes)), size}
	p.fillAndStroke(trunk.oval(1, 0.55), body.Colour)
	p.fillAndStroke(head.polygon(-0.24, 0.3, 0, 0.95, 0.24, 0.3), lineColour)
	p.fillAndStroke(head.oval(0.42, 0.42), body.Colour.Faded(0.4).Over(draw.White))
	p.addLabel(label{text: body.Name, at: trunk.at, radius: size, colour: lineColour, required: true})
}

// drawPropPath draws a path as dashes, from a ring to an arrowhead.
func (p *page) drawPropPath(points []mesh.Vec, colour draw.Colour) {
	line, colour := p.projectAll(points), colour.Faded(0.8).Over(lineColour)
	if line = slices.Compact(line); len(line) > 1 {
		p.strokeDashed(line, p.em/6, colour)
		p.fillAndStroke(symbol{at: line[0], size: p.em / 3}.oval(1, 1), colour)
		p.drawArrowhead(line, colour)
	}
}

func (p *page) drawLineOfAction(from, to mesh.Vec) {
	a, b := p.project(from), p.project(to)
	if a == b {
		return
	}
	beyond := b.Sub(a).Times(0.3 * float64(p.canvas.Rect.Dx()) / b.Sub(a).Length())
	p.strokeDashed([]raster.Point{a.Sub(beyond), b.Add(beyond)}, p.em/8, actionLineColour)
	p.addLabel(label{text: "line of action", at: b.Add(beyond.Times(0.9)), radius: p.em / 4, colour: actionLineColour, required: false})
}

func shotColour(shot scenes.Shot) draw.Colour {
	return shotColours[max(shot.Order-1, 0)%len(shotColours)]
}

// drawFieldOfView shades what a shot sees at its first frame, and outlines what it sees at its last.
func (p *page) drawFieldOfView(m scenegraph.Instant, shot scenes.Shot) {
	wedge := func(camera scenes.Camera) []raster.Point {
		right, up, forward := camera.Axes()
		depth := min(1.15*camera.ToTarget().Len(), p.area.Size().MaxSide())
		points := []mesh.Vec{camera.Position}
		for _, edge := range []raster.Point{{X: -1}, {X: 1}, {Y: -1}, {Y: 1}} {
			off := edge.Times(camera.FrustumWidth() / 2)
			points = append(points, camera.Position.Add(forward.Add(right.Mul(off.X)).Add(up.Mul(off.Y/m.Aspect())).Mul(depth)))
		}
		outline := convexHull(p.projectAll(points))
		return append(outline, outline[0])
	}
	first, last := shot.CameraAt(shot.Start), shot.CameraAt(shot.LastFrameTime(m.Format.Rate))
	p.fill(wedge(first), shotColour(shot).Faded(0.11))
	if p.stroke(wedge(first), p.em/12, shotColour(shot).Faded(0.7)); last != first {
		p.strokeDashed(wedge(last), p.em/14, shotColour(shot).Faded(0.55))
	}
}

// drawCamera draws a shot's camera where it starts, and its track.
func (p *page) drawCamera(m scenegraph.Instant, shot scenes.Shot) {
	camera, pen := shot.CameraAt(shot.Start), shotColour(shot)
	if track := slices.Compact(p.projectAll(cameraPath(m, shot))); len(track) > 1 {
		p.stroke(track, p.em/5, pen)
		p.drawArrowhead(track, pen)
	}
	body := symbol{p.project(camera.Position), camera.Yaw(), p.em}
	p.fillAndStroke(body.polygon(-0.45, -1.5, 0.45, -1.5, 0.45, -0.4, 0.18, -0.4, 0.42, 0.1, -0.42, 0.1, -0.18, -0.4, -0.45, -0.4), pen)
	p.addLabel(label{text: fmt.Sprintf("%d. %s, %.0f mm", shot.Order, shot.Name, camera.Lens), at: body.polygon(0, -0.7)[0], radius: p.em, colour: pen, required: true})
}

// drawLights marks those that have a place on the set.
func (p *page) drawLights(lights []scenes.Light) {
	for _, light := range lights {
		if light.Kind == scenes.Sun {
			continue
		}
		star := symbol{at: p.project(light.Position), size: p.em / 2}
		var rays []raster.Point
		for i := range 16 {
			star.yaw = 22.5 * float64(i)
			rays = append(rays, star.polygon(0, 1-0.45*float64(i%2))...)
		}
		p.fillAndStroke(rays, scenes.Hex(0xf6c945))
		p.addLabel(label{text: light.Name + " light", at: star.at, radius: star.size, colour: faintColour, required: false})
	}
}
