package timeline

import (
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// DuplicateTimeline copies a timeline with all that is on it.
func (s *Set) DuplicateTimeline(film Timeline, name string) id.Timeline {
	copied := film
	copied.Name = name
	if film.IsLive() { // a duplicate is for keeping what is there now
		copied = copied.WithState(Forked)
	}
	made := s.newTimeline(copied)
	s.copyContents(film.ID, made)
	return made
}

// copyContents copies tracks, clips and markers.
func (s *Set) copyContents(from, to id.Timeline) {
	links := s.newLinks()
	copies := map[id.Track]id.Track{}
	for _, track := range s.TracksOf(from) {
		copies[track.ID] = s.copyTrack(track, to, 0)
		for _, clip := range s.ClipsIn(track.ID, Always) {
			clip.ID = ""
			clip.Track = copies[track.ID]
			clip.Link = links(clip.Link)
			s.place(clip.Clip, clip.Start)
		}
	}
	for _, copied := range copies {
		s.ChangeTrack(copied, func(track *Track) { track.Duck = track.Duck.withTrackIDs(copies) })
	}
	_ = s.AddMarkers(to, s.MarkersOn(from).All()...) // they are no more than one timeline had
}

// copyTrack adds an empty track like another to a timeline that starts so much later.
func (s *Set) copyTrack(track Track, to id.Timeline, later mediatime.Ticks) id.Track {
	track.ID, track.Timeline = id.Next[id.Track](s.ids), to
	track.Modifiers = track.Modifiers.Retimed(func(t mediatime.Ticks) mediatime.Ticks { return t - later }).WithNewIDs(s.ids)
	s.Tracks.Put(track.ID, track)
	return track.ID
}
