package timeline

import (
	"cmp"
	"maps"
	"math"
	"reflect"
	"slices"

	"caskfilm/internal/id"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
)

// trackRequirements is what some clips need of another track in order to look and sound as they do now.
type trackRequirements struct {
	// template has the settings. Where its sound modifiers are linear any gain will do, and the clips make up the difference.
	template Track
	// spans are in order, and must be free.
	spans []mediatime.Range
	// silent clips do not care how a track treats sound.
	silent bool
	// triggers says, of the ducked tracks for which it matters, whether these clips trigger them.
	triggers map[id.Track]bool
	// over and under, where set, are video tracks that it must lie between.
	over, under id.Track
}

func (req trackRequirements) bounds() mediatime.Range {
	return mediatime.Range{Start: req.spans[0].Start, End: req.spans[len(req.spans)-1].End}
}

// activeModifiers returns what a track's modifiers do to the picture, or the sound, in a span.
func (t Track) activeModifiers(kind effect.MediaType, span mediatime.Range) effect.Stack {
	return t.Modifiers.For(kind).Canonical().Keep(func(m effect.Modifier) bool { return m.Span == nil || m.Span.Overlaps(span) })
}

func onlyKinds(modifiers effect.Stack, kinds ...effect.Kind) bool {
	return !slices.ContainsFunc(modifiers, func(m effect.Modifier) bool { return !slices.Contains(kinds, m.Kind) })
}

// isLinear reports whether a track's modifiers treat a sum of sounds, or a louder one, as they treat each.
func (t Track) isLinear(span mediatime.Range) bool {
	return onlyKinds(t.activeModifiers(effect.Sound, span), "gain", "pan", "eq", "high_pass")
}

// mismatch says why a track's settings will not do, or nothing if they will.
func (s *Set) mismatch(track Track, req trackRequirements) string {
	span := req.bounds()
	differs := func(kind effect.MediaType) bool {
		return !reflect.DeepEqual(track.activeModifiers(kind, span), req.template.activeModifiers(kind, span))
	}
	switch {
	case track.Disabled != req.template.Disabled || !req.silent && track.Muted != req.template.Muted:
		return "is muted or enabled differently"
	case differs(effect.Picture) || !req.silent && differs(effect.Sound):
		return "has other modifiers"
	case req.silent:
		return ""
	case track.Gain != req.template.Gain && !track.isLinear(span):
		return "has another gain"
	case !reflect.DeepEqual(track.Duck, req.template.Duck):
		return "is ducked differently"
	}
	for _, name := range slices.SortedFunc(maps.Keys(req.triggers), id.Compare) {
		if ducked, _ := s.Tracks.Get(name); track.Triggers(ducked) != req.triggers[name] {
			return "differs in whether it ducks " + ducked.Name
		}
	}
	return ""
}

// findOrAddTrack returns the preferred track if it will do, or else the lowest that will. If none will it adds one, as near as it can.
func (s *Set) findOrAddTrack(req trackRequirements, preferred Track) (Track, error) {
	template := req.template
	peers := slices.DeleteFunc(s.TracksOf(template.Timeline), func(t Track) bool { return t.Kind != template.Kind })
	suitable := slices.DeleteFunc(slices.Clone(peers), func(t Track) bool { return !s.meets(t, req) })
	if len(suitable) > 0 {
		return suitable[max(slices.IndexFunc(suitable, preferred.is), 0)], nil
	}
	name, err := s.AddTrack(template.Timeline, template.Kind, "")
	if err != nil {
		return Track{}, err
	}
	s.ChangeTrack(name, func(t *Track) {
		t.Disabled, t.Muted, t.SyncLock = template.Disabled, template.Muted, template.SyncLock
		t.Gain, t.Duck = template.Gain, template.Duck
		t.Modifiers = template.Modifiers.WithNewIDs(s.ids)
	})
	track, _ := s.Tracks.Get(name)
	floor, _ := s.Tracks.Get(req.over)
	below := max(slices.IndexFunc(peers, floor.is), slices.IndexFunc(peers, preferred.is)) + 1
	if track.Kind == Video && below < len(peers) {
		if err := s.ReorderTrack(track, below+1); err != nil {
			return Track{}, err
		}
	}
	if !req.silent {
		for _, ducked := range slices.SortedFunc(maps.Keys(req.triggers), id.Compare) {
			if err := s.setTrigger(track, ducked, req.triggers[ducked]); err != nil {
				return Track{}, err
			}
		}
	}
	track, _ = s.Tracks.Get(name)
	return track, nil
}

// meets reports whether a track of the right kind is free, at the right level, and set up as required.
func (s *Set) meets(track Track, req trackRequirements) bool {
	floor, _ := s.Tracks.Get(req.over)
	ceiling, _ := s.Tracks.Get(req.under)
	occupied := func(span mediatime.Range) bool { return len(s.clipsAndLoopsIn(track.ID, span)) > 0 }
	switch {
	case track.Locked || track.FollowsRipples() != req.template.FollowsRipples():
		return false
	case track.Level <= floor.Level || track.Level >= cmp.Or(ceiling.Level, math.MaxInt):
		return false
	}
	return !slices.ContainsFunc(req.spans, occupied) && s.mismatch(track, req) == ""
}

// withOutput keeps those of some clips that are seen, or heard.
func (s *Set) withOutput(kind effect.MediaType, clips []Placed, media MediaLookup) []Placed {
	return slices.DeleteFunc(slices.Clone(clips), func(clip Placed) bool {
		extent, _ := s.ExtentOf(clip.Clip, media)
		return !clip.Outputs(kind, s.TrackOf(clip.Clip)) || kind == effect.Sound && !extent.Sound
	})
}

// allSilent reports whether some clips would be so on any track.
func (s *Set) allSilent(clips []Placed, media MediaLookup) bool {
	return !slices.ContainsFunc(clips, func(clip Placed) bool {
		extent, _ := s.ExtentOf(clip.Clip, media)
		return extent.Sound && clip.Outputs(effect.Sound, Track{})
	})
}

// audibleIn reports whether a track makes any sound in a span.
func (s *Set) audibleIn(track Track, span mediatime.Range, media MediaLookup) bool {
	return len(s.withOutput(effect.Sound, s.clipsAndLoopsIn(track.ID, span), media)) > 0
}
