package timeline

import (
	"cmp"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/mediatime"
)

// MaxMarkers is the most that a timeline has.
const MaxMarkers = 5000

// MarkerKind says what a marker is for.
type MarkerKind string

const (
	Note    MarkerKind = "note"
	ToDo    MarkerKind = "todo"
	Chapter MarkerKind = "chapter"
)

// MarkerKinds lists them all.
var MarkerKinds = []MarkerKind{Note, ToDo, Chapter}

// Marker is a point or a range on a timeline. Like a clip, it is stored by its distance from the one before, so a ripple changes one.
type Marker struct {
	ID       id.Marker       `json:"id"`
	Timeline id.Timeline     `json:"timeline"`
	After    id.Marker       `json:"after,omitempty"`
	Gap      mediatime.Ticks `json:"gap,omitempty"`
	Length   mediatime.Ticks `json:"length,omitempty"`

	Kind MarkerKind `json:"kind"`
	Name string     `json:"name"`
	Note string     `json:"note,omitempty"`
	Done bool       `json:"done,omitempty"`
}

// Marked is a marker with its time.
type Marked struct {
	Marker
	Start mediatime.Ticks
}

// MarkersOf lists a timeline's markers in order of time.
func (s *Set) MarkersOf(film id.Timeline) (all []Marked) {
	following := map[id.Marker]Marker{}
	for marker := range s.Markers.Values() {
		if marker.Timeline == film {
			following[marker.After] = marker
		}
	}
	for last := (Marked{}); len(all) < len(following); all = append(all, last) {
		next, ok := following[last.ID]
		if !ok {
			break
		}
		last = Marked{next, last.Start + next.Gap}
	}
	return all
}

// FindMarker returns the marker with an id that a user gave.
func (s *Set) FindMarker(name id.Marker) (Marked, error) {
	marker, err := s.Markers.Find(name)
	if err != nil {
		return Marked{}, err
	}
	found := Marked{marker, marker.Gap}
	for range s.Markers.Len() {
		if marker.After != "" {
			marker, _ = s.Markers.Get(marker.After)
			found.Start += marker.Gap
		}
	}
	return found, nil
}

// PutMarker adds a marker, or replaces the one with its id.
func (s *Set) PutMarker(marker Marked) (id.Marker, error) {
	others := slices.DeleteFunc(s.MarkersOf(marker.Timeline), func(m Marked) bool { return m.ID == marker.ID })
	if len(others) >= MaxMarkers {
		return "", fault.New(fault.OutOfRange, "a timeline has at most %d markers", MaxMarkers)
	}
	if marker.ID == "" {
		marker.ID = id.Next[id.Marker](s.ids)
	}
	s.chain(append(others, marker))
	return marker.ID, nil
}

// RemoveMarkers takes some markers off a timeline.
func (s *Set) RemoveMarkers(film id.Timeline, gone func(Marked) bool) {
	var kept []Marked
	for _, marker := range s.MarkersOf(film) {
		if gone(marker) {
			s.Markers.Delete(marker.ID)
		} else {
			kept = append(kept, marker)
		}
	}
	s.chain(kept)
}

// moveMarkers never removes one: a note on something that was cut out stays at the cut.
func (s *Set) moveMarkers(film id.Timeline, move func(mediatime.Ticks) mediatime.Ticks) {
	markers := s.MarkersOf(film)
	format, _ := s.Timelines.Get(film)
	for i, marker := range markers {
		if markers[i].Start = max(move(marker.Start), 0); marker.Length > 0 {
			// A range goes by its last instant, so that what is inserted at its end stays outside it.
			markers[i].Length = max(format.Format.Rate.Snap(move(marker.Start+marker.Length-1))-markers[i].Start, 0)
		}
	}
	s.chain(markers)
}

// chain stores all of a timeline's markers.
func (s *Set) chain(markers []Marked) {
	slices.SortFunc(markers, func(a, b Marked) int { return cmp.Or(cmp.Compare(a.Start, b.Start), id.Compare(a.ID, b.ID)) })
	var last Marked
	for _, marker := range markers {
		marker.After, marker.Gap = last.ID, marker.Start-last.Start
		if stored, _ := s.Markers.Get(marker.ID); stored != marker.Marker {
			s.Markers.Put(marker.ID, marker.Marker)
		}
		last = marker
	}
}
