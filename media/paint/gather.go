package paint

import (
	"slices"

	"caskfilm/media/paint/scan"
)

// variant is one of the ways in which motion blur's samples draw a tile.
type variant struct {
	// Its steps are those of the worker's from start up to end.
	start, end int
	hash       uint64
	count      int
}

// gatherSamples finds the different things that some samples draw in the worker's tile, and returns a hash of them all.
func (w *worker) gatherSamples(samples [][]step) (uint64, error) {
	w.steps, w.variants = w.steps[:0], w.variants[:0]
	for _, steps := range samples {
		start := len(w.steps)
		if err := w.gather(steps, start); err != nil {
			return 0, err
		}
		hash := hashSteps(w.steps[start:])
		if same := slices.IndexFunc(w.variants, func(v variant) bool { return v.hash == hash }); same >= 0 {
			w.variants[same].count++
			w.steps = w.steps[:start]
		} else {
			w.variants = append(w.variants, variant{start: start, end: len(w.steps), hash: hash, count: 1})
		}
	}
	hash := uint64(len(w.variants))
	for _, v := range w.variants {
		hash = mixHash(mixHash(hash, v.hash), uint64(v.count))
	}
	return hash, nil
}

// gather appends the steps that show in the worker's tile. One that hides the whole tile drops those before it, back to floor.
func (w *worker) gather(steps []step, floor int) error {
	for i := 0; i < len(steps); i += 1 + int(steps[i].inner) {
		s := steps[i]
		if s.bounds.Max.X <= w.pixels.Min.X || s.bounds.Min.X >= w.pixels.Max.X {
			continue
		}
		var err error
		s.extent, err = w.extentOf(s.op)
		if err != nil {
			return err
		}
		switch {
		case s.extent == scan.None:
		case s.kind != fill:
			if err := w.gatherGroup(s, steps[i+1:][:s.inner], floor); err != nil {
				return err
			}
		case s.hides && s.extent == scan.All && s.opacity == one:
			w.steps = append(w.steps[:floor], s)
		default:
			w.steps = append(w.steps, s)
		}
	}
	return nil
}

func (w *worker) gatherGroup(group step, inner []step, floor int) error {
	masked := len(inner) > 0 && inner[0].isMatte()
	if group.kind == fade && group.extent == scan.All && group.opacity == one && !masked {
		return w.gather(inner, floor)
	}
	start := len(w.steps)
	w.steps = append(w.steps, group)
	if masked {
		matte, mask, rest := split(inner)
		w.steps, inner = append(w.steps, matte), rest
		if err := w.gather(mask, len(w.steps)); err != nil {
			return err
		}
		w.steps[start+1].inner = int32(len(w.steps) - start - 2)
		if w.steps[start+1].inner == 0 && !matte.inverted {
			inner = nil
		}
	}
	content := len(w.steps)
	if err := w.gather(inner, content); err != nil {
		return err
	}
	w.steps[start].inner = int32(len(w.steps) - start - 1)
	if len(w.steps) == content {
		w.steps = w.steps[:start]
	}
	return nil
}

func (w *worker) extentOf(o *op) (scan.Extent, error) {
	if o.region.whole() {
		return scan.All, nil
	}
	if o.region.coverage == nil {
		return scan.Part, nil
	}
	coverage, err := o.region.covered(w)
	if err != nil {
		return scan.None, err
	}
	extent := coverage.Extent(w.at)
	switch {
	case !o.inverted || extent == scan.Part:
		return extent, nil
	case extent == scan.All:
		return scan.None, nil
	}
	return scan.All, nil
}
