// Package floorplan draws a set from above, as a director's floor plan. X runs to the right, and Z down the page.
package floorplan

import (
	"fmt"
	"image"
	"math"
	"slices"

	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
	"caskfilm/media/mesh"
	"caskfilm/media/raster"
	"caskfilm/scenes"
	"caskfilm/scenes/continuity"
	"caskfilm/scenes/scenegraph"
)

var (
	paper, ink, pencil = scenes.Hex(0xf7f5f0), scenes.Hex(0x24262b), scenes.Hex(0x6c7078)
	red                = scenes.Hex(0xd3222a)
	// pens tell the shots apart.
	pens = []draw.Colour{scenes.Hex(0x0f7b8a), scenes.Hex(0xc76a00), scenes.Hex(0x7a3fb0), scenes.Hex(0x2c7d32), scenes.Hex(0xb5317a), scenes.Hex(0x3451b8)}
)

// Plan is a drawing and what is on it.
type Plan struct {
	Image *image.RGBA
	// Area is the ground that is shown, with Z for Y.
	Area raster.Rect
	// Lines has the two ends of each line of action.
	Lines [][2]*scenegraph.Body
}

// Draw shows the props at a moment, the paths of those that move, and some shots.
func Draw(fonts *draw.Fonts, m scenegraph.Moment, shots []scenes.Shot, width int) Plan {
	area := areaOf(m, shots)
	p := newPage(fonts, area, width)
	p.footprints(m)
	p.grid()
	for _, shot := range shots {
		p.field(m, shot)
	}
	lines := linesOf(m, shots)
	for _, line := range lines {
		p.lineOfAction(line[0].Focus(), line[1].Focus())
	}
	for _, body := range m.Bodies {
		p.trail(trailOf(m, body), body.Colour)
	}
	for _, body := range m.Bodies {
		p.figure(body)
	}
	for _, shot := range shots {
		p.camera(m, shot)
	}
	p.lights(m.Lights)
	p.nameProps(m)
	p.writeLabels()
	return Plan{p.canvas, area, lines}
}

func ground(point mesh.Vec) raster.Point { return raster.Point{X: point.X(), Y: point.Z()} }

// areaOf takes in the cameras and the players, and as much of the set as is near them.
func areaOf(m scenegraph.Moment, shots []scenes.Shot) raster.Rect {
	const near, whole, margin, least = 4, 20, 0.7, 2
	var action, set []mesh.Vec
	for _, shot := range shots {
		action = append(action, trackOf(m, shot)...)
	}
	for _, body := range m.Bodies {
		named := func(shot scenes.Shot) bool { return shot.Subject == body.ID || shot.Other == body.ID }
		if set = append(set, body.Extent()...); body.Marks != nil || len(body.Keys) > 0 || slices.ContainsFunc(shots, named) {
			action = slices.Concat(action, body.Extent(), trailOf(m, body))
		}
	}
	around := func(points []mesh.Vec) raster.Rect {
		box := mesh.Around(points...)
		return raster.Rect{Min: ground(box.Min), Max: ground(box.Max)}
	}
	if len(action)+len(set) == 0 {
		set = []mesh.Vec{{}}
	}
	area := around(append(set, action...))
	limit := raster.Rect{Min: area.Centre(), Max: area.Centre()}.Outset(whole)
	if len(action) > 0 {
		limit = around(action).Outset(near)
	}
	area = raster.Rect{
		Min: raster.Point{X: max(area.Min.X, limit.Min.X), Y: max(area.Min.Y, limit.Min.Y)},
		Max: raster.Point{X: min(area.Max.X, limit.Max.X), Y: min(area.Max.Y, limit.Max.Y)},
	}
	area = area.Outset(max(margin, 0.05*area.Size().MaxSide(), least-area.Size().MaxSide()/2))
	// The page is neither a strip nor taller than it is wide.
	size := raster.Point{X: area.Size().MaxSide(), Y: max(area.Size().Y, 0.55*area.Size().X)}
	return raster.RectAt(area.Centre().Sub(size.Times(0.5)), size)
}

// pathSteps is how many points a path is drawn through.
const pathSteps = 64

// trackOf returns the path of a shot's camera.
func trackOf(m scenegraph.Moment, shot scenes.Shot) (points []mesh.Vec) {
	for _, time := range shot.Moments(pathSteps, m.Format.Rate) {
		points = append(points, shot.CameraAt(time).Position)
	}
	return slices.Compact(points)
}

// trailOf returns the path that a body's keys give it.
func trailOf(m scenegraph.Moment, body *scenegraph.Body) (points []mesh.Vec) {
	for step := mediatime.Ticks(0); len(body.Keys) > 0 && step <= pathSteps; step++ {
		points = append(points, m.Alone(body.ID, body.Keys[len(body.Keys)-1].Time*step/pathSteps).Origin())
	}
	return slices.Compact(points)
}

// linesOf returns each pair that a shot plays between, as they stand at the moment.
func linesOf(m scenegraph.Moment, shots []scenes.Shot) (lines [][2]*scenegraph.Body) {
	for _, shot := range shots {
		take := continuity.Take{Moment: m, Shot: shot, Camera: shot.CameraAt(m.Time)}
		subject := take.Subject()
		partner := take.Partner(subject)
		if partner != nil && !slices.Contains(lines, [2]*scenegraph.Body{subject, partner}) && !slices.Contains(lines, [2]*scenegraph.Body{partner, subject}) {
			lines = append(lines, [2]*scenegraph.Body{subject, partner})
		}
	}
	return lines
}

// grid rules the page in round numbers of metres, which are written along two edges.
func (p *page) grid() {
	step := 1.0
	for i := 0; step*p.scale < 5*p.unit; i++ {
		step *= []float64{2, 2.5, 2}[i%3]
	}
	pen, line := draw.Labeller{Fonts: p.fonts, Size: int(0.85 * p.unit), Colour: pencil}, int(1.5*p.unit)
	for x := math.Ceil(p.area.Min.X/step)*step + 0; x < p.area.Max.X; x += step {
		column := int(p.at(mesh.Vec{x, 0, 0}).X)
		draw.Fill(p.canvas, image.Rect(column, 0, column+1, p.canvas.Rect.Max.Y), ink.Faded(0.09))
		if column > 3*line {
			pen.Write(p.canvas, fmt.Sprintf("x %v", x), image.Rect(column+3, 0, column+4*line, line), draw.Left)
		}
	}
	for z := math.Ceil(p.area.Min.Y/step)*step + 0; z < p.area.Max.Y; z += step {
		row := int(p.at(mesh.Vec{0, 0, z}).Y)
		draw.Fill(p.canvas, image.Rect(0, row, p.canvas.Rect.Max.X, row+1), ink.Faded(0.09))
		pen.Write(p.canvas, fmt.Sprintf("z %v", z), image.Rect(3, row, 4*line, row+line), draw.Left)
	}
}
