package timeline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
)

// TrackKind says what a track plays and how it takes part in the cut.
type TrackKind string

const (
	Video TrackKind = "video"
	Audio TrackKind = "audio"
	// Music plays on unbroken under the cut: it does not follow ripples or lengthen the film.
	Music TrackKind = "music"
)

// TrackKinds lists the kinds in the order that reads show them.
var TrackKinds = []TrackKind{Video, Audio, Music}

// Track is a row of clips that never overlap.
type Track struct {
	ID       id.Track    `json:"id"`
	Timeline id.Timeline `json:"timeline"`
	Kind     TrackKind   `json:"kind"`
	Name     string      `json:"name"`
	// Level orders the tracks of a kind. Higher video tracks cover lower ones.
	Level int `json:"level"`
}

// FollowsRipples reports whether the track is sync-locked to the others.
func (t Track) FollowsRipples() bool { return t.Kind != Music }

// TrackRef is a track's id or its name.
type TrackRef string

func (t Track) answersTo(ref TrackRef) bool {
	return string(t.ID) == string(ref) || strings.EqualFold(t.Name, string(ref))
}

// TracksOf lists a timeline's tracks: video from the bottom up, then audio, then music.
func (s *Set) TracksOf(film id.Timeline) []Track {
	var tracks []Track
	for track := range s.Tracks.Values() {
		if track.Timeline == film {
			tracks = append(tracks, track)
		}
	}
	slices.SortFunc(tracks, func(a, b Track) int {
		return cmp.Or(slices.Index(TrackKinds, a.Kind)-slices.Index(TrackKinds, b.Kind), a.Level-b.Level)
	})
	return tracks
}

// FindTrack returns the track of a timeline that has the id or the name.
func (s *Set) FindTrack(film id.Timeline, ref TrackRef) (Track, error) {
	var names []string
	for _, track := range s.TracksOf(film) {
		if track.answersTo(ref) {
			return track, nil
		}
		names = append(names, track.Name)
	}
	return Track{}, fault.New(fault.NotFound, "there is no track %.80q; the tracks are %s, and track_add makes another",
		ref, strings.Join(names, ", "))
}

// AddTrack puts a track above the others of its kind. Without a name it is called V2, A2, M1 and so on.
func (s *Set) AddTrack(film id.Timeline, kind TrackKind, name string) (id.Track, error) {
	tracks := s.TracksOf(film)
	taken := func(name string) bool {
		return slices.ContainsFunc(tracks, func(t Track) bool { return t.answersTo(TrackRef(name)) })
	}
	switch {
	case !slices.Contains(TrackKinds, kind):
		return "", fault.New(fault.InvalidArgument, "%q is not a kind of track; use one of %v", kind, TrackKinds)
	case len(tracks) >= MaxTracks:
		return "", fault.New(fault.OutOfRange, "a timeline has at most %d tracks", MaxTracks)
	case taken(name), strings.HasPrefix(strings.ToLower(name), id.Track("").Kind()+"_"):
		return "", fault.New(fault.Exists, "%q is the name or id of another track; choose another name, or leave it out", name)
	}
	track := Track{ID: id.Next[id.Track](s.ids), Timeline: film, Kind: kind, Name: name, Level: 1}
	for _, other := range tracks {
		if other.Kind == kind {
			track.Level = other.Level + 1
		}
	}
	for n := track.Level; track.Name == "" || taken(track.Name); n++ {
		track.Name = fmt.Sprintf("%s%d", strings.ToUpper(string(kind[:1])), n)
	}
	s.Tracks.Put(track.ID, track)
	return track.ID, nil
}

// rippleGroup lists the tracks that move when one of them ripples.
func (s *Set) rippleGroup(origin id.Track) []Track {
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
