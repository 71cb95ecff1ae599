package timeline

import (
	"iter"
	"maps"
	"slices"

	"caskfilm/engine/entity"
	"caskfilm/internal/id"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
)

// Always is all of time.
var Always = effect.Always

// Set is all the timelines of a project. Once checked it is a snapshot; edits go to a [Set.Draft].
type Set struct {
	All     entity.Table[id.Timeline, Timeline]
	Tracks  entity.Table[id.Track, Track]
	Markers *DeltaLists[id.Timeline, id.Marker, Marker, *Marker]

	clips      entity.Table[id.Clip, Clip]
	indexes    map[id.Track]*index
	references entity.BTree[reference]
	// edited holds the tracks whose index this draft has copied, and so may write to.
	edited   map[id.Track]bool
	timeMaps map[id.Timeline][]TimeMap
	// splitFrom names, for each piece that this draft has cut off a clip, the clip that it was a part of when the draft began.
	splitFrom map[id.Clip]id.Clip
	ids       id.Counters
}

// NewSet returns an empty set that takes its ids from the counters.
func NewSet(ids id.Counters) *Set {
	return &Set{
		All:        entity.NewTable[id.Timeline, Timeline](),
		Tracks:     entity.NewTable[id.Track, Track](),
		Markers:    NewDeltaLists[id.Timeline, id.Marker](func(m Marker) id.Timeline { return m.Timeline }),
		clips:      entity.NewTable[id.Clip, Clip](),
		indexes:    map[id.Track]*index{},
		references: newReferences(),
		edited:     map[id.Track]bool{},
		timeMaps:   map[id.Timeline][]TimeMap{},
		splitFrom:  map[id.Clip]id.Clip{},
		ids:        ids,
	}
}

// Draft returns a copy to edit. Its cost does not depend on the number of clips.
func (s *Set) Draft(ids id.Counters) *Set {
	return &Set{
		All:        s.All.Draft(),
		Tracks:     s.Tracks.Draft(),
		Markers:    s.Markers.Draft(),
		clips:      s.clips.Draft(),
		indexes:    maps.Clone(s.indexes),
		references: s.references.Draft(),
		edited:     map[id.Track]bool{},
		timeMaps:   map[id.Timeline][]TimeMap{},
		splitFrom:  map[id.Clip]id.Clip{},
		ids:        ids,
	}
}

// Collections lists the tables that a project stores.
func (s *Set) Collections() []entity.Collection {
	return []entity.Collection{s.All, s.Tracks, s.Markers, indexedClips{s.clips, s}}
}

// indexedClips keeps the tracks' indexes in step with clips that come from storage or from undo.
type indexedClips struct {
	entity.Table[id.Clip, Clip]
	set *Set
}

func (c indexedClips) Load(row entity.Row) error {
	was, _ := c.Get(id.Clip(row.ID))
	err := c.Table.Load(row)
	now, _ := c.Get(id.Clip(row.ID))
	c.set.reindex(was, now)
	return err
}

func (s *Set) put(clip Clip) {
	was, _ := s.clips.Get(clip.ID)
	s.clips.Put(clip.ID, clip)
	s.reindex(was, clip)
}

// reindex follows a change to a clip. One that is new or gone is the zero clip on that side.
func (s *Set) reindex(was, now Clip) {
	if was.ID != "" {
		s.editIndex(was.Track).remove(was)
	}
	if now.ID != "" {
		s.editIndex(now.Track).add(s.clips.Shared(now.ID))
	}
	s.updateReferences(was, now)
}

func (s *Set) editIndex(track id.Track) *index {
	if !s.edited[track] {
		s.indexes[track] = s.index(track).clone()
		s.edited[track] = true
	}
	return s.indexes[track]
}

func (s *Set) index(track id.Track) *index {
	if found, ok := s.indexes[track]; ok {
		return found
	}
	return newIndex()
}

