package captions

import (
	"cmp"
	"slices"
	"sort"

	"caskfilm/internal/id"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
	"caskfilm/timeline"
)

// The caption tracks of a nested timeline are projected through its clips as its words are, and are then laid out as the film's own.
// So they stack with those, and are wrapped for the film's frame however the nest is scaled or cropped.

// DeliveredTracks lists a film's own tracks, and then those that it shows of the timelines nested in it. With some deliveries,
// it lists only those that have one.
func (r *Reader) DeliveredTracks(film id.Timeline, deliveries ...Delivery) []Track {
	tracks := r.TracksOf(film, deliveries...)
	if len(r.TracksOf(film)) == r.Tracks.Len() {
		return tracks
	}
	if deliveries == nil {
		deliveries = Deliveries
	}
	films := []id.Timeline{film}
	for i := 0; i < len(films); i++ {
		for _, parts := range r.nestsIn(films[i]) {
			if inner := parts[0].Nested; !slices.Contains(films, inner) {
				films = append(films, inner)
				tracks = append(tracks, r.TracksOf(inner, deliveries...)...)
			}
		}
	}
	return tracks
}

// nestsIn lists the clips of a timeline that let another be seen or heard, grouped by through edits.
func (r *Reader) nestsIn(film id.Timeline) (groups [][]timeline.Placed) {
	if known, ok := r.nests[film]; ok {
		return known
	}
	for _, track := range r.timelines.TracksOf(film) {
		nests := slices.DeleteFunc(r.timelines.ClipsIn(track.ID, timeline.Always), func(c timeline.Placed) bool {
			return c.Nested == "" || track.Kind == timeline.Music || !c.Outputs(effect.Picture, track) && !c.Outputs(effect.Sound, track)
		})
		groups = append(groups, groupThroughEdits(nests)...)
	}
	r.nests[film] = groups
	return groups
}

// Streams groups a film's tracks into subtitle files. A nested timeline's joins the first in its language that has none of that timeline.
func (r *Reader) Streams(film id.Timeline, deliveries ...Delivery) (streams [][]Track) {
	for _, track := range r.DeliveredTracks(film, deliveries...) {
		sibling := func(t Track) bool { return t.Timeline == track.Timeline }
		i := slices.IndexFunc(streams, func(stream []Track) bool {
			return stream[0].Language == track.Language && !slices.ContainsFunc(stream, sibling)
		})
		if i >= 0 {
			streams[i] = append(streams[i], track)
		} else {
			streams = append(streams, []Track{track})
		}
	}
	return streams
}

