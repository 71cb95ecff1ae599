package exports

import (
	"slices"

	"caskfilm/film/edit"
	"caskfilm/film/interchange"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

func cleanMarker(marker timeline.Marker) timeline.Marker {
	marker.Name, marker.Note = cleanText(marker.Name, "Marker", 200), cleanText(marker.Note, "", 2000)
	return marker
}

// importMarkers puts a list of markers on a timeline, but for those that it has already.
// They go by its timecode if that leaves them inside the film, and otherwise count from the list's own start.
func importMarkers(e *edit.Edit, list interchange.Document, name id.Timeline) error {
	film, err := e.Timelines.All.Find(name)
	if err != nil {
		return err
	}
	for range list.Items {
		return fault.Invalid("timeline_id is for a file of only markers, and this one has clips; leave it out")
	}
	rate := film.Format.Rate
	shift := list.Format.Rate.Time(list.Start.Frame) - rate.Time(film.TimecodeAt(0).Frame)
	outside := func(m timeline.Marker) bool { return m.Start+shift < 0 || m.Start+shift > e.Timelines.Duration(name) }
	if slices.ContainsFunc(list.Markers, outside) {
		shift = 0
	}
	type remark struct {
		at         mediatime.Ticks
		name, note string
	}
	known := map[remark]bool{}
	for _, marker := range e.Timelines.MarkersOn(name).All() {
		known[remark{marker.Start, marker.Name, marker.Note}] = true
	}
	var markers []timeline.Marker
	for _, marker := range lists.Map(list.Markers, cleanMarker) {
		marker.Start, marker.Length = rate.Snap(marker.Start+shift), rate.Snap(marker.Length)
		if marker.Start > e.Timelines.Duration(name) {
			e.Warn("Some markers lie past the end of %s; they may be for another cut.", name)
		}
		if !known[remark{marker.Start, marker.Name, marker.Note}] {
			markers = append(markers, marker)
		}
	}
	e.Report.ID = string(name)
	return e.Timelines.AddMarkers(name, markers...)
}
