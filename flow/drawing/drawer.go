// Package drawing turns a scene at a time into a display tree. What cannot be seen is left out of it.
package drawing

import (
	"image"
	"sync"

	"caskfilm/flow/evaluate"
	"caskfilm/internal/id"
	"caskfilm/media/display"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/media/typeset"
	"caskfilm/media/vector"
)

// Images names the pixels that a frame shows. It is asked only about what can be seen, perhaps from many goroutines.
type Images interface {
	// Image returns an asset's picture at a time in it. The id is empty if its file is missing.
	Image(asset id.Asset, at mediatime.Ticks) (name display.ImageID, frame int)
	// Glyph returns the picture of an emoji.
	Glyph(picture typeset.PictureID) display.ImageID
	// Animation returns what draws a Lottie asset, at the size that the library has for it, or nil if its file is missing.
	Animation(asset id.Asset) *Drawer
}

// Options say what part of the screen is drawn, and how large.
type Options struct {
	// Size is the composition's if it is zero.
	Size image.Point
	// Region is stretched over that size. It is the whole screen if it is empty.
	Region vector.Rect
	// Without Images, every file is missing.
	Images Images
	// Chequerboard puts one behind the picture, to show a person what is transparent.
	Chequerboard bool
	// Swatches, unless it is nil, has the only texts that are drawn. Each is then solid bars of its fill, so that a small picture
	// shows the colour that its letters take. There is no motion blur.
	Swatches map[id.Node]bool
	// Labelled frames are for following items from one to the next. Letters that move or count are drawn apart.
	// There is no motion blur, and a pointer's own shadow needs no blur.
	Labelled bool
}

// Drawer draws the frames of one scene. It is safe for many goroutines.
type Drawer struct {
	scene    *evaluate.Scene
	options  Options
	toOutput vector.Affine
	palette  palette
	// board is nil unless a chequerboard was asked for.
	board *display.Item
	// titles has the last *title of each node.
	titles sync.Map
}

// New returns a scene's drawer.
func New(scene *evaluate.Scene, options Options) *Drawer {
	if options.Size == (image.Point{}) {
		options.Size = scene.Composition.Format.Size()
	}
	if options.Region.Empty() {
		options.Region = scene.Frame()
	}
	toOutput := raster.RectToRect(options.Region, vector.Rect{Max: raster.PointOf(options.Size)})
	d := &Drawer{scene: scene, options: options, toOutput: toOutput, palette: paletteOf(scene.Composition.Theme)}
	if options.Chequerboard {
		d.board = chequerboard(scene.Frame())
		d.board.Transform = toOutput
	}
	return d
}

// Frame returns the picture at a time.
func (d *Drawer) Frame(t mediatime.Ticks) display.Frame {
	samples := d.samples(t)
	if d.board != nil {
		for i, picture := range samples {
			picture.Isolated = true // or its blend modes would act on the squares
			samples[i] = group(d.board, picture)
		}
	}
	return display.Frame{Size: d.options.Size, Samples: samples}
}

func (d *Drawer) samples(t mediatime.Ticks) []*display.Item {
	if d.scene.Composition.ShutterAngle > 0 && d.options.Swatches == nil && !d.options.Labelled {
		return d.blurred(t)
	}
	s := &sample{Drawer: d, frame: t, time: t}
	return []*display.Item{s.draw()}
}

// sample is the drawing of one instant.
type sample struct {
	*Drawer
	// time is within the shutter of frame.
	frame, time mediatime.Ticks
	// marks, if set, notes where each thing that is drawn lies.
	marks marks
}

// draw leaves the background out of the root's item, so that fading or blurring the root leaves it be.
func (s *sample) draw() *display.Item {
	root := s.scene.Sample(s.frame, s.time).Root
	whole := group()
	whole.Transform = s.toOutput
	add(whole, filled(display.Outline{Box: display.Box{Rect: root.Box}}, root.Properties.Fill.In(root.Box)))
	if !root.Shows {
		return whole
	}
	content, view := group(), s.options.Region.Outset(reach(root.Properties))
	for _, child := range root.Children {
		add(content, s.node(child, child.ToScreen, view))
	}
	if len(content.Children) > 0 {
		add(whole, s.finish(content, root, vector.Identity, view))
	}
	return whole
}
