package compile

import (
	"maps"
	"slices"

	"caskfilm/captions"
	"caskfilm/film"
	"caskfilm/internal/id"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/media/soundtrack"
	"caskfilm/timeline"
)

// dependencies are the clips and assets that some parts of a film play.
type dependencies struct {
	clips  []timeline.Placed
	assets map[id.Asset]bool
}

// dependencies looks through nested timelines too, at each once for each depth that it lies at.
func (s Subject) dependencies(spans []mediatime.Range, types ...effect.MediaType) dependencies {
	found, cut := dependencies{assets: map[id.Asset]bool{}}, s.State.Timelines
	for _, track := range s.delivered(captions.Burned) {
		if font := track.Style.Font.Asset(); font != "" && slices.Contains(types, effect.Picture) {
			found.assets[font] = true
		}
	}
	for level := map[id.Timeline][]mediatime.Range{s.Timeline.ID: spans}; len(level) > 0; {
		inner := map[id.Timeline][]mediatime.Range{}
		for film, spans := range level {
			for _, track := range cut.TracksOf(film) {
				for _, span := range mediatime.Union(spans) {
					if track.Kind == timeline.Music {
						span = extendToLoop(cut, track, span)
					}
					for _, clip := range cut.Playing(track.ID, span) {
						if slices.ContainsFunc(types, func(mediaType effect.MediaType) bool { return clip.Outputs(mediaType, track) }) {
							found.add(s.State, clip, track)
							if clip.Nested != "" {
								inner[clip.Nested] = append(inner[clip.Nested], nestedRange(cut, clip, span))
							}
						}
					}
				}
			}
		}
		level = inner
	}
	return found
}

func (c *dependencies) add(state *film.State, clip timeline.Placed, track timeline.Track) {
	asset, _ := state.Assets.Get(clip.Asset)
	for _, name := range slices.Concat(clip.RequiredAssets(), track.Modifiers.LUTs(), asset.Modifiers.LUTs()) {
		c.assets[name] = true
	}
	c.clips = append(c.clips, clip)
}

// extendToLoop widens a span back to a loop that is still playing in it.
func extendToLoop(cut *timeline.Set, track timeline.Track, span mediatime.Range) mediatime.Range {
	if latest, _ := cut.ClipAt(track.ID, span.Start); latest.Loop {
		span.Start = latest.Start
	}
	return span
}

// nestedRange returns the part of a nested timeline that a clip plays in a span.
func nestedRange(cut *timeline.Set, clip timeline.Placed, span mediatime.Range) mediatime.Range {
	if clip.FreezeAt != nil {
		return mediatime.Span(*clip.FreezeAt, 1)
	}
	reach := clip.Span()
	if opening := cut.SegmentAt(clip.Track, reach.Start); opening.Transition != nil {
		reach.Start = min(reach.Start, opening.Zone.Start)
	}
	if closing := cut.SegmentAt(clip.Track, reach.End-1); closing.Transition != nil {
		reach.End = max(reach.End, closing.Zone.End)
	}
	return clip.SourceOf(reach.Intersect(span))
}

func (s Subject) dependenciesWithPreroll(span mediatime.Range, types ...effect.MediaType) dependencies {
	needed := s.dependencies([]mediatime.Range{span}, types...)
	maps.Copy(needed.assets, s.dependencies([]mediatime.Range{soundtrack.WithPreroll(span)}, effect.Sound).assets)
	return needed
}
