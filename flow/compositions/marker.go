package compositions

import (
	"cmp"
	"slices"
	"strings"

	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/internal/fault"
)

// MarkerArg names a moment.
type MarkerArg struct {
	Name string    `json:"name"`
	Time edit.Time `json:"time,omitempty" doc:"Left out, the marker is removed."`
}

// SetMarker adds, moves or removes a marker. What was timed by it stays where it is.
func SetMarker(e *edit.Edit, in MarkerArg) error {
	name := strings.Join(strings.Fields(in.Name), " ")
	if name == "" || edit.ReadsAsTime(name) {
		return fault.Invalid("%q cannot name a marker, since it is empty or reads as a time; use a word such as reveal", in.Name)
	}
	c := e.Composition()
	markers := slices.Clone(c.Markers)
	i := c.MarkerIndex(name)
	if i < 0 {
		i = len(markers)
		markers = append(markers, model.Marker{})
	}
	if in.Time == "" {
		markers = slices.Delete(markers, i, i+1)
	} else {
		time, err := e.Time("time", in.Time)
		if err != nil {
			return err
		}
		markers[i] = model.Marker{Name: name, Time: time}
	}
	c.Markers = sortedMarkers(markers)
	e.SetComposition(c)
	return nil
}

func sortedMarkers(markers []model.Marker) []model.Marker {
	slices.SortStableFunc(markers, func(a, b model.Marker) int { return cmp.Compare(a.Time, b.Time) })
	return markers
}
