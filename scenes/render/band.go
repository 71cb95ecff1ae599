package render

import (
	"image"

	"caskfilm/scenes"
)

// samplesPerPixel is for multisample anti-aliasing. Each sample of a pixel has its own row and its own column.
const samplesPerPixel = 4

var rotatedGrid = sampleOffsets{-1.0 / 8, 3.0 / 8, -3.0 / 8, 1.0 / 8}

// bandShader is one worker's state for turning bands into pixels.
type bandShader struct {
	*Renderer
	width int
	// pixelWidth is in metres, a metre from the eye.
	pixelWidth float64
	// The ray through x, y of the grid leaves the eye along topLeft + x·stepX + y·stepY, and is a metre deep.
	eye, topLeft, stepX, stepY vec

	depthBuffer []depthSample
	// y is the selected row of pixels, and rows its samples.
	y     int
	rows  [samplesPerPixel][]depthSample
	knots []knot
	// points are the band's shading points, and recent caches the latest for each group of columns.
	points []shadingPoint
	recent [][3]*shadingPoint
	// surface is the triangle that was last lit.
	surface surface
}

func (p *bandShader) prepare(r *Renderer, camera scenes.Camera, size image.Point) {
	right, up, forward := camera.Axes()
	pixel := camera.FrustumWidth() / float64(size.X)
	p.Renderer, p.width, p.pixelWidth, p.surface = r, size.X, pixel, surface{}
	p.eye = vecOf(camera.Position)
	p.stepX = vecOf(right).scale(pixel)
	p.stepY = vecOf(up).scale(-pixel / samplesPerPixel)
	p.topLeft = vecOf(forward).sub(p.stepX.scale(float64(size.X) / 2)).sub(p.stepY.scale(float64(size.Y) * samplesPerPixel / 2))
}

func (p *bandShader) fillDepthBuffer(band int) {
	p.depthBuffer = resize(p.depthBuffer, p.width*bandRows)
	p.points, p.recent = p.points[:0], resize(p.recent, p.width/cacheColumns+1)
	clear(p.depthBuffer)
	clear(p.recent)
	p.geometry.scanBand(band, &rotatedGrid, func(spans []span) {
		for i := range spans {
			s := &spans[i]
			start := s.row % bandRows * p.width
			depthTest(p.depthBuffer[start+s.from:start+s.to], s.first, s.step)
		}
	})
}

// depthTest keeps the nearer of each sample of a row and of a span, four at a time.
func depthTest(row []depthSample, next, step depthSample) {
	for ; len(row) >= 4; row, next = row[4:], next+4*step {
		row[0], row[1], row[2], row[3] = max(row[0], next), max(row[1], next+step), max(row[2], next+2*step), max(row[3], next+3*step)
	}
	for i := range row {
		row[i], next = max(row[i], next), next+step
	}
}

func (p *bandShader) selectRow(y int) {
	p.y = y
	for i := range p.rows {
		p.rows[i] = p.depthBuffer[(y*samplesPerPixel+i)%bandRows*p.width:][:p.width]
	}
}

// shadeRow writes a row of RGBA pixels.
func (p *bandShader) shadeRow(out []byte, y int) {
	p.selectRow(y)
	for x := 0; x < p.width; {
		if end := p.runEnd(x); end > x {
			p.shadeRun(out, x, end)
			x = end
		} else {
			packRounded(p.resolveEdgePixel(x)).put(out, x)
			x++
		}
	}
}

// runEnd returns the end of the pixels whose samples are all on the patch that the first one starts with.
func (p *bandShader) runEnd(x int) int {
	a := p.rows[0]
	b, c, d, patches := p.rows[1][:len(a)], p.rows[2][:len(a)], p.rows[3][:len(a)], p.geometry.patchOf
	known := a[x]
	patch := patches[known.triangle()]
	for ; x < len(a); x++ {
		if ((a[x]^known)|(b[x]^known)|(c[x]^known)|(d[x]^known))&indexMask == 0 {
			continue
		}
		upper := (patches[a[x].triangle()] ^ patch) | (patches[b[x].triangle()] ^ patch)
		lower := (patches[c[x].triangle()] ^ patch) | (patches[d[x].triangle()] ^ patch)
		if upper|lower != 0 {
			break
		}
		known = a[x]
	}
	return x
}

// resolveEdgePixel returns the colour of a pixel that several patches share. Each is lit once, and counts for its samples.
func (p *bandShader) resolveEdgePixel(x int) (sum vec) {
	var patches [samplesPerPixel]int32
	for i := range patches {
		patches[i] = p.geometry.patchOf[p.rows[i][x].triangle()]
	}
	const done, edgeTolerance = -1, 2.5 // a shading point that colours only part of a pixel can come from farther off
	for i := range patches {
		patch, count := patches[i], 0.0
		if patch == done {
			continue
		}
		for j := i; j < samplesPerPixel; j++ {
			if patches[j] == patch {
				patches[j], count = done, count+1
			}
		}
		if s := p.pointAt(x, i, edgeTolerance); s.textured {
			sum = sum.add(p.texturedColour(x, i, s.light, s.fog).scale(count / samplesPerPixel))
		} else {
			sum = sum.add(s.colour.scale(count / samplesPerPixel))
		}
	}
	return sum
}

// shadeRun lights a run at knots, and interpolates between them.
func (p *bandShader) shadeRun(out []byte, from, to int) {
	// Knots fall on the same columns in every row, so that what little error there is does not show as streaks.
	const maxKnotGap = 32
	last := p.knotAt(from)
	p.knots = append(p.knots[:0], last)
	for last.x < to-1 {
		next := p.knotAt(min((last.x/maxKnotGap+1)*maxKnotGap, to-1))
		p.subdivide(last, next, to-from)
		last = next
	}
	for i, a := range p.knots {
		b := p.knots[min(i+1, len(p.knots)-1)]
		count := max(b.x-a.x, 1)
		if !a.textured {
			fillGradient(out[4*a.x:4*(a.x+count)], a.colour, b.colour)
			continue
		}
		for n := range count {
			part := float64(n) / float64(count)
			packRounded(p.texturedColour(a.x+n, runSample, a.light.lerp(b.light, part), a.fog+(b.fog-a.fog)*part)).put(out, a.x+n)
		}
	}
}

// knot is a pixel of a run at which lighting is computed.
type knot struct {
	x int
	*shadingPoint
}

func (p *bandShader) knotAt(x int) knot { return knot{x, p.pointAt(x, runSample, 1)} }

// runSample is the sample by which a pixel of a run is lit.
const runSample = 1

// subdivide adds the knots after one, up to and with another, in a run of a length.
func (p *bandShader) subdivide(a, b knot, length int) {
	// On a curve, light can rise and fall again between two knots that agree.
	const maxColourChange, maxCurvedGap = 5.0 / 255, 8
	gap := b.x - a.x
	change := b.colour.sub(a.colour)
	apart := b.position.sub(a.position)
	covered := a.interpolateRadius + b.interpolateRadius
	if gap > 2 && (apart.dot(apart) > covered*covered || change.dot(change) > 3*maxColourChange*maxColourChange ||
		a.curved && gap > min(length/3, maxCurvedGap)) {
		middle := p.knotAt((a.x + b.x) / 2)
		p.subdivide(a, middle, length)
		p.subdivide(middle, b, length)
		return
	}
	p.knots = append(p.knots, b)
}
