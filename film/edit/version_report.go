package edit

import (
	"slices"

	"caskfilm/engine/entity"
	"caskfilm/film"
	"caskfilm/internal/id"
)

// withoutFollowers returns the changes but for those in live versions that only followed their originals, and names those versions.
func withoutFollowers(outcome film.Outcome) (changes []entity.Change, followers []id.Timeline) {
	if len(outcome.After.Timelines.Versions()) == 0 {
		return outcome.Changes, nil
	}
	owners, changed := make([]id.Timeline, len(outcome.Changes)), map[id.Timeline]bool{}
	for i, change := range outcome.Changes {
		if change.Body == nil {
			owners[i] = timelineOf(outcome.Before, change.Row)
		} else {
			owners[i] = timelineOf(outcome.After, change.Row)
		}
		changed[owners[i]] = true
	}
	for _, version := range outcome.After.Timelines.Versions() {
		was, _ := outcome.Before.Timelines.All.Get(version.ID)
		if version.IsLive() && was.IsLive() && changed[version.ID] && changed[version.Reframing.From] {
			followers = append(followers, version.ID)
		}
	}
	for i, change := range outcome.Changes {
		if !slices.Contains(followers, owners[i]) {
			changes = append(changes, change)
		}
	}
	return changes, followers
}

// timelineOf returns the timeline that an entity is a part of, if any.
func timelineOf(s *film.State, row entity.Row) id.Timeline {
	switch row.Kind {
	case id.Timeline("").Kind():
		return id.Timeline(row.ID)
	case id.Track("").Kind():
		return s.Timelines.TimelineOf(id.Track(row.ID)).ID
	case id.Clip("").Kind():
		clip, _ := s.Timelines.Clip(id.Clip(row.ID))
		return s.Timelines.TimelineOf(clip.Track).ID
	case id.Marker("").Kind():
		marker, _ := s.Timelines.Markers.Get(id.Marker(row.ID))
		return marker.Timeline
	case id.Captions("").Kind():
		track, _ := s.Captions.Tracks.Get(id.Captions(row.ID))
		return track.Timeline
	case id.Cue("").Kind():
		cue, _ := s.Captions.Cues.Get(id.Cue(row.ID))
		track, _ := s.Captions.Tracks.Get(cue.Track)
		return track.Timeline
	}
	return ""
}
