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
	backgroundColour, lineColour, faintColour = scenes.Hex(0xf7f5f0), scenes.Hex(0x24262b), scenes.Hex(0x6c7078)
	actionLineColour                          = scenes.Hex(0xd3222a)
	// shotColours tell the shots apart.
	shotColours = []draw.Colour{
		scenes.Hex(0x0f7b8a),
		scenes.Hex(0xc76a00),
		scenes.Hex(0x7a3fb0),
		scenes.Hex(0x2c7d32),
		scenes.Hex(0xb5317a),
		scenes.Hex(0x3451b8),
	}
)

// Plan is a drawing and what is on it.
type Plan struct {
	Image *image.RGBA
	// Area is the ground that is shown, with Z for Y.
	Area raster.Rect
	// Lines has the two ends of each line of action.
	Lines [][2]*scenegraph.Node
}

// Draw shows the props at an instant, the paths of those that move, and some shots.
func Draw(fonts *draw.Fonts, m scenegraph.Instant, shots []scenes.Shot, width int) Plan {
	area := areaOf(m, shots)
	p := newPage(fonts, area, width)
	p.drawFootprints(m)
	p.drawGrid()
	for _, shot := range shots {
		p.drawFieldOfView(m, shot)
	}
	lines := linesOfAction(m, shots)
	for _, line := range lines {
		p.drawLineOfAction(line[0].FocusPoint(), line[1].FocusPoint())
	}
	for _, node := range m.Nodes {
		p.drawPropPath(propPath(m, node), node.Colour)
	}
	for _, node := range m.Nodes {
		p.drawFigure(node)
	}
	for _, shot := range shots {
		p.drawCamera(m, shot)
	}
	p.drawLights(m.Lights)
	p.labelProps(m)
	p.drawLabels()
	return Plan{Image: p.canvas, Area: area, Lines: lines}
}

func groundPoint(point mesh.Vec) raster.Point { return raster.Point{X: point.X(), Y: point.Z()} }

// areaOf takes in the cameras and the props that act, and as much of the set as is near them.
func areaOf(m scenegraph.Instant, shots []scenes.Shot) raster.Rect {
	const near, whole, margin, minHalfSide = 4, 20, 0.7, 2
	var action, set []mesh.Vec
	for _, shot := range shots {
		action = append(action, cameraPath(m, shot)...)
	}
	for _, node := range m.Nodes {
		named := func(shot scenes.Shot) bool { return shot.Subject == node.ID || shot.Other == node.ID }
		set = append(set, node.BoundingPoints()...)
		if node.Landmarks != nil || len(node.Keys) > 0 || slices.ContainsFunc(shots, named) {
			action = slices.Concat(action, node.BoundingPoints(), propPath(m, node))
		}
	}
	around := func(points []mesh.Vec) raster.Rect {
		box := mesh.BoundsOf(points...)
		return raster.Rect{Min: groundPoint(box.Min), Max: groundPoint(box.Max)}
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
	area = area.Outset(max(margin, 0.05*area.Size().MaxSide(), minHalfSide-area.Size().MaxSide()/2))
	// The page is neither a strip nor taller than it is wide.
	size := raster.Point{X: area.Size().MaxSide(), Y: max(area.Size().Y, 0.55*area.Size().X)}
	return raster.RectAt(area.Centre().Sub(size.Times(0.5)), size)
}

// pathSteps is how many points a path is drawn through.
const pathSteps = 64

// cameraPath returns the path of a shot's camera.
func cameraPath(m scenegraph.Instant, shot scenes.Shot) (points []mesh.Vec) {
	for _, time := range shot.SampleTimes(pathSteps, m.Format.Rate) {
		points = append(points, shot.CameraAt(time).Position)
	}
	return slices.Compact(points)
}

// propPath returns the path that a node's keys give it.
func propPath(m scenegraph.Instant, node *scenegraph.Node) (points []mesh.Vec) {
	for step := mediatime.Ticks(0); len(node.Keys) > 0 && step <= pathSteps; step++ {
		points = append(points, m.NodeAt(node.ID, node.Keys[len(node.Keys)-1].Time*step/pathSteps).Origin())
	}
	return slices.Compact(points)
}

// linesOfAction returns each pair that a shot plays between, as they stand at the moment.
func linesOfAction(m scenegraph.Instant, shots []scenes.Shot) (lines [][2]*scenegraph.Node) {
	for _, shot := range shots {
		frame := continuity.Frame{Instant: m, Shot: shot, Camera: shot.CameraAt(m.Time)}
		subject := frame.Subject()
		partner := frame.Partner(subject)
		line, reversed := [2]*scenegraph.Node{subject, partner}, [2]*scenegraph.Node{partner, subject}
		if partner != nil && !slices.Contains(lines, line) && !slices.Contains(lines, reversed) {
			lines = append(lines, line)
		}
	}
	return lines
}

// drawGrid rules the page in round numbers of metres, which are written along two edges.
func (p *page) drawGrid() {
	step := 1.0
	for i := 0; step*p.scale < 5*p.em; i++ {
		step *= []float64{2, 2.5, 2}[i%3]
	}
	pen := draw.Labeller{Fonts: p.fonts, Size: int(0.85 * p.em), Colour: faintColour}
	line := int(1.5 * p.em)
	for x := math.Ceil(p.area.Min.X/step)*step + 0; x < p.area.Max.X; x += step {
		column := int(p.project(mesh.Vec{x, 0, 0}).X)
		draw.Fill(p.canvas, image.Rect(column, 0, column+1, p.canvas.Rect.Max.Y), lineColour.Faded(0.09))
		if column > 3*line {
			pen.Write(p.canvas, fmt.Sprintf("x %v", x), image.Rect(column+3, 0, column+4*line, line), draw.Left)
		}
	}
	for z := math.Ceil(p.area.Min.Y/step)*step + 0; z < p.area.Max.Y; z += step {
		row := int(p.project(mesh.Vec{0, 0, z}).Y)
		draw.Fill(p.canvas, image.Rect(0, row, p.canvas.Rect.Max.X, row+1), lineColour.Faded(0.09))
		pen.Write(p.canvas, fmt.Sprintf("z %v", z), image.Rect(3, row, 4*line, row+line), draw.Left)
	}
}
