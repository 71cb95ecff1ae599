package timeline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/naming"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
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
	Timeline id.Timeline `json:"timeline" ref:"true"`
	Kind     TrackKind   `json:"kind"`
	Name     string      `json:"name"`
	// Level orders the tracks of a kind. Higher video tracks cover lower ones.
	Level int `json:"level"`

	Disabled bool `json:"disabled,omitempty"`
	Muted    bool `json:"muted,omitempty"`
	// Locked tracks cannot be edited, and ripples pass them by.
	Locked bool `json:"locked,omitempty"`
	// SyncLock, if set, overrides whether a track of its kind follows ripples.
	SyncLock *bool `json:"sync_lock,omitempty"`

	Gain float64 `json:"gain_db,omitempty" min:"-96" max:"40" check:"input"`
	Duck *Duck   `json:"duck,omitempty"`
	// Modifiers act after each clip's own, in timeline time.
	Modifiers effect.Stack `json:"modifiers,omitempty"`

	// Origin is the track that this one stands for in a version.
	Origin id.Track `json:"origin,omitempty"`
}

// FollowsRipples reports whether the track is sync-locked to the others.
func (t Track) FollowsRipples() bool { return !t.Locked && *cmp.Or(t.SyncLock, new(t.Kind != Music)) }

func (t Track) is(other Track) bool { return t.ID == other.ID }

// TrackRef is a track's id or its name.
type TrackRef string

func (t Track) matches(ref TrackRef) bool {
	return string(t.ID) == string(ref) || naming.Same(t.Name, string(ref))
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
		if track.matches(ref) {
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
	taken := func(name string) bool { return checkTrackName(tracks, name) != nil }
	switch {
	case !slices.Contains(TrackKinds, kind):
		return "", fault.Invalid("%q is not a kind of track; use one of %v", kind, TrackKinds)
	case len(tracks) >= MaxTracks:
		return "", fault.New(fault.OutOfRange, "a timeline has at most %d tracks", MaxTracks)
	case taken(name):
		return "", checkTrackName(tracks, name)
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

func checkTrackName(others []Track, name string) error {
	taken := slices.ContainsFunc(others, func(t Track) bool { return t.matches(TrackRef(name)) })
	if taken || strings.HasPrefix(strings.ToLower(name), id.Track("").Kind()+"_") {
		return fault.New(fault.Exists, "%q is the name or id of another track; choose another name", name)
	}
	return nil
}

// FreeTrack returns the lowest track of a kind, from a level up, that plays, is not locked and is empty in a range.
// If there is none it adds one.
func (s *Set) FreeTrack(film id.Timeline, kind TrackKind, level int, span mediatime.Range) (Track, error) {
	for _, track := range s.TracksOf(film) {
		if track.Kind == kind && track.Level >= level && !track.Locked && !track.Disabled && len(s.ClipsIn(track.ID, span)) == 0 {
			return track, nil
		}
	}
	name, err := s.AddTrack(film, kind, "")
	track, _ := s.Tracks.Get(name)
	return track, err
}

// ChangeTrack alters a track's settings.
func (s *Set) ChangeTrack(name id.Track, change func(*Track)) {
	track, _ := s.Tracks.Get(name)
	change(&track)
	s.Tracks.Put(name, track)
}

// RenameTrack gives a track a name that no other in its timeline has.
func (s *Set) RenameTrack(track Track, name string) error {
	s.ChangeTrack(track.ID, func(t *Track) { t.Name = name })
	return checkTrackName(slices.DeleteFunc(s.TracksOf(track.Timeline), track.is), name)
}

// ReorderTrack moves a track to a position among those of its kind, counting from 1 at the bottom.
func (s *Set) ReorderTrack(track Track, position int) error {
	others := slices.DeleteFunc(s.TracksOf(track.Timeline), func(t Track) bool { return t.Kind != track.Kind || t.ID == track.ID })
	if position < 1 || position > len(others)+1 {
		return fault.New(fault.OutOfRange, "position must be from 1 to %d, the number of %s tracks", len(others)+1, track.Kind)
	}
	for i, moved := range slices.Insert(others, position-1, track) {
		s.ChangeTrack(moved.ID, func(t *Track) { t.Level = i + 1 })
	}
	return nil
}

// RemoveTrack removes a track and its clips.
func (s *Set) RemoveTrack(track Track) {
	for _, clip := range slices.Backward(s.ClipsIn(track.ID, Always)) {
		s.remove(clip.ID)
	}
	s.Tracks.Delete(track.ID)
	left := map[id.Track]id.Track{}
	for _, other := range s.TracksOf(track.Timeline) {
		left[other.ID] = other.ID
	}
	for name := range left {
		if other, _ := s.Tracks.Get(name); other.Duck != nil {
			s.ChangeTrack(name, func(t *Track) { t.Duck = t.Duck.withTrackIDs(left) })
		}
	}
}