// Clip returns the clip with the id, if there is one.
func (s *Set) Clip(name id.Clip) (Placed, bool) {
	clip := s.clips.Shared(name)
	if clip == nil {
		return Placed{}, false
	}
	return s.index(clip.Track).locate(clip), true
}

// FindClip is Clip for an id that a user gave: the error suggests the nearest one.
func (s *Set) FindClip(name id.Clip) (Placed, error) {
	clip, err := s.clips.Find(name)
	if err != nil {
		return Placed{}, err
	}
	return s.index(clip.Track).locate(&clip), nil
}

// ClipsIn lists the clips of a track that overlap a range, in order, in O(log n + k).
func (s *Set) ClipsIn(track id.Track, span mediatime.Range) []Placed {
	return s.index(track).overlapping(span)
}

// ClipAt returns the clip that a track has at a time. In a gap it returns false, with the clip before the gap if there is one.
func (s *Set) ClipAt(track id.Track, at mediatime.Ticks) (Placed, bool) {
	clip, ok := s.index(track).lastBy(at)
	return clip, ok && clip.End() > at
}

// Clips yields every clip of every timeline, oldest first.
func (s *Set) Clips() iter.Seq[Clip] { return s.clips.Values() }

// Uses lists the clips that need each asset.
func (s *Set) Uses() map[id.Asset][]id.Clip {
	uses := map[id.Asset][]id.Clip{}
	for clip := range s.clips.Values() {
		for _, asset := range clip.RequiredAssets() {
			uses[asset] = append(uses[asset], clip.ID)
		}
	}
	return uses
}

// TrackEnd is where a track's last clip ends.
func (s *Set) TrackEnd(track id.Track) mediatime.Ticks {
	last, _ := s.index(track).lastBy(mediatime.Forever)
	return last.End()
}

// Room is the part of its track that a clip could fill without touching its neighbours.
func (s *Set) Room(clip Placed) mediatime.Range {
	room := mediatime.Range{Start: clip.Start - clip.Gap, End: MaxLength}
	if next, ok := s.index(clip.Track).after(clip.Clip); ok {
		room.End = clip.End() + next.Gap
	}
	return room
}

// TimelineOf returns the timeline that a track belongs to.
func (s *Set) TimelineOf(name id.Track) Timeline {
	track, _ := s.Tracks.Get(name)
	film, _ := s.All.Get(track.Timeline)
	return film
}

// TrackOf returns the track that a clip is on.
func (s *Set) TrackOf(clip Clip) Track {
	track, _ := s.Tracks.Get(clip.Track)
	return track
}

// FrameOf returns the length of a frame in a clip's timeline.
func (s *Set) FrameOf(clip Clip) mediatime.Ticks { return s.TimelineOf(clip.Track).Format.Rate.Frame() }

// Next returns the clip that starts where one ends.
func (s *Set) Next(clip Placed) (Placed, bool) {
	next, ok := s.index(clip.Track).after(clip.Clip)
	if !ok || next.Gap != 0 {
		return Placed{}, false
	}
	return Placed{next, clip.End()}, true
}

// Previous returns the clip that ends where one starts.
func (s *Set) Previous(clip Placed) (Placed, bool) {
	previous, ok := s.index(clip.Track).before(clip.Clip)
	if !ok || clip.Gap != 0 {
		return Placed{}, false
	}
	return Placed{previous, clip.Start - previous.Length}, true
}

func (s *Set) clipsOn(tracks []Track, span mediatime.Range) (clips []Placed) {
	for _, track := range tracks {
		clips = append(clips, s.ClipsIn(track.ID, span)...)
	}
	return clips
}

// tracksOfClips lists, in order, the tracks that have any of some clips of one timeline.
func (s *Set) tracksOfClips(clips []Placed) []Track {
	if len(clips) == 0 {
		return nil
	}
	return slices.DeleteFunc(s.TracksOf(s.TrackOf(clips[0].Clip).Timeline), func(t Track) bool {
		return !slices.ContainsFunc(clips, func(c Placed) bool { return c.Track == t.ID })
	})
}
