package captions

import (
	"cmp"
	"slices"
	"strings"

	"caskfilm/engine/entity"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/speech"
	"caskfilm/timeline"
)

// Limits on a project's words.
const (
	MaxWords  = 400_000 // in one transcript: a day of fast speech
	MaxCues   = 50_000  // written by hand or imported, on one track
	MaxTracks = 50      // on one timeline
)

// Set is all the transcripts and caption tracks of a project.
type Set struct {
	Transcripts entity.Table[id.Transcript, Transcript]
	Lines       entity.Table[id.Line, Line]
	Tracks      entity.Table[id.Captions, Track]
	Cues        *timeline.DeltaLists[id.Captions, id.Cue, Cue, *Cue]
	ids         id.Counters
}

// NewSet returns an empty set that takes its ids from the counters.
func NewSet(ids id.Counters) *Set {
	cues := timeline.NewDeltaLists[id.Captions, id.Cue](func(cue Cue) id.Captions { return cue.Track })
	return &Set{
		Transcripts: entity.NewTable[id.Transcript, Transcript](),
		Lines:       entity.NewTable[id.Line, Line](),
		Tracks:      entity.NewTable[id.Captions, Track](),
		Cues:        cues,
		ids:         ids,
	}
}

// Draft returns a copy to edit.
func (s *Set) Draft(ids id.Counters) *Set {
	return &Set{Transcripts: s.Transcripts.Draft(), Lines: s.Lines.Draft(), Tracks: s.Tracks.Draft(), Cues: s.Cues.Draft(), ids: ids}
}

// Collections lists the tables that a project stores.
func (s *Set) Collections() []entity.Collection {
	return []entity.Collection{s.Transcripts, s.Tracks, s.Lines, s.Cues}
}

// transcriptID has the asset's own number, since an asset has at most one.
func transcriptID(asset id.Asset) id.Transcript {
	return id.Transcript(id.Transcript("").Kind() + strings.TrimPrefix(string(asset), asset.Kind()))
}

// TranscriptOf returns an asset's transcript, if it has one.
func (s *Set) TranscriptOf(asset id.Asset) (Transcript, bool) {
	return s.Transcripts.Get(transcriptID(asset))
}

// LinesOf lists an asset's lines in order of time.
func (s *Set) LinesOf(asset id.Asset) (lines []Line) {
	for line := range s.Lines.Values() {
		if line.Asset == asset {
			lines = append(lines, line)
		}
	}
	return lines // they were given their ids in that order
}

// Attach gives an asset a transcript in place of any that it had, unless the two are the same. The lines have no ids yet.
func (s *Set) Attach(transcript Transcript, lines []Line) error {
	lines = slices.DeleteFunc(slices.Clone(lines), func(line Line) bool { return len(line.Words) == 0 })
	slices.SortStableFunc(lines, func(a, b Line) int { return cmp.Compare(a.Words[0].Start, b.Words[0].Start) })
	old, _ := s.TranscriptOf(transcript.Asset)
	if old == transcript && slices.EqualFunc(s.LinesOf(transcript.Asset), lines, Line.sameContent) {
		return nil
	}
	s.Detach(transcript.Asset)
	s.Transcripts.Put(transcriptID(transcript.Asset), transcript)
	count := 0
	for _, line := range lines {
		count += len(line.Words)
		if count > MaxWords {
			return fault.New(fault.OutOfRange, "a transcript has at most %d words", MaxWords)
		}
		line.ID = id.Next[id.Line](s.ids)
		line.Asset = transcript.Asset
		line.Words = slices.Clone(line.Words)
		s.putLine(line)
	}
	return nil
}

func (l Line) sameContent(other Line) bool {
	return l.Speaker == other.Speaker && slices.EqualFunc(l.Words, other.Words, func(a, b speech.Word) bool {
		a.ID = b.ID
		return a == b
	})
}

// putLine gives an id to each word that has none, and removes a line that has no words.
func (s *Set) putLine(line Line) {
	for i := range line.Words {
		if line.Words[i].ID == "" {
			line.Words[i].ID = id.Next[id.Word](s.ids)
		}
	}
	s.Lines.Put(line.ID, line)
	if len(line.Words) == 0 {
		s.Lines.Delete(line.ID)
	}
}

// Detach removes an asset's transcript.
func (s *Set) Detach(asset id.Asset) {
	for _, line := range s.LinesOf(asset) {
		s.Lines.Delete(line.ID)
	}
	s.Transcripts.Delete(transcriptID(asset))
}

// Follow brings the caption tracks into line with what an edit did to their timelines. A cue for something that was cut out goes with it.
func (s *Set) Follow(timelines *timeline.Set) {
	for _, track := range slices.Collect(s.Tracks.Values()) {
		if _, exists := timelines.All.Get(track.Timeline); !exists {
			s.RemoveTrack(track.ID)
		}
		for _, timeMap := range timelines.TimeMaps(track.Timeline) {
			s.rippleCues(track.ID, timeMap)
		}
	}
}

// Ripple moves the cues of all a timeline's tracks.
func (s *Set) Ripple(film id.Timeline, timeMap timeline.TimeMap) {
	for _, track := range s.TracksOf(film) {
		s.rippleCues(track.ID, timeMap)
	}
}

func (s *Set) rippleCues(track id.Captions, timeMap timeline.TimeMap) {
	s.CuesOn(track).Remap(timeMap)
	s.CuesOn(track).Remove(func(cue timeline.RelativeTime[id.Cue]) bool { return cue.Length == 0 })
}
