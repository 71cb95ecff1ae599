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
	"caskfilm/media/mediatime"
	"caskfilm/media/transition"
	"caskfilm/scenes"
	"caskfilm/timeline"
)

// Choices has the values of each stored type of text that has only a few. The tools offer the same.
var Choices = map[reflect.Type][]string{}

func registerChoices[T ~string](values ...T) {
	Choices[reflect.TypeFor[T]()] = lists.Map(values, func(value T) string { return string(value) })
}

func init() {
	registerChoices(library.Kinds...)
	registerChoices(library.FieldOrders...)
	registerChoices(library.Gamuts...)
	registerChoices(append([]library.Matrix{library.RGB}, library.Matrices...)...)
	registerChoices(library.Transfers...)
	registerChoices(timeline.TrackKinds...)
	registerChoices(timeline.MarkerKinds...)
	registerChoices(timeline.FitModes...)
	registerChoices(timeline.Roles...)
	registerChoices(timeline.VersionStates...)
	registerChoices(canvas.Kinds...)
	registerChoices(scenes.PropKinds...)
	registerChoices(scenes.Poses...)
	registerChoices(scenes.OpeningKinds...)
	registerChoices(scenes.LightKinds...)
	registerChoices(scenes.Passes...)
	registerChoices(transition.KindNames()...)
	registerChoices(transition.Directions...)
	registerChoices(graphic.Positions...)
	registerChoices(graphic.StyleNames()...)
	registerChoices(graphic.ShapeKinds()...)
	registerChoices(burnin.PresetNames()...)
	registerChoices(burnin.Emphases...)
	registerChoices(burnin.Positions...)
	registerChoices(captions.Deliveries...)
	registerChoices(effect.KindNames()...)
	registerChoices(effect.PresetNames()...)
	registerChoices(anim.Easings...)
	registerChoices(mediatime.SpeedEasings...)
	registerChoices(mediatime.Samplings...)
	registerChoices(effect.Motions()...)
}
