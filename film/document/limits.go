package document

import (
	"reflect"

	"caskfilm/canvas"
	"caskfilm/captions"
	"caskfilm/internal/lists"
	"caskfilm/library"
	"caskfilm/media/anim"
	"caskfilm/media/burnin"
	"caskfilm/media/effect"
	"caskfilm/media/graphic"
	"caskfilm/media/transition"
	"caskfilm/scenes"
	"caskfilm/timeline"
)

const (
	largestFile = 64 << 20
	longestList = captions.MaxWords
)

// Choices has the values of each stored type of text that has only a few. The tools offer the same.
var Choices = map[reflect.Type][]string{}

func choose[T ~string](values ...T) {
	Choices[reflect.TypeFor[T]()] = lists.Map(values, func(value T) string { return string(value) })
}

func init() {
	choose(library.Kinds...)
	choose(library.FieldOrders...)
	choose(library.Gamuts...)
	choose(append([]library.Matrix{library.RGB}, library.Matrices...)...)
	choose(library.Transfers...)
	choose(timeline.TrackKinds...)
	choose(timeline.MarkerKinds...)
	choose(timeline.FitModes...)
	choose(timeline.Roles...)
	choose(canvas.Kinds...)
	choose(scenes.PropKinds...)
	choose(scenes.Poses...)
	choose(scenes.OpeningKinds...)
	choose(scenes.LightKinds...)
	choose(scenes.Passes...)
	choose(transition.KindNames()...)
	choose(transition.Directions...)
	choose(graphic.Positions...)
	choose(graphic.StyleNames()...)
	choose(graphic.ShapeKinds()...)
	choose(burnin.PresetNames()...)
	choose(burnin.Emphases...)
	choose(burnin.Positions...)
	choose(captions.Deliveries...)
	choose(effect.KindNames()...)
	choose(effect.PresetNames()...)
	choose(anim.Easings...)
	choose(effect.Motions()...)
}
