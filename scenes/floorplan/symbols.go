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
	var footprints []footprint
	for _, node := range m.Nodes {
		if ceiling := node.Root().Kind == scenes.Wall && node.Root().Front().Y() < -0.5; ceiling || node.Landmarks != nil {
			continue
		}
		footprints = append(footprints, p.footprintsOf(node)...)
	}
	slices.SortStableFunc(footprints, func(a, b footprint) int { return cmp.Compare(a.top, b.top) })
	for _, f := range footprints {
		p.fill(f.outline, f.fill)
		p.stroke(append(f.outline, f.outline[0]), p.em/14, f.edge)
	}
}

// labelProps labels the furniture.
func (p *page) labelProps(m scenegraph.Instant) {
	for _, node := range m.Nodes {
		if node.Landmarks == nil && node.IsFurniture() {
			p.addLabel(label{text: node.Name, at: p.project(node.FocusPoint()), colour: lineColour.Faded(0.75)})
		}
	}
}

// footprintsOf cuts a wall through at the height of a chest, so that its doors and windows show. What is overhead is left faint.
func (p *page) footprintsOf(node *scenegraph.Node) (footprints []footprint) {
	const cut, overhead, maxPoints = 1.2, 2.2, 2000
	parts := node.Parts()
	for _, part := range parts {
		var points []raster.Point
		for i := 0; i < len(part.Mesh.Vertices); i += 1 + len(part.Mesh.Vertices)/maxPoints {
			points = append(points, p.project(mgl64.TransformCoordinate(part.Mesh.Vertices[i], part.Transform)))
		}
		bounds, level := part.Bounds(), node.Origin().Y()+cut
		f := footprint{
			outline: convexHull(points),
			top:     bounds.Max.Y(),
			fill:    node.Colour.Faded(0.42).Over(backgroundColour),
			edge:    lineColour.Faded(0.45),
		}
		switch wall := node.Kind == scenes.Wall; {
		case wall && bounds.Min.Y() > level:
			continue
		case wall && bounds.Max.Y() > level:
			f.top, f.fill = math.MaxFloat64, lineColour.Faded(0.8).Over(backgroundColour)
		case wall:
			f.top, f.fill = math.MaxFloat32, draw.White
		case bounds.Min.Y() > overhead:
			f.fill, f.edge = node.Colour.Faded(0.2), lineColour.Faded(0.2)
		case bounds.Max.Y() < 0.05:
			f.fill, f.edge = node.Colour.Faded(0.24).Over(backgroundColour), lineColour.Faded(0.15)
		case node.Kind == scenes.Picture:
			f.edge = lineColour
		}
		if len(parts) > maxOutlines && len(footprints) > 0 && node.Kind == scenes.Model {
			footprints[0].outline = convexHull(append(footprints[0].outline, f.outline...))
			footprints[0].top = max(footprints[0].top, f.top)
		} else {
			footprints = append(footprints, f)
		}
	}
	return footprints
}

// maxOutlines is how many parts of a model are drawn apart. One with more is drawn as a whole.
const maxOutlines = 40

// drawFigure draws shoulders, a head, and a nose that points where it looks.
func (p *page) drawFigure(node *scenegraph.Node) {
	if node.Landmarks == nil {
		return
	}
	size := max(node.State.Size.X()/2*p.scale, 0.8*p.em)
	torso := symbol{p.project(node.Landmarks.Chest), scenes.Yaw(node.Front()), size}
	head := symbol{torso.at, scenes.Yaw(node.Landmarks.Ahead.Sub(node.Landmarks.Eyes)), size}
	p.fillAndStroke(torso.oval(1, 0.55), node.Colour)
	p.fillAndStroke(head.polygon(-0.24, 0.3, 0, 0.95, 0.24, 0.3), lineColour)
	p.fillAndStroke(head.oval(0.42, 0.42), node.Colour.Faded(0.4).Over(draw.White))
	p.addLabel(label{text: node.Name, at: torso.at, radius: size, colour: lineColour, required: true})
}

// drawPropPath draws a path as dashes, from a ring to an arrowhead.
func (p *page) drawPropPath(points []mesh.Vec, colour draw.Colour) {
	line := slices.Compact(p.projectAll(points))
	colour = colour.Faded(0.8).Over(lineColour)
	if len(line) > 1 {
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
	p.addLabel(label{text: "line of action", at: b.Add(beyond.Times(0.9)), radius: p.em / 4, colour: actionLineColour})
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
	p.stroke(wedge(first), p.em/12, shotColour(shot).Faded(0.7))
	if last != first {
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
	icon := symbol{p.project(camera.Position), camera.Yaw(), p.em}
	p.fillAndStroke(icon.polygon(-0.45, -1.5, 0.45, -1.5, 0.45, -0.4, 0.18, -0.4, 0.42, 0.1, -0.42, 0.1, -0.18, -0.4, -0.45, -0.4), pen)
	text := fmt.Sprintf("%d. %s, %.0f mm", shot.Order, shot.Name, camera.Lens)
	p.addLabel(label{text: text, at: icon.polygon(0, -0.7)[0], radius: p.em, colour: pen, required: true})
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
		p.addLabel(label{text: light.Name + " light", at: star.at, radius: star.size, colour: faintColour})
	}
}
