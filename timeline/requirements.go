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
	// template has the treatment. Where its sound modifiers are linear any gain will do, and the clips make up the difference.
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

func (b trackRequirements) bounds() mediatime.Range {
	return mediatime.Range{Start: b.spans[0].Start, End: b.spans[len(b.spans)-1].End}
}

// activeModifiers returns what a track's modifiers do to the picture, or the sound, in a span.
func (t Track) activeModifiers(sense effect.MediaType, span mediatime.Range) effect.Stack {
	return t.Modifiers.For(sense).Canonical().Keep(func(m effect.Modifier) bool { return m.Span == nil || m.Span.Overlaps(span) })
}

func onlyKinds(modifiers effect.Stack, kinds ...effect.Kind) bool {
	return !slices.ContainsFunc(modifiers, func(m effect.Modifier) bool { return !slices.Contains(kinds, m.Kind) })
}

// isLinear reports whether a track's modifiers treat a sum of sounds, or a louder one, as they treat each.
func (t Track) isLinear(span mediatime.Range) bool {
	return onlyKinds(t.activeModifiers(effect.Sound, span), "gain", "pan", "eq", "high_pass")
}

// mismatch says why a track's treatment will not do, or nothing if it will.
func (s *Set) mismatch(track Track, b trackRequirements) string {
	span := b.bounds()
	differs := func(sense effect.MediaType) bool {
		return !reflect.DeepEqual(track.activeModifiers(sense, span), b.template.activeModifiers(sense, span))
	}
	switch {
	case track.Disabled != b.template.Disabled || !b.silent && track.Muted != b.template.Muted:
		return "is muted or enabled differently"
	case differs(effect.Picture) || !b.silent && differs(effect.Sound):
		return "has other modifiers"
	case b.silent:
		return ""
	case track.Gain != b.template.Gain && !track.isLinear(span):
		return "has another gain"
	case !reflect.DeepEqual(track.Duck, b.template.Duck):
		return "is ducked differently"
	}
	for _, name := range slices.SortedFunc(maps.Keys(b.triggers), id.Compare) {
		if ducked, _ := s.Tracks.Get(name); track.Triggers(ducked) != b.triggers[name] {
			return "differs in whether it ducks " + ducked.Name
		}
	}
	return ""
}

// findOrAddTrack returns the preferred track if it will do, or else the lowest that will. If none will it adds one, as near as it can.
func (s *Set) findOrAddTrack(b trackRequirements, preferred Track) (Track, error) {
	floor, _ := s.Tracks.Get(b.over)
	ceiling, _ := s.Tracks.Get(b.under)
	peers := slices.DeleteFunc(s.TracksOf(b.template.Timeline), func(t Track) bool { return t.Kind != b.template.Kind })
	suiting := slices.DeleteFunc(slices.Clone(peers), func(t Track) bool {
		return t.Locked || t.FollowsRipples() != b.template.FollowsRipples() || t.Level <= floor.Level || t.Level >= cmp.Or(ceiling.Level, math.MaxInt) ||
			slices.ContainsFunc(b.spans, func(span mediatime.Range) bool { return len(s.ClipsAndLoopsIn(t.ID, span)) > 0 }) || s.mismatch(t, b) != ""
	})
	if len(suiting) > 0 {
		return suiting[max(slices.IndexFunc(suiting, preferred.is), 0)], nil
	}
	name, err := s.AddTrack(b.template.Timeline, b.template.Kind, "")
	if err != nil {
		return Track{}, err
	}
	s.ChangeTrack(name, func(t *Track) {
		t.Disabled, t.Muted, t.SyncLock, t.Gain, t.Duck = b.template.Disabled, b.template.Muted, b.template.SyncLock, b.template.Gain, b.template.Duck
		t.Modifiers = b.template.Modifiers.WithNewIDs(s.ids)
	})
	track, _ := s.Tracks.Get(name)
	if below := max(slices.IndexFunc(peers, floor.is), slices.IndexFunc(peers, preferred.is)) + 1; track.Kind == Video && below < len(peers) {
		err = s.ReorderTrack(track, below+1)
	}
	for _, ducked := range slices.SortedFunc(maps.Keys(b.triggers), id.Compare) {
		if !b.silent {
			err = cmp.Or(err, s.setTrigger(track, ducked, b.triggers[ducked]))
		}
	}
	track, _ = s.Tracks.Get(name)
	return track, err
}

// withOutput keeps those of some clips that are seen, or heard.
func (s *Set) withOutput(sense effect.MediaType, clips []Placed, media MediaLookup) []Placed {
	return slices.DeleteFunc(slices.Clone(clips), func(clip Placed) bool {
		extent, _ := s.ExtentOf(clip.Clip, media)
		return !clip.Outputs(sense, s.TrackOf(clip.Clip)) || sense == effect.Sound && !extent.Sound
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
	return len(s.withOutput(effect.Sound, s.ClipsAndLoopsIn(track.ID, span), media)) > 0
}
