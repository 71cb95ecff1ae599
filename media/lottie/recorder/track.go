package recorder

import (
	"slices"
	"sort"

	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// identity is what Lottie cannot animate. Items of different frames can share a track only if they share this.
type identity struct {
	node  string
	part  int
	shape shapeKind
	image display.ImageID
	clip  topology
	matte matteKind
}

type matteKind struct{ present, luma, inverted bool }

// track is one item through all the frames in which it shows. It is a shape, an image or a group.
type track struct {
	identity
	name        string
	first, last int

	toParent, toScreen, opacity channel
	// The clip is kept in both its own coordinates and the screen's, since it is not yet known which its layer will have.
	ownClip, screenClip channel
	shapeChannels
	fades bool

	// pivot and bounds are in its own coordinates. scale and parentScale are the most pixels that a unit of those has taken.
	pivot              vector.Point
	bounds             vector.Rect
	scale, parentScale float64

	// children go from the bottom up, in an order that suits every frame. index is its own place in such a list.
	children []*track
	index    int
	alike    map[identity][]*track
	showing  []*track
	// mask has what it shows through as its children.
	mask *track
}

// context is what an item has from those round it.
type context struct {
	node     string
	toScreen vector.Affine
}

// recordChildren adds the items of this frame to a group's tracks, and returns their bounds.
func (r *Recorder) recordChildren(parent *track, items []*display.Item, outer context) (bounds vector.Rect) {
	var showing []*track
	below := -1
	for _, item := range items {
		if !item.Shows() {
			continue
		}
		inner := outer
		if item.Label != nil && item.Label.Node != "" {
			inner.node = item.Label.Node
		}
		item = r.lower(item, inner.node)
		t := r.trackAbove(parent, below, r.identify(item))
		bounds = union(bounds, item.Transform.Bounds(r.record(t, item, inner)))
		showing, below = append(showing, t), t.index
	}
	for _, t := range parent.showing {
		if t.last != r.frames {
			t.hide(r.frames)
		}
	}
	parent.showing = showing
	return bounds
}

func (r *Recorder) identify(item *display.Item) (is identity) {
	if item.Label != nil {
		is.node, is.part = item.Label.Node, item.Label.Part
	}
	if item.Shape != nil {
		is.shape = r.kindOf(item.Shape)
	}
	if item.Image != nil {
		is.image = item.Image.ID
	}
	if item.Clip != nil {
		is.clip = r.outlineOf(pathOf(*item.Clip)).topology
	}
	if item.Mask != nil {
		is.matte = matteKind{present: true, luma: item.Mask.Luma, inverted: item.Mask.Inverted}
	}
	return is
}

// trackAbove returns the lowest of a group's tracks of some identity that lies above an index, or else inserts one there.
func (r *Recorder) trackAbove(parent *track, below int, is identity) *track {
	alike := parent.alike[is]
	found := sort.Search(len(alike), func(i int) bool { return alike[i].index > below })
	if found < len(alike) {
		return alike[found]
	}
	t := &track{identity: is, first: r.frames}
	t.opacity.cutTo(-1, 0)
	if parent.alike == nil {
		parent.alike = map[identity][]*track{}
	}
	parent.alike[is] = append(alike, t)
	parent.children = slices.Insert(parent.children, below+1, t)
	for i := below + 1; i < len(parent.children); i++ {
		parent.children[i].index = i
	}
	r.tracks++
	return t
}

// record adds an item that has been lowered to its track, and returns its bounds.
func (r *Recorder) record(t *track, item *display.Item, in context) (bounds vector.Rect) {
	t.last, t.fades = r.frames, t.fades || item.Opacity < 1
	t.parentScale = max(t.parentScale, in.toScreen.AxisScales().MaxSide())
	in.toScreen = item.Transform.Then(in.toScreen)
	t.scale = max(t.scale, in.toScreen.AxisScales().MaxSide())
	r.sample(&t.toParent, numbersOf(item.Transform)...)
	r.sample(&t.toScreen, numbersOf(in.toScreen)...)
	r.sample(&t.opacity, min(item.Opacity, 1))
	switch {
	case item.Shape != nil:
		bounds = item.Shape.Bounds()
		r.recordShape(&t.shapeChannels, item.Shape)
	case item.Image != nil:
		bounds = raster.Unit
		r.notePicture(item.Image, in)
	default:
		bounds = r.recordChildren(t, item.Children, in)
	}
	if item.Clip != nil {
		path := pathOf(*item.Clip)
		bounds = union(bounds, path.Bounds())
		clip := r.outlineOf(path)
		r.sample(&t.ownClip, clip.numbers...)
		r.sample(&t.screenClip, clip.transformed(in.toScreen)...)
	}
	if item.Mask != nil {
		if t.mask == nil {
			t.mask = &track{}
		}
		r.recordChildren(t.mask, []*display.Item{item.Mask.Item}, in)
	}
	if t.first == r.frames {
		t.pivot = bounds.Centre()
		if t.node != "" {
			t.name, t.pivot = item.Label.Name, item.Label.Pivot
		}
	}
	t.bounds = union(t.bounds, bounds)
	return bounds
}

func (r *Recorder) sample(c *channel, value ...float64) { r.numbers += c.add(r.frames, value...) }

// hide makes a track and all in it transparent, until they are recorded again.
func (t *track) hide(frame int) {
	t.opacity.cutTo(frame, 0)
	for _, child := range t.showing {
		child.hide(frame)
	}
	t.showing = nil
}

func union(a, b vector.Rect) vector.Rect {
	if a == (vector.Rect{}) {
		return b
	}
	return raster.BoundingBox(a.Min, a.Max, b.Min, b.Max)
}
