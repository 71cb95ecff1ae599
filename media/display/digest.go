package display

import (
	"slices"
	"sync"

	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

var hashers = sync.Pool{New: func() any { return new(Hasher) }}

// Digest names what can be seen in the frame. Items that are transparent, or wholly outside it, do not count.
func (f Frame) Digest() Digest {
	h := hashers.Get().(*Hasher)
	defer hashers.Put(h)
	size := raster.PointOf(f.Size)
	var samples []Digest
	for _, sample := range f.Samples {
		h.item(sample, vector.Identity, vector.Rect{Max: size})
		samples = append(samples, h.Sum())
	}
	// Where nothing moves, motion blur changes nothing.
	if !slices.ContainsFunc(samples, func(d Digest) bool { return d != samples[0] }) {
		samples = samples[:min(len(samples), 1)]
	}
	h.Numbers(size.X, size.Y)
	for _, sample := range samples {
		h.Digest(sample)
	}
	return h.Sum()
}

// item adds what shows of an item in a view, and reports whether anything does.
func (h *Hasher) item(it *Item, parent vector.Affine, view vector.Rect) bool {
	if !it.Shows() {
		return false
	}
	start, m := len(h.data), it.Transform.Then(parent)
	h.Flag(true)
	h.Affine(m)
	h.Numbers(it.Opacity, it.Blur)
	h.Text(string(it.Blend))
	h.Flag(it.Isolated)
	if h.Flag(it.Mask != nil) {
		h.Flag(it.Mask.Luma)
		h.Flag(it.Mask.Inverted)
		h.item(it.Mask.Item, m, view)
		h.Flag(false)
	}
	shows := h.Flag(it.Backdrop != nil && Overlaps(it.Backdrop.Bounds(), m, view))
	if shows {
		h.Outline(&it.Backdrop.Outline, nil)
		h.Numbers(it.Backdrop.Blur)
	}
	view = grown(view, BlurReach*it.Blur, m)
	reach, boxShows := h.shadows(it.Shadows, m, view)
	if h.content(it, m, grown(view, reach, m)) || shows || boxShows {
		return true
	}
	h.data = h.data[:start]
	return false
}

// shadows returns how far the content's shadows reach, and whether a box's shadow shows.
func (h *Hasher) shadows(shadows []Shadow, m vector.Affine, view vector.Rect) (reach float64, boxShows bool) {
	for _, s := range shadows {
		if s.Colour.A <= 0 || s.Box != nil && !Overlaps(s.Bounds(vector.Rect{}), m, view) {
			continue
		}
		h.Flag(true)
		h.Colour(s.Colour)
		h.Numbers(s.Offset.X, s.Offset.Y, s.Blur, s.Spread)
		if h.Flag(s.Box != nil) {
			h.Box(s.Box)
			boxShows = true
		} else {
			reach = max(reach, s.Offset.Length()+BlurReach*s.Blur)
		}
	}
	h.Flag(false)
	return reach, boxShows
}

func (h *Hasher) content(it *Item, m vector.Affine, view vector.Rect) (shows bool) {
	if h.Flag(it.Clip != nil) {
		h.Outline(it.Clip, nil)
		view = view.Intersect(m.Bounds(it.Clip.Bounds()).Outset(1))
	}
	if h.Flag(it.Shape.Shows() && Overlaps(it.Shape.Bounds(), m, view)) {
		h.Outline(&it.Shape.Outline, it.Shape.Stroke)
		h.Paint(it.Shape.Paint)
		shows = true
	}
	if h.Flag(it.Image != nil && Overlaps(it.Image.Rect, m, view)) {
		h.Image(it.Image)
		shows = true
	}
	for _, child := range it.Children {
		shows = h.item(child, m, view) || shows
	}
	h.Flag(false)
	return shows
}

// grown returns a view with all that lies within a length of it. A map takes that length to the view's units.
func grown(view vector.Rect, length float64, m vector.Affine) vector.Rect {
	if length <= 0 {
		return view
	}
	return outset(view, m.Bounds(vector.Rect{}.Outset(length)).Size().MaxSide()/2)
}
