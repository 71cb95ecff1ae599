// Package display describes one frame of vector graphics as a tree of plain data, with no time, font or layout left in it.
package display

import (
	"image"

	"caskfilm/media/vector"
)

// Frame is a picture to paint. Nothing in it changes once it is made, so frames share the items that they have in common.
type Frame struct {
	Size image.Point
	// Samples are averaged. Without motion blur there is one.
	Samples []*Item
}

// Item is a shape, an image or a group. Its content is drawn and clipped; then come shadows, blur, mask, opacity and blending.
// All its lengths are in its own coordinates. A clip, a mask or an opacity lets what is inside blend with what is under the item.
type Item struct {
	Label *Label `json:"-"`
	// Transform maps its coordinates to its parent's.
	Transform vector.Affine
	Opacity   float64
	Blend     BlendMode
	// Isolated keeps what is inside from blending with what is under the item.
	Isolated bool

	// Shape, Image and then Children are its content, from the bottom up.
	Shape    *Shape
	Image    *Image
	Children []*Item

	Clip *Outline
	// Shadows go from the bottom up.
	Shadows []Shadow
	// Blur is a Gaussian's standard deviation.
	Blur     float64
	Backdrop *Backdrop
	Mask     *Mask
}

// Outline is a box with round corners, or else a path.
type Outline struct {
	Box  Box
	Path *vector.Path
	Rule vector.FillRule
}

// Box is a rectangle, with the radii of its corners clockwise from the top left.
type Box struct {
	vector.Rect
	Radii [4]float64
}

// Shape paints the inside of an outline, or with a Stroke, along it.
type Shape struct {
	Outline
	Stroke *vector.Stroke
	Paint  Paint
	Trim   *Trim `json:"-"`
}

// ImageID names the pixels of a still or of a video by their content.
type ImageID string

// Image is a still, or one frame of a video, stretched over a rectangle.
type Image struct {
	ID    ImageID
	Frame int
	Rect  vector.Rect
}

// Shadow is cast by the content's alpha. A glow is a shadow with no offset.
type Shadow struct {
	Colour Colour
	Offset vector.Point
	// Blur is a Gaussian's standard deviation.
	Blur float64
	// Box, if set, casts it instead, as CSS's box-shadow: it is worked out directly, grown by Spread, and not drawn inside the box.
	Box    *Box
	Spread float64
}

// Backdrop blurs what lies under an outline, before the item is drawn.
type Backdrop struct {
	Outline
	Blur float64
}

// Mask lets an item show where another does. That one's transform maps it to the masked item's coordinates.
type Mask struct {
	Item           *Item
	Luma, Inverted bool
}
