package timelines

import (
	"cmp"
	"slices"
	"strings"

	"caskfilm/engine/session"
	"caskfilm/film/compile"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// MarkerArg is what a marker says besides its time and name. What is left out stays as it is.
type MarkerArg struct {
	End  *edit.Seconds       `json:"end,omitempty" doc:"Makes it a range."`
	Kind timeline.MarkerKind `json:"kind,omitempty"`
	Note *string             `json:"note,omitempty" max:"2000"`
	Done *bool               `json:"done,omitempty" doc:"For a todo."`
}

// AddMarker marks a time.
func AddMarker(e *edit.Edit, on edit.TimelineArg, at edit.Seconds, name string, m MarkerArg) error {
	subject, err := e.Subject(on.TimelineID)
	if err != nil {
		return err
	}
	marker, err := m.applyTo(timeline.Marker{Kind: timeline.Note}, &at, name, subject.Timeline.Format.Rate)
	if err != nil {
		return err
	}
	markers := []timeline.Marker{marker}
	err = e.Timelines.AddMarkers(subject.Timeline.ID, markers...)
	e.Report.ID = string(markers[0].ID)
	return err
}

// SetMarker changes a marker. A range that is moved keeps its length.
func SetMarker(e *edit.Edit, which id.Marker, at *edit.Seconds, name string, m MarkerArg) error {
	marker, err := e.Timelines.FindMarker(which)
	if err != nil {
		return err
	}
	film, _ := e.Timelines.All.Get(marker.Timeline)
	marker, err = m.applyTo(marker, at, name, film.Format.Rate)
	if err != nil {
		return err
	}
	e.Timelines.MarkersOn(film.ID).Put(marker)
	return nil
}

func (m MarkerArg) applyTo(marker timeline.Marker, at *edit.Seconds, name string, rate mediatime.Rate) (timeline.Marker, error) {
	marker.Start = rate.Snap(at.Or(marker.Start))
	marker.Length = rate.Snap(m.End.Or(marker.Start+marker.Length)) - marker.Start
	marker.Name = cmp.Or(strings.TrimSpace(name), marker.Name)
	marker.Kind = cmp.Or(m.Kind, marker.Kind)
	marker.Note = *cmp.Or(m.Note, &marker.Note)
	marker.Done = *cmp.Or(m.Done, &marker.Done)
	if marker.Start < 0 || marker.Length < 0 || marker.Start+marker.Length > timeline.MaxLength {
		return marker, fault.New(fault.OutOfRange, "at and end must lie within %s, and end may not come first", mediatime.Span(0, timeline.MaxLength))
	}
	return marker, session.CheckName(marker.Name)
}

// RemoveMarkers removes markers.
func RemoveMarkers(e *edit.Edit, one id.Marker, more []id.Marker) error {
	names := edit.JoinIDs(one, more)
	if len(names) == 0 {
		return fault.Invalid("give marker_id or marker_ids; marker_list shows the ids")
	}
	gone, films := map[id.Marker]bool{}, map[id.Timeline]bool{}
	for _, name := range edit.SkipDeleted(e, names, e.Timelines.Markers.Get) {
		marker, err := e.Timelines.Markers.Find(name)
		if err != nil {
			return err
		}
		gone[name], films[marker.Timeline] = true, true
	}
	for film := range films {
		e.Timelines.MarkersOn(film).Remove(func(m timeline.RelativeTime[id.Marker]) bool { return gone[m.ID] })
	}
	return nil
}

// MarkerList is a page of markers, in order of time.
type MarkerList struct {
	Markers []edit.Marker `json:"markers"`
	session.Paging
}

// ListMarkers reads those of a kind, or of all, in a part of a timeline.
func ListMarkers(c edit.Call, part edit.RangeArg, kind timeline.MarkerKind, page session.Page) (list MarkerList, err error) {
	subject, span, err := c.FindOpenRange(part)
	if err != nil {
		return list, err
	}
	markers := slices.DeleteFunc(MarkersIn(subject, span), func(m timeline.Marker) bool { return cmp.Or(kind, m.Kind) != m.Kind })
	list.Markers, list.Paging = session.PageOf(markers, page, edit.ShowMarker)
	return list, nil
}

// MarkersIn lists the markers that touch a span, in order of time.
func MarkersIn(subject compile.Subject, span mediatime.Range) []timeline.Marker {
	return slices.DeleteFunc(subject.State.Timelines.MarkersOn(subject.Timeline.ID).All(), func(m timeline.Marker) bool {
		return !span.Overlaps(mediatime.Span(m.Start, max(m.Length, 1)))
	})
}
