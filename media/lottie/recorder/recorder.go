// Package recorder turns the display trees of a film's frames into a Lottie file, in the subset of lottie.github.io's specification.
//
//	lower    rewrite an item with what Lottie has, and note what is lost    lower.go, shadow.go
//	record   follow each item from frame to frame                           track.go, channel.go
//	fit      replace its values at every frame with a few keyframes         fit.go
//	write    as layers and shapes                                           layers.go, shapes.go
package recorder

import (
	"image"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/media/display"
	"caskfilm/media/lottie"
	"caskfilm/media/vector"
)

// A recording follows at most maxTracks items. It keeps a value only when that changes, and at most maxNumbers numbers in all.
const (
	maxTracks  = 200_000
	maxNumbers = 20_000_000
)

// Recorder takes the frames of one film, in order.
type Recorder struct {
	size   image.Point
	frames int
	screen track

	tracks, numbers int
	outlines        map[vector.Digest]*outline
	pictures        map[display.ImageID]*picture
	omitted         map[omission]bool
}

// New returns a recorder of frames of a size.
func New(size image.Point) *Recorder {
	return &Recorder{
		size:     size,
		outlines: map[vector.Digest]*outline{},
		pictures: map[display.ImageID]*picture{},
		omitted:  map[omission]bool{},
	}
}

// Add records the next frame. The result is right whatever labels its items have; with them it is smaller and smoother.
func (r *Recorder) Add(tree *display.Item) error {
	r.recordChildren(&r.screen, []*display.Item{tree}, context{toScreen: vector.Identity})
	r.frames++
	if r.tracks > maxTracks || r.numbers > maxNumbers {
		return fault.New(fault.OutOfRange, "by frame %d the film is too much for a Lottie file, which takes at most %d shapes and groups, "+
			"and %d numbers before they are fitted to keyframes; export a part with start and end, or a video", r.frames, maxTracks, maxNumbers)
	}
	return nil
}

// Animation returns what has been recorded. It is called once.
func (r *Recorder) Animation(frameRate float64, paint PaintImage) (*lottie.Animation, error) {
	const bodymovin, specification = "5.12.0", 10000
	file := &lottie.Animation{
		Version: bodymovin, Specification: specification,
		FrameRate: frameRate, Out: float64(r.frames), Width: float64(r.size.X), Height: float64(r.size.Y),
	}
	images, err := r.embedImages(paint)
	if err != nil {
		return nil, err
	}
	file.Assets = images
	top := &composition{file: file, pictures: r.pictures, layers: []lottie.Layer{}}
	top.addAll(r.screen.children, nil)
	file.Layers = top.layers
	return file, nil
}

// Feature is something that the specification has no way to say.
type Feature string

const (
	Blur              Feature = "blur"
	BackgroundBlur    Feature = "background blur"
	SoftShadow        Feature = "soft shadow"
	BlendMode         Feature = "blend mode"
	ConicGradient     Feature = "conic gradient"
	RepeatingGradient Feature = "repeating gradient"
	Video             Feature = "video"
)

// omission is a feature that a node has lost.
type omission struct {
	feature Feature
	node    string
}

// Omitted returns the nodes that have lost each feature, in order. "" stands for items outside any node.
func (r *Recorder) Omitted() map[Feature][]string {
	nodes := map[Feature][]string{}
	for lost := range r.omitted {
		nodes[lost.feature] = append(nodes[lost.feature], lost.node)
	}
	for _, list := range nodes {
		slices.Sort(list)
	}
	return nodes
}

func (r *Recorder) omit(feature Feature, node string) {
	r.omitted[omission{feature: feature, node: node}] = true
}
