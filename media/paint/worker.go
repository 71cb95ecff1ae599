package paint

import (
	"image"
	"slices"
	"sync"

	"caskfilm/media/display"
	"caskfilm/media/paint/scan"
	"caskfilm/media/raster"
	"caskfilm/media/raster/kernel"
	"caskfilm/media/vector"
)

// worker is the memory in which one goroutine draws tiles.
type worker struct {
	// source, spare, cover and levels hold nothing from one step to the next.
	source tile
	spare  [3]plane
	cover  plane
	levels [tileArea]byte
	deltas scan.Deltas
	free   []*tile

	// at is the tile that is being drawn, and pixels is where it lies. It has no grain plane unless channels says so.
	at       image.Point
	pixels   image.Rectangle
	channels int
	rowSteps [][]step
	steps    []step
	variants []variant
	result   *tile

	polygons  vector.Polygons
	stroker   vector.Stroker
	resolver  scan.Resolver
	coverage  scan.Coverage
	shadowing shadowMemory
	sampling  raster.SamplerScratch
	blenders  map[display.BlendMode]blender
}

var spareWorkers = sync.Pool{New: func() any { return &worker{result: new(tile), blenders: map[display.BlendMode]blender{}} }}

func (w *worker) take() *tile {
	if len(w.free) == 0 {
		return new(tile)
	}
	t := w.free[len(w.free)-1]
	w.free = w.free[:len(w.free)-1]
	return t
}

func (w *worker) giveBack(t *tile) { w.free = append(w.free, t) }

// drawSamples returns the average of the gathered variants. Where they agree, it is exactly what they have.
func (w *worker) drawSamples() (*tile, error) {
	w.channels = grain
	if slices.ContainsFunc(w.steps, func(s step) bool { return s.smooth }) {
		w.channels++
	}
	first := w.variants[0]
	if err := w.drawAlone(w.result, w.steps[first.start:first.end]); err != nil {
		return nil, err
	}
	next, count := w.take(), first.count
	defer w.giveBack(next)
	for _, v := range w.variants[1:] {
		if err := w.drawAlone(next, w.steps[v.start:v.end]); err != nil {
			return nil, err
		}
		count += v.count
		kernel.Fill(w.cover[:], sample(float64(v.count)/float64(count)))
		for c := range w.channels {
			kernel.Lerp(w.result[c][:], w.result[c][:], next[c][:], w.cover[:])
		}
	}
	return w.result, nil
}

// drawAlone draws some steps on nothing.
func (w *worker) drawAlone(t *tile, steps []step) error {
	if len(steps) == 0 || !w.fillsTile(steps[0]) {
		clear(t[:w.channels])
	}
	return w.draw(t, steps)
}

func (w *worker) fillsTile(s step) bool {
	return s.hides && s.extent == scan.All && s.opacity == one && s.bounds.Min.Y <= w.pixels.Min.Y && s.bounds.Max.Y >= w.pixels.Max.Y
}

func (w *worker) draw(t *tile, steps []step) error {
	for len(steps) > 0 {
		s, inner, rest := split(steps)
		var err error
		switch s.kind {
		case fill:
			err = w.fill(t, s)
		case fade:
			err = w.fade(t, s, inner)
		case layer:
			err = w.layer(t, s, inner)
		}
		if err != nil {
			return err
		}
		steps = rest
	}
	return nil
}

func (w *worker) fill(t *tile, s step) error {
	b, bounds := brush{op: s.op}, s.bounds
	if s.extent == scan.Part {
		covered, err := w.drawCover(s)
		if err != nil {
			return err
		}
		if !s.inverted {
			bounds = bounds.Intersect(covered)
		}
	}
	if !bounds.Overlaps(w.pixels) {
		return nil
	}
	from, to := scan.Rows(bounds, w.at)
	b.span, b.corner = span{from: from * tileWidth, to: to * tileWidth}, w.pixels.Min.Add(image.Pt(0, from))
	if s.extent == scan.Part {
		b.cover = b.of(&w.cover)
	}
	return s.shader.shade(w, t, b)
}

// drawCover puts in the worker's cover that of a region which has part of the tile, and returns the region's bounds.
// It leaves the rows outside those alone only for a plain fill.
func (w *worker) drawCover(s step) (image.Rectangle, error) {
	if s.region.coverage == nil {
		coverage, err := s.region.coveredInTile(w)
		if err != nil || coverage.Bounds.Empty() {
			return image.Rectangle{}, err
		}
		coverage.Draw((*[tileArea]int16)(&w.cover), image.Point{}, &w.deltas)
		return coverage.Bounds.Add(w.pixels.Min), nil
	}
	coverage := s.region.coverage.value
	coverage.Draw((*[tileArea]int16)(&w.cover), w.at, &w.deltas)
	if s.inverted || s.kind != fill {
		from, to := scan.Rows(coverage.Bounds, w.at)
		clear(w.cover[:from*tileWidth])
		clear(w.cover[to*tileWidth:])
	}
	if s.inverted {
		inverse.Apply(w.cover[:], w.cover[:])
	}
	return coverage.Bounds, nil
}
