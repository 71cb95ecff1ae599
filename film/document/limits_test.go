package document

import (
	"reflect"
	"testing"

	"caskfilm/canvas"
	"caskfilm/captions"
	"caskfilm/generation"
	"caskfilm/internal/limit"
	"caskfilm/library"
	"caskfilm/media/gltf"
	"caskfilm/media/mediatime"
	"caskfilm/scenes"
	"caskfilm/timeline"
)

// A tag cannot name a constant, so it repeats the number.
func TestTagsAgreeWithTheConstants(t *testing.T) {
	const day = float64(timeline.MaxLength / mediatime.Second)
	catalog := limit.CatalogOf(reflect.TypeFor[Document]())
	for name, want := range map[string]float64{
		"timeline.Clip.Length":         day,
		"timeline.Clip.FreezeAt":       day,
		"timeline.Clip.Backtimed":      day,
		"timeline.Fade.Length":         day,
		"timeline.Fade.Past":           day,
		"timeline.RelativeTime.Length": day,
		"timeline.Sides.Before":        day,
		"timeline.Sides.After":         day,
		"canvas.Card.In":               day,
		"canvas.Card.Duration":         day,
		"document.Clip.At":             day,
		"document.Clip.Out":            day,
		"document.Marker.At":           day,
		"document.Cue.At":              day,

		"library.Media.Duration":     float64(library.MaxDuration / mediatime.Second),
		"library.Picture.Width":      library.MaxSide,
		"library.Picture.Height":     library.MaxSide,
		"library.Geometry.Triangles": gltf.MaxTriangles,

		"canvas.Card.Text":          canvas.MaxText,
		"canvas.Sources.References": canvas.MaxReferences,
		"canvas.Board.Slots":        canvas.MaxSlots,
		"canvas.Board.CardWidth":    canvas.MaxSide,
		"canvas.Board.CardHeight":   canvas.MaxSide,
		"canvas.Frame.X":            canvas.MaxCoordinate,
		"canvas.Frame.Y":            canvas.MaxCoordinate,

		"document.Document.Timelines": timeline.MaxTimelines,
		"document.Document.Scenes":    scenes.MaxScenes,
		"document.Document.Cards":     canvas.MaxCards,
		"document.Document.Boards":    canvas.MaxBoards,
		"document.Document.Voices":    generation.MaxVoices,
		"document.Timeline.Tracks":    timeline.MaxTracks,
		"document.Timeline.Markers":   timeline.MaxMarkers,
		"document.Timeline.Captions":  captions.MaxTracks,
		"document.Captions.Cues":      captions.MaxCues,
		"document.Scene.Props":        scenes.MaxProps,
		"document.Scene.Shots":        scenes.MaxShots,
	} {
		if _, high := catalog[name].Bounds(); catalog[name].Max == nil || high != want {
			t.Errorf("%s has a limit of %v, want %v", name, high, want)
		}
	}
}
