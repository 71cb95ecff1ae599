// Package polygon fills outlines that are made of straight lines.
package polygon

import (
	"image"
	"math"
	"slices"

	"golang.org/x/image/vector"

	"caskfilm/media/raster"
)

// Point is in pixels.
type Point = raster.Point

// Path is closed outlines made of straight lines. One that runs against another around it makes a hole.
type Path [][]Point

// Without cuts a hole that lies inside the path.
func (p Path) Without(hole Path) Path {
	p = slices.Clone(p)
	for _, outline := range hole {
		outline = slices.Clone(outline)
		slices.Reverse(outline)
		p = append(p, outline)
	}
	return p
}

// Bounds holds every point.
func (p Path) Bounds() raster.Rect { return raster.BoundingBox(slices.Concat(p...)...) }

// Transformed moves every point.
func (p Path) Transformed(by raster.Affine) Path {
	moved := make(Path, len(p))
	for i, outline := range p {
		for _, point := range outline {
			moved[i] = append(moved[i], by.Apply(point))
		}
	}
	return moved
}

// CurveTo goes on from an outline's last point along a Bézier curve, in lines too short to be seen as such.
func CurveTo(outline []Point, controls ...Point) []Point {
	controls = append([]Point{outline[len(outline)-1]}, controls...)
	steps := 1
	if len(controls) > 2 {
		steps += int(1.5 * math.Sqrt(raster.BoundingBox(controls...).Size().MaxSide()))
	}
	for i := 1; i <= steps; i++ {
		points, t := slices.Clone(controls), float64(i)/float64(steps)
		for n := len(points) - 1; n > 0; n-- {
			for k := range n {
				points[k] = points[k].Times(1 - t).Add(points[k+1].Times(t))
			}
		}
		outline = append(outline, points[0])
	}
	return outline
}

// Rasterise returns how much of each pixel the path covers, once it is grown outwards by some pixels.
func (p Path) Rasterise(size image.Point, grown float64) *image.Alpha {
	shape := vector.NewRasterizer(size.X, size.Y)
	for _, outline := range p {
		shape.MoveTo(float32(outline[0].X), float32(outline[0].Y))
		for _, point := range outline[1:] {
			shape.LineTo(float32(point.X), float32(point.Y))
		}
		shape.ClosePath()
	}
	mask := image.NewAlpha(image.Rectangle{Max: size})
	shape.Draw(mask, shape.Bounds(), image.Opaque, image.Point{})
	for _, outline := range p {
		for i := 0; grown > 0 && i < len(outline); i++ {
			stroke(mask, outline[i], outline[(i+1)%len(outline)], grown)
		}
	}
	return mask
}

// stroke covers all within a distance of a line.
func stroke(mask *image.Alpha, from, to Point, distance float64) {
	outer, inner := distance+0.5, max(distance-0.5, 0)
	area, line := raster.BoundingBox(from, to).Outset(outer).RoundOut().Intersect(mask.Rect), to.Sub(from)
	along := line.Times(1 / max(line.X*line.X+line.Y*line.Y, 1e-9))
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := mask.Pix[y*mask.Stride:][area.Min.X:area.Max.X]
		for i, level := range row {
			if level == 255 {
				continue
			}
			p := Point{X: float64(area.Min.X+i) + 0.5, Y: float64(y) + 0.5}.Sub(from)
			if part := p.X*along.X + p.Y*along.Y; part >= 1 {
				p = p.Sub(line)
			} else if part > 0 {
				p = p.Sub(line.Times(part))
			}
			// Most pixels are wholly in or out, and need no root.
			if square := p.X*p.X + p.Y*p.Y; square < inner*inner {
				row[i] = 255
			} else if square < outer*outer {
				row[i] = max(level, raster.Level(outer-math.Sqrt(square)))
			}
		}
	}
}