// nestedContent returns what a film shows of a track that lies deeper. It leaves out what the film's own tracks say already:
// those with the same delivery or, for a file by itself, the same language.
func (r *Reader) nestedContent(track Track, film id.Timeline, delivery Delivery) Content {
	all, own := Content{Track: track}, r.TracksOf(film, delivery)
	if delivery == Undelivered {
		own = slices.DeleteFunc(r.TracksOf(film), func(t Track) bool { return t.Language != track.Language })
	}
	captioned := slices.ContainsFunc(own, func(t Track) bool { return t.Spoken })
	for _, parts := range r.nestsIn(film) {
		if len(all.cues)+len(all.words) >= maxTimelineWords {
			break
		}
		inner, joined := r.Content(track, parts[0].Nested, delivery), joinParts(parts)
		all.cues = append(all.cues, projectCues(inner.cues, joined)...)
		heard := joined.Outputs(effect.Sound, r.timelines.TrackOf(joined.Clip))
		if !joined.Reverse && joined.FreezeAt == nil && !(captioned && heard) {
			all.words = projectNest(all.words, inner.words, parts)
		}
	}
	// A nest's picture and its sound may be two clips, and a cut may fall inside a cue.
	slices.SortStableFunc(all.words, func(a, b TimelineWord) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	all.words = slices.CompactFunc(all.words, func(a, b TimelineWord) bool { return a.ID == b.ID && a.Span.Start == b.Span.Start })
	all.words = groupBySpeaker(all.words)
	all.cues = mergeCues(all.cues)
	if len(all.cues) > 0 {
		written := r.wordsOn(own)
		all.cues = slices.DeleteFunc(all.cues, func(cue Cue) bool { return isDuplicate(cue, written) })
	}
	return all
}

// projectCues returns the cues of a nested timeline that a clip plays, in the clip's time.
func projectCues(cues []Cue, clip timeline.Placed) (played []Cue) {
	for _, cue := range cues {
		span := clip.SpanOf(cue.Span().Intersect(clip.SourceRange())).Intersect(clip.Span())
		shows := cue.Span().Overlaps(clip.SourceRange()) && !span.Empty()
		if clip.FreezeAt != nil {
			span = clip.Span()
			shows = cue.Span().Contains(*clip.FreezeAt)
		}
		if shows {
			cue.Start, cue.Length = span.Start, span.Length()
			played = append(played, cue)
		}
	}
	return played
}

// mergeCues puts cues in order, and makes one of the pieces of a cue that touch.
func mergeCues(pieces []Cue) (cues []Cue) {
	slices.SortStableFunc(pieces, func(a, b Cue) int { return cmp.Compare(a.Start, b.Start) })
	latest := map[id.Cue]int{}
	for _, piece := range pieces {
		if i, seen := latest[piece.ID]; seen && piece.Start <= cues[i].Span().End {
			cues[i].Length = cues[i].Span().Hull(piece.Span()).Length()
		} else {
			latest[piece.ID] = len(cues)
			cues = append(cues, piece)
		}
	}
	return cues
}

// wordsOn lists the words that some tracks show in their own timeline, in order of time.
func (r *Reader) wordsOn(tracks []Track) (words []speech.Word) {
	for _, track := range tracks {
		content := r.Content(track, track.Timeline, "")
		for _, cue := range content.cues {
			words = append(words, speech.Spread(speech.Tokenise(cue.Text), cue.Span())...)
		}
		for _, spoken := range content.words {
			words = append(words, spoken.inTimelineTime())
		}
	}
	slices.SortFunc(words, func(a, b speech.Word) int { return cmp.Compare(a.Middle(), b.Middle()) })
	return words
}

// isDuplicate reports whether most of a cue's words are among those shown at about its time.
func isDuplicate(cue Cue, shown []speech.Word) bool {
	const slack = 300 * mediatime.Millisecond
	before := func(at mediatime.Ticks) int {
		return sort.Search(len(shown), func(i int) bool { return shown[i].Middle() >= at })
	}
	tokens := speech.Tokenise(cue.Text)
	return 3*len(commonWords(shown[before(cue.Start-slack):before(cue.Span().End+slack)], tokens)) > 2*len(tokens)
}

// Unnest gives a timeline copies of the tracks that it shows of a nested one, as that clip is about to be unnested.
func (s *Set) Unnest(timelines *timeline.Set, clip timeline.Placed) error {
	film := timelines.TimelineOf(clip.Track).ID
	for _, track := range s.TracksOf(clip.Nested) {
		own := s.TracksOf(film, track.Delivery...)
		written := s.Read(timelines).wordsOn(own)
		cues := slices.DeleteFunc(projectCues(s.CuesOn(track.ID).All(), clip), func(cue Cue) bool { return isDuplicate(cue, written) })
		track.Timeline = film
		track.Spoken = track.Spoken && !slices.ContainsFunc(own, func(t Track) bool { return t.Spoken })
		if len(track.Delivery) == 0 || !track.Spoken && len(cues) == 0 {
			continue
		}
		made, err := s.AddTrack(track)
		if err != nil {
			return err
		}
		if err := s.AddCues(made, cues...); err != nil {
			return err
		}
	}
	return nil
}
