// Package motion works out what keys and operations make of a node at a time. All of it is a pure function of that time.
//
// For each node an evaluator calls [Animation.Properties], lays it out, and calls [Animation.Apply]. A text then has
// [Animation.Text], and the camera has [Animation.MoveCamera] in place of Apply.
package motion

import (
	"cmp"
	"slices"

	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// Animation is one node's keys and operations, ready to evaluate on any number of goroutines.
type Animation struct {
	node  *model.Node
	frame vector.Point
	// delay is what staggers add to all of the node's own times.
	delay mediatime.Ticks
	cut   mediatime.Ticks

	tracks []*track
	// The operations are in order of time, with the delay in them.
	presets []playback
	travels []travel
	moves   []model.Operation

	// childIndex is there only if the node staggers its children.
	childIndex map[id.Node]int
	spans      []mediatime.Range
}

// New prepares a node's animation. What it inherits comes from its parent's [Animation.Child], and is zero for the root and the camera.
// The result holds for as long as that, the node, and the composition's size and theme stay the same.
func New(node *model.Node, composition model.Composition, inherited Inherited) *Animation {
	a := &Animation{node: node, frame: raster.PointOf(composition.Format.Size()), delay: inherited.delay, cut: inherited.cut}
	for _, name := range node.Tracks.Names() {
		a.tracks = append(a.tracks, newTrack(node.Kind.Property(name), node.Tracks[name], composition.Theme))
	}
	for _, o := range a.stagger(inherited) {
		switch o.Kind {
		case model.PresetOperation, model.TextOperation:
			played := newPlayback(o, node.Kind, composition.Theme)
			played.joinAtCut(a.cut, composition.Format.Rate.Frame())
			a.presets = append(a.presets, played)
		case model.CurveOperation, model.PointerOperation, model.CarryOperation:
			a.travels = append(a.travels, newTravel(o))
		case model.CameraOperation:
			a.moves = append(a.moves, o)
		}
	}
	limitHolds(a.presets)
	a.spans = a.findSpans()
	return a
}

func sortByTime(operations []model.Operation) {
	slices.SortStableFunc(operations, func(a, b model.Operation) int { return cmp.Compare(a.At, b.At) })
}

// Delay is how much later than they are stored the node's keys and operations happen.
func (a *Animation) Delay() mediatime.Ticks { return a.delay }

// Operations lists the node's own and those that staggers give it, as they really fall in time.
func (a *Animation) Operations() []model.Operation {
	operations := slices.Clone(a.moves)
	for _, p := range a.presets {
		operations = append(operations, p.Operation)
	}
	for _, t := range a.travels {
		operations = append(operations, t.Operation)
	}
	sortByTime(operations)
	return operations
}

// Shows is when the node shows, if its parent does. A stagger delays a start and an end that were given.
func (a *Animation) Shows() mediatime.Range {
	span := a.node.Span()
	if a.node.Start > 0 {
		span.Start += a.delay
	}
	if a.node.End > 0 {
		span.End += a.delay
	}
	return span
}

// Properties changes a node's resting properties to what layout needs at a time: those of its keys, and a count that is going up.
func (a *Animation) Properties(set *property.Set, t mediatime.Ticks) {
	for _, track := range a.tracks {
		track.apply(set, t-a.delay)
	}
	for i := range a.presets {
		a.presets[i].count(set, t)
	}
}

// Site is where layout has put a node.
type Site struct {
	// Box is in the node's own coordinates, and Origin is where those begin in its parent's, before any scale or rotation.
	Box    vector.Rect
	Origin vector.Point
}

// Effect is what operations do that a node's properties cannot say.
type Effect struct {
	// Offset is added to the site's origin.
	Offset vector.Point
	// Clip, if there is one, cuts the node along with its shadow and its children. It is in the node's own coordinates.
	Clip *vector.Rect
	// Ripple goes from 0 to 1 after a pointer's press, and is otherwise 0.
	Ripple float64
}

// Apply plays the operations on a node that has been laid out. It changes the scales, rotation, skew, opacity, blur,
// trim_end, fill and a chart's progress, and returns the rest.
func (a *Animation) Apply(set *property.Set, site Site, t mediatime.Ticks, stage Stage) (effect Effect) {
	if len(a.travels) > 0 {
		effect = a.travel(set, site, t, stage)
	}
	if len(a.presets) == 0 {
		return effect
	}
	anchor := site.Box.At(vector.Pt(set.AnchorX, set.AnchorY))
	subject := body{box: site.Box, anchor: anchor, overhang: overhang(set), frame: a.frame, unit: Unit(a.frame)}
	combined := restingPose
	for i := range a.presets {
		if p := &a.presets[i]; p.Kind == model.PresetOperation && p.holds.Contains(t) {
			p.pose(&combined, subject, t-p.At)
		}
	}
	combined.applyTo(set, &effect, a.node.Kind)
	return effect
}

// overhang is how far a node's stroke, shadow, glow and blur can reach past its box.
func overhang(set *property.Set) float64 {
	reach := max(set.GlowBlur, 2*set.Blur)
	if set.HasShadow() {
		reach = max(reach, set.ShadowBlur+set.ShadowSpread+vector.Pt(set.ShadowX, set.ShadowY).Length())
	}
	if !set.Stroke.None() {
		reach += set.StrokeWidth
	}
	return reach
}

// Unit is how many pixels of a frame stand for one at 1080p, for which the presets' distances are written.
func Unit(frame vector.Point) float64 { return frame.MinSide() / 1080 }
