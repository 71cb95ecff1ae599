package timeline

import (
	"slices"

	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// DuplicateTimeline copies a timeline with all that is on it.
func (s *Set) DuplicateTimeline(film Timeline, name string) id.Timeline {
	copied := film
	copied.Name = name
	made := s.newTimeline(copied)
	s.copyContents(film.ID, made, nil, func(*Clip, id.Clip) {})
	return made
}

// copyContents copies tracks, clips and markers. Those of a span move so that it starts at 0.
func (s *Set) copyContents(from, to id.Timeline, only *mediatime.Range, adapt func(clip *Clip, origin id.Clip)) {
	span := mediatime.Span(0, mediatime.Forever)
	if only != nil {
		span = *only
	}
	links := s.newLinks()
	copies := map[id.Track]id.Track{}
	for _, track := range s.TracksOf(from) {
		copies[track.ID] = s.copyTrack(track, to, span.Start)
		clips := s.ClipsIn(track.ID, span)
		if track.Kind == Music && only != nil {
			clips = s.withRunningLoop(track.ID, span, clips)
		}
		for _, clip := range clips {
			origin := clip.ID
			if !clip.Loop {
				clip = clip.Part(clip.Span().Intersect(span))
			}
			clip.ID = ""
			clip.Track = copies[track.ID]
			clip.Link = links(clip.Link)
			adapt(&clip.Clip, origin)
			s.place(clip.Clip, max(clip.Start-span.Start, 0))
		}
	}
	for _, copied := range copies {
		s.ChangeTrack(copied, func(track *Track) { track.Duck = track.Duck.withTrackIDs(copies) })
	}
	var markers []Marker
	for _, marker := range s.MarkersOn(from).All() {
		if span.Contains(marker.Start) {
			marker.Start -= span.Start
			markers = append(markers, marker)
		}
	}
	_ = s.AddMarkers(to, markers...) // they are no more than one timeline had
}

// withRunningLoop adds a loop that began before a span and is still playing in it. It will start afresh, and yield to the next clip.
func (s *Set) withRunningLoop(track id.Track, span mediatime.Range, clips []Placed) []Placed {
	loop, _ := s.index(track).lastBy(span.Start)
	if !loop.Loop {
		return clips
	}
	clips = slices.DeleteFunc(clips, loop.is)
	loop.Start = span.Start
	if len(clips) > 0 && clips[0].Start < loop.End() {
		loop = loop.Part(mediatime.Range{Start: span.Start, End: clips[0].Start})
		loop.Loop = false
	}
	return append([]Placed{loop}, clips...)
}

// copyTrack adds an empty track like another to a timeline that starts so much later.
func (s *Set) copyTrack(track Track, to id.Timeline, later mediatime.Ticks) id.Track {
	track.ID, track.Timeline = id.Next[id.Track](s.ids), to
	track.Modifiers = track.Modifiers.Retimed(func(t mediatime.Ticks) mediatime.Ticks { return t - later }).WithNewIDs(s.ids)
	s.Tracks.Put(track.ID, track)
	return track.ID
}
