package recorder

import (
	"fmt"
	"slices"

	"caskfilm/media/display"
	"caskfilm/media/lottie"
)

// composition is a list of layers, from the front to the back. Players cut a precomposition off at its edges, so every one is
// the size of the screen and stays put, and a null layer inside it moves its content.
type composition struct {
	file     *lottie.Animation
	pictures map[display.ImageID]*picture
	layers   []lottie.Layer
}

// add appends a layer, and returns its index.
func (c *composition) add(layer lottie.Layer) *int {
	layer.Index, layer.Stretch = new(len(c.layers)+1), 1
	c.layers = append(c.layers, layer)
	return layer.Index
}

func (c *composition) addAll(tracks []*track, parent *int) {
	for _, t := range slices.Backward(tracks) {
		c.addTrack(t, parent)
	}
}

// addTrack adds a track's layers. Those that have a parent are in the coordinates of the track's parent.
func (c *composition) addTrack(t *track, parent *int) {
	layer := lottie.Layer{Name: lottie.Label(t.name), In: float64(t.first), Out: float64(t.last + 1), Parent: parent}
	switch {
	case t.image != "":
		layer.Type, layer.Asset = lottie.ImageLayer, c.pictures[t.image].asset
		layer.Transform = c.pictures[t.image].transform(t)
	case t.isAllShapes():
		layer.Type, layer.Shapes = lottie.ShapeLayer, t.shapes()
		layer.Transform = t.transform(t.toParent, t.parentScale)
		layer.Masks = masksOf(t.ownClip, t.clip, t.tolerance())
	case t.fades || t.clip != "" || t.matte.present:
		c.precompose(&layer, func(inner *composition) { inner.addAll(t.children, inner.addScreenNull(t)) })
		layer.Masks = masksOf(t.screenClip, t.clip, pixelTolerance)
	default:
		if t.name != "" || !isIdentity(t.toParent) {
			parent = c.addNull(layer.Name, t.transform(t.toParent, t.parentScale), parent)
		}
		c.addAll(t.children, parent)
		return
	}
	layer.HasMasks = layer.Masks != nil
	layer.Transform.Opacity = percentage(t.opacity.within(t.first, t.last), levelTolerance)
	if t.matte.present {
		matte := lottie.Layer{Name: "Matte", In: layer.In, Out: layer.Out, IsMatte: true}
		c.precompose(&matte, func(inner *composition) { inner.addAll(t.mask.children, inner.addScreenNull(t)) })
		layer.Matte, layer.MatteParent = t.matte.mode(), c.add(matte)
	}
	c.add(layer)
}

// addNull adds a layer that only moves others. It lasts the whole film, since some players let go of a parent that has ended.
func (c *composition) addNull(name lottie.Label, transform lottie.Transform, parent *int) *int {
	return c.add(lottie.Layer{Type: lottie.NullLayer, Name: name, Out: c.file.Out, Transform: transform, Parent: parent})
}

// addScreenNull returns a parent, if one is needed, that maps a track's coordinates to the screen.
func (c *composition) addScreenNull(t *track) *int {
	if isIdentity(t.toScreen) {
		return nil
	}
	return c.addNull("Transform", t.transform(t.toScreen, 1), nil)
}

// precompose makes a layer show a new composition.
func (c *composition) precompose(layer *lottie.Layer, fill func(*composition)) {
	inner := &composition{file: c.file, pictures: c.pictures, layers: []lottie.Layer{}}
	fill(inner)
	layer.Type, layer.Asset = lottie.PrecompLayer, lottie.Label(fmt.Sprint("comp_", len(c.file.Assets)))
	layer.Parent, layer.Transform = nil, stillTransform()
	layer.Width, layer.Height = c.file.Width, c.file.Height
	c.file.Assets = append(c.file.Assets, lottie.Asset{ID: layer.Asset, Layers: inner.layers})
}

// isAllShapes reports whether one shape layer can hold a track. A node inside it would lose its own layer, and its name with that.
func (t *track) isAllShapes() bool {
	return !slices.ContainsFunc(t.children, func(child *track) bool {
		return child.node != "" || child.image != "" || child.clip != "" || child.matte.present || !child.isAllShapes()
	})
}

func masksOf(clip channel, of topology, tolerance float64) (masks []lottie.Mask) {
	for _, path := range subpaths(clip, of, tolerance) {
		masks = append(masks, lottie.Mask{Mode: lottie.AddMask, Path: path, Opacity: lottie.Static(100), Expansion: lottie.Static(0)})
	}
	return masks
}

func (m matteKind) mode() lottie.MatteMode {
	switch {
	case m.luma && m.inverted:
		return lottie.InvertedLumaMatte
	case m.luma:
		return lottie.LumaMatte
	case m.inverted:
		return lottie.InvertedAlphaMatte
	}
	return lottie.AlphaMatte
}
