package document

import (
	"math"
	"reflect"
	"strconv"
	"strings"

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

// limits bound a number, a time in seconds, or the length of a text or a list.
type limits struct{ least, most float64 }

// These hold where nothing narrower is said.
var usual = limits{-1e8, 1e8}

const (
	largestFile = 64 << 20
	longestText = 8000
	longestList = captions.MaxWords
	day         = float64(timeline.MaxLength / mediatime.Second)
)

// stated has the tools' limits for stored fields that have no min and max tags of their own.
var stated = map[string]limits{
	"timeline.Timeline.Name": {0, 1000}, "timeline.Track.Gain": {-96, 40},
	"timeline.Clip.Length": {0, day}, "timeline.Clip.Held": {0, day}, "timeline.Clip.Finale": {0, day}, "timeline.Clip.Gain": {-200, 200},
	"timeline.Fade.Length": {0, day}, "timeline.Fade.Past": {0, day}, "timeline.Spot.Length": {0, day},
	"timeline.Sides.Before": {0, day}, "timeline.Sides.After": {0, day},
	"timeline.Pin.Size": {0.01, 2}, "timeline.Pin.Margin": {0, 0.4},
	"timeline.Duck.Depth": {0, 60}, "timeline.Duck.Threshold": {-80, 0}, "timeline.Duck.Attack": {0.005, 3}, "timeline.Duck.Release": {0.005, 4},

	"burnin.Wrap.Words": {0, 60}, "burnin.Wrap.Characters": {0, 200}, "burnin.Wrap.Lines": {0, 4},
	"speech.Word.Doubt": {0, 100}, "speech.Word.Faint": {0, math.MaxUint8},

	"library.Media.Duration": {0, day}, "library.Sound.Channels": {0, 1024}, "library.Sound.SampleRate": {0, 1e7},
	"library.Picture.Width": {1, library.MaxSide}, "library.Picture.Height": {1, library.MaxSide},
	"library.Picture.Zero": {-3e9, 3e9}, "library.Sound.Zero": {-3e9, 3e9},
	"library.Fingerprint.Size": {0, math.MaxInt64}, "library.Fingerprint.Modified": {math.MinInt64, math.MaxInt64},

	"document.Document.Timelines": {0, timeline.MaxTimelines}, "document.Timeline.Tracks": {0, timeline.MaxTracks},
	"document.Timeline.Markers": {0, timeline.MaxMarkers}, "document.Timeline.Captions": {0, captions.MaxTracks},
	"document.Captions.Cues": {0, captions.MaxCues},
}

func limitsOf(owner reflect.Type, f reflect.StructField) limits {
	name, _, _ := strings.Cut(owner.String(), "[")
	if known, ok := stated[name+"."+f.Name]; ok {
		return known
	}
	tagged := usual
	if least, err := strconv.ParseFloat(f.Tag.Get("min"), 64); err == nil {
		tagged.least = least
	}
	if most, err := strconv.ParseFloat(f.Tag.Get("max"), 64); err == nil {
		tagged.most = most
	}
	return tagged
}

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
