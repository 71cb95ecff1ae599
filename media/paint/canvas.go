package paint

import (
	"image"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"caskfilm/internal/fault"
	"caskfilm/media/paint/scan"
)

// target takes finished tiles, from many goroutines.
type target interface {
	// put writes some pixels from the top left of a tile, which it may spoil.
	put(w *worker, pixels image.Rectangle, t *tile)
}

// canvas is a target, and a hash of what each of its tiles has in it.
type canvas struct {
	size, tiles image.Point
	target      target
	hashes      []uint64
}

func newCanvas(size image.Point, target target) *canvas {
	tiles := scan.TilesOf(image.Rectangle{Max: size}).Max
	return &canvas{size: size, tiles: tiles, target: target, hashes: make([]uint64, tiles.X*tiles.Y)}
}

// draw makes the target the average of some lists of steps. Each core takes a row of tiles at a time.
func (c *canvas) draw(j *job, samples [][]step) error {
	var taken atomic.Int64
	work := func() error {
		w := spareWorkers.Get().(*worker)
		for row := int(taken.Add(1)) - 1; row < c.tiles.Y; row = int(taken.Add(1)) - 1 {
			if err := j.ctx.Err(); err != nil {
				return err
			}
			if err := c.drawRow(w, row, samples); err != nil {
				return err
			}
		}
		// A worker that failed is dropped, since it may have been left halfway.
		spareWorkers.Put(w)
		return nil
	}
	const tilesWorthACore = 16
	cores := min(j.cores, c.tiles.Y, len(c.hashes)/tilesWorthACore)
	if cores <= 1 {
		return fault.Catch(work)
	}
	var group errgroup.Group
	for range cores {
		group.Go(func() error { return fault.Catch(work) })
	}
	return group.Wait()
}

func (c *canvas) drawRow(w *worker, row int, samples [][]step) error {
	for len(w.rowSteps) < len(samples) {
		w.rowSteps = append(w.rowSteps, nil)
	}
	for i, steps := range samples {
		w.rowSteps[i] = appendTouching(w.rowSteps[i][:0], steps, image.Rect(0, row*tileHeight, c.size.X, (row+1)*tileHeight))
	}
	for column := range c.tiles.X {
		w.at = image.Pt(column, row)
		w.pixels = image.Rect(0, 0, tileWidth, tileHeight).Add(image.Pt(column*tileWidth, row*tileHeight))
		hash, err := w.gatherSamples(w.rowSteps[:len(samples)])
		if err != nil {
			return err
		}
		held := &c.hashes[row*c.tiles.X+column]
		if *held == hash {
			continue
		}
		t, err := w.drawSamples()
		if err != nil {
			return err
		}
		c.target.put(w, w.pixels.Intersect(image.Rectangle{Max: c.size}), t)
		*held = hash
	}
	return nil
}
