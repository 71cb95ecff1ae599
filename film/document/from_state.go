package document

import (
	"maps"
	"slices"

	"caskfilm/captions"
	"caskfilm/common/documents"
	"caskfilm/engine/project"
	"caskfilm/film"
	"caskfilm/film/flowlink"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/timeline"
)

// supportedKinds lists the kinds of entity that a document has a place for, as a state counts them.
var supportedKinds = []string{
	"assets", "transcripts", "lines", "timelines", "tracks", "clips", "markers", "captions", "cues",
	"cards", "boards", "takes", "voices", "scenes", "props", "shots",
}

// Of describes a state of the project in a folder.
func Of(state *film.State, dir string) (Document, error) {
	for kind := range project.Counts(state) {
		if !slices.Contains(supportedKinds, kind) {
			return Document{}, fault.New(fault.Internal, "the project has %s, which a document cannot hold", kind)
		}
	}
	d := Document{Version: Version, Info: state.Info(), ids: id.Counters{}}
	maps.Copy(d.ids, state.IDs)
	for asset := range state.Assets.Values() {
		described := documents.DescribeAsset(flowlink.Pinned(asset, dir), dir)
		d.Assets = append(d.Assets, Asset{Asset: described, Transcript: transcriptOf(state.Captions, asset.ID)})
	}
	for film := range state.Timelines.All.Values() {
		d.Timelines = append(d.Timelines, timelineOf(state, film))
	}
	d.Scenes = scenesOf(state.Scenes)
	d.Cards, d.Boards = cardsOf(state.Canvas), slices.Collect(state.Canvas.Boards())
	d.Voices = slices.Collect(state.Voices.Values())
	return d, nil
}

func transcriptOf(words *captions.Set, asset id.Asset) *Transcript {
	transcript, exists := words.TranscriptOf(asset)
	if !exists {
		return nil
	}
	return &Transcript{transcript, lists.Map(words.LinesOf(asset), func(line captions.Line) Line { return Line{line} })}
}

func timelineOf(state *film.State, film timeline.Timeline) Timeline {
	return Timeline{
		Timeline: film,
		Tracks: lists.Map(state.Timelines.TracksOf(film.ID), func(track timeline.Track) Track {
			clips := state.Timelines.ClipsIn(track.ID, timeline.Always)
			return Track{track, lists.Map(clips, func(clip timeline.Placed) Clip { return clipOf(state, clip) })}
		}),
		Markers: lists.Map(state.Timelines.MarkersOn(film.ID).All(), markerOf),
		Captions: lists.Map(state.Captions.TracksOf(film.ID), func(track captions.Track) Captions {
			return Captions{Track: track, Cues: lists.Map(state.Captions.CuesOn(track.ID).All(), cueOf)}
		}),
	}
}

func markerOf(marker timeline.Marker) Marker { return Marker{At: marker.Start, Marker: marker} }

func cueOf(cue captions.Cue) Cue { return Cue{At: cue.Start, Cue: cue} }

func clipOf(state *film.State, clip timeline.Placed) Clip {
	if asset, _ := state.Assets.Get(clip.Asset); asset.Media.Linked == nil { // a relink or a take may have put a file in a project's place
		clip.Values = nil
	}
	if clip.Gap == 0 {
		return Clip{Clip: clip.Clip}
	}
	return Clip{At: &clip.Start, Clip: clip.Clip}
}
