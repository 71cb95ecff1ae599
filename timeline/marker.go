package timeline

import (
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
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

// Marker is a point or a range on a timeline.
type Marker struct {
	RelativeTime[id.Marker]
	Timeline id.Timeline `json:"timeline" ref:"true"`
	Kind     MarkerKind  `json:"kind"`
	Name     string      `json:"name"`
	Note     string      `json:"note,omitempty"`
	Done     bool        `json:"done,omitempty"`
}

// MarkersOn returns a timeline's markers.
func (s *Set) MarkersOn(film id.Timeline) DeltaList[id.Timeline, id.Marker, Marker, *Marker] {
	return s.Markers.Of(film)
}

// FindMarker returns the marker with an id that a user gave.
func (s *Set) FindMarker(name id.Marker) (Marker, error) {
	marker, err := s.Markers.Find(name)
	return s.MarkersOn(marker.Timeline).Find(name), err
}

// AddMarkers gives ids to some markers, and puts them on a timeline.
func (s *Set) AddMarkers(film id.Timeline, markers ...Marker) error {
	if s.MarkersOn(film).Len()+len(markers) > MaxMarkers {
		return fault.New(fault.OutOfRange, "a timeline has at most %d markers", MaxMarkers)
	}
	for i := range markers {
		markers[i].ID, markers[i].Timeline = id.Next[id.Marker](s.ids), film
	}
	s.MarkersOn(film).Put(markers...)
	return nil
}

// remap takes a timeline's markers along with an edit. None is lost: a note on something that was cut out stays at the cut.
func (s *Set) remap(film id.Timeline, timeMap TimeMap) {
	s.MarkersOn(film).Remap(timeMap)
	s.timeMaps[film] = append(s.timeMaps[film], timeMap)
}

// TimeMaps lists how this draft's edits moved a timeline, in order, for whatever else keeps to its times.
func (s *Set) TimeMaps(film id.Timeline) []TimeMap { return s.timeMaps[film] }
