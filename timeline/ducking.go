package timeline

import (
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// Duck is ducking: it lowers a track while others sound, as a sidechain would. Levels are in dB.
type Duck struct {
	Depth     float64         `json:"depth_db" min:"0" max:"60"`
	Threshold float64         `json:"threshold_db" min:"-80" max:"0" check:"input"`
	Attack    mediatime.Ticks `json:"attack" min:"0.005" max:"3"`
	Release   mediatime.Ticks `json:"release" min:"0.005" max:"4"`
	// Under lists the tracks that trigger it. Without any, all do that are neither music nor ducked.
	Under []id.Track `json:"under,omitempty"`
}

// Triggers reports whether this track's sound lowers another.
func (t Track) Triggers(ducked Track) bool {
	switch {
	case ducked.Duck == nil || t.ID == ducked.ID:
		return false
	case len(ducked.Duck.Under) > 0:
		return slices.Contains(ducked.Duck.Under, t.ID)
	}
	return t.Kind != Music && t.Duck == nil
}

// withTrackIDs gives the triggers other ids. One that has none is left out, and a duck that loses all its triggers ends.
func (d *Duck) withTrackIDs(ids map[id.Track]id.Track) *Duck {
	if d == nil || len(d.Under) == 0 {
		return d
	}
	copied := *d
	copied.Under = nil
	for _, name := range d.Under {
		if ids[name] != "" {
			copied.Under = append(copied.Under, ids[name])
		}
	}
	if copied.Under == nil {
		return nil
	}
	return &copied
}

// withTriggerGain returns a duck for triggers that have gained so many decibels.
func (d *Duck) withTriggerGain(gain float64) *Duck {
	if d == nil {
		return nil
	}
	copied := *d
	copied.Threshold += gain
	return &copied
}

// affectedSpan widens a span by as far as a trigger acts from itself, with the pause that is taken for a gap between words.
func (d *Duck) affectedSpan(span mediatime.Range) mediatime.Range {
	margin := max(d.Attack, d.Release+mediatime.Second/2)
	return mediatime.Range{Start: span.Start - margin, End: span.End + margin}
}

// setTrigger says whether a track lowers a ducked one, whose other triggers stay.
func (s *Set) setTrigger(track Track, name id.Track, triggers bool) error {
	ducked, _ := s.Tracks.Get(name)
	if track.Triggers(ducked) == triggers {
		return nil
	}
	duck := *ducked.Duck
	duck.Under = nil
	for _, other := range s.TracksOf(track.Timeline) {
		if other.Triggers(ducked) != other.is(track) {
			duck.Under = append(duck.Under, other.ID)
		}
	}
	if duck.Under == nil {
		return fault.Invalid("%s ducks under any speech, and this sound would start to count as that; name its triggers with track_set_ducking", ducked.Name)
	}
	s.ChangeTrack(name, func(t *Track) { t.Duck = &duck })
	return nil
}

// duckTriggers says which ducked tracks the sound of some tracks lowers in a span. It refuses tracks that differ where that is heard.
func (s *Set) duckTriggers(tracks []Track, span mediatime.Range, media MediaLookup) (map[id.Track]bool, error) {
	if len(tracks) == 0 {
		return nil, nil
	}
	triggers := map[id.Track]bool{}
	for _, ducked := range s.TracksOf(tracks[0].Timeline) {
		if ducked.Duck == nil {
			continue
		}
		heard := s.audibleIn(ducked, ducked.Duck.affectedSpan(span), media)
		trigger := slices.IndexFunc(tracks, func(t Track) bool { return t.Triggers(ducked) })
		other := slices.IndexFunc(tracks, func(t Track) bool { return !t.Triggers(ducked) })
		switch mixed := trigger >= 0 && other >= 0; {
		case mixed && heard && tracks[other].is(ducked):
			return nil, fault.Invalid("%s ducks under %s, and has clips close by that the whole nest would duck; nest those too, or leave out the clips on %[1]s",
				ducked.Name, tracks[trigger].Name)
		case mixed && heard:
			return nil, fault.Invalid("%s ducks under %s but not under %s, and a nest has one sound; nest their clips separately, or change under with track_set_ducking",
				ducked.Name, tracks[trigger].Name, tracks[other].Name)
		case !mixed && (heard || ducked.Duck.Under != nil):
			triggers[ducked.ID] = trigger >= 0
		}
	}
	return triggers, nil
}
