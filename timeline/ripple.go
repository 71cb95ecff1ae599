package timeline

import (
	"cmp"
	"slices"
	"sort"

	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// ripple moves whatever starts at or after a time on a group of tracks: clips, the tracks' own keyframes, and markers.
// It never cuts a clip: one that lies across that time stays, and may block the rest.
type ripple struct {
	tracks   []Track
	from, by mediatime.Ticks
	// own are the clips being edited. On their tracks, the edit moves the clips itself.
	own []Placed
}

// applyRipples reads every time before it moves anything, so each ripple is stated in the times before the edit.
func (s *Set) applyRipples(ripples ...ripple) {
	ripples = slices.DeleteFunc(slices.Clone(ripples), func(r ripple) bool { return r.by == 0 || len(r.tracks) == 0 })
	s.shiftClips(ripples...)
	onTrack, onFilm := map[id.Track][]ripple{}, map[id.Timeline][]ripple{}
	for _, r := range ripples {
		for _, track := range r.tracks {
			if track.Modifiers.TimeVarying() {
				onTrack[track.ID] = append(onTrack[track.ID], r)
			}
		}
		if lead := r.tracks[0]; lead.FollowsRipples() {
			onFilm[lead.Timeline] = append(onFilm[lead.Timeline], r)
		}
	}
	for name, ripples := range onTrack {
		s.ChangeTrack(name, func(track *Track) { track.Modifiers = track.Modifiers.Retimed(rippleMap(ripples)) })
	}
	for film, ripples := range onFilm {
		move := rippleMap(ripples)
		s.remap(film, func(span mediatime.Range) mediatime.Range {
			// What is inserted at a range's end stays outside it.
			return mediatime.Range{Start: move(span.Start), End: min(move(span.End), move(span.End-1)+1)}
		})
	}
}

func (s *Set) shiftClips(ripples ...ripple) {
	moves := map[id.Clip]mediatime.Ticks{}
	for _, r := range ripples {
		for _, track := range r.others() {
			if first, ok := s.index(track.ID).firstFrom(r.from); ok {
				moves[first.ID] += r.by
			}
		}
	}
	for clip, by := range moves {
		s.shift(clip, by)
	}
}

// others lists the tracks on which the ripple moves the clips.
func (r ripple) others() []Track {
	return slices.DeleteFunc(slices.Clone(r.tracks), func(t Track) bool {
		return slices.ContainsFunc(r.own, func(c Placed) bool { return c.Track == t.ID })
	})
}

// rippleMap returns where some ripples take a time. One in a stretch that closes goes to where it closed.
func rippleMap(ripples []ripple) func(mediatime.Ticks) mediatime.Ticks {
	slices.SortFunc(ripples, func(a, b ripple) int { return cmp.Compare(a.from, b.from) })
	moved := make([]mediatime.Ticks, len(ripples)+1)
	for i, r := range ripples {
		moved[i+1] = moved[i] + r.by
	}
	return func(t mediatime.Ticks) mediatime.Ticks {
		next := sort.Search(len(ripples), func(i int) bool { return ripples[i].from > t })
		if next < len(ripples) {
			t = min(t, ripples[next].from+min(ripples[next].by, 0))
		}
		return t + moved[next]
	}
}

// RippleGroup lists the tracks that move when one of them ripples.
func (s *Set) RippleGroup(origin id.Track) []Track {
	track, _ := s.Tracks.Get(origin)
	if !track.FollowsRipples() {
		return []Track{track}
	}
	return s.SyncLocked(track.Timeline)
}

// SyncLocked lists the tracks of a timeline that follow ripples.
func (s *Set) SyncLocked(film id.Timeline) []Track {
	return slices.DeleteFunc(s.TracksOf(film), func(t Track) bool { return !t.FollowsRipples() })
}
