package compositions

import (
	"slices"

	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/internal/fault"
	"caskfilm/internal/lists"
	"caskfilm/media/mediatime"
)

// ShiftArg is where to open or close up time, and by how much.
type ShiftArg struct {
	At edit.Time    `json:"at"`
	By edit.Seconds `json:"by" min:"-86400" max:"86400" doc:"Seconds. Less than 0 closes up."`
}

// ShiftTime moves all that happens at or after a time, and the end with it.
//
//	before  [ A   ][ B   ]
//	after   [ A   ]    [ B   ]
func ShiftTime(e *edit.Edit, in ShiftArg) error {
	at, err := e.Time("at", in.At)
	if err != nil {
		return err
	}
	by, c := in.By.Ticks(), e.Composition()
	shift := func(time mediatime.Ticks) mediatime.Ticks {
		if time < at {
			return time
		}
		return max(time+by, 0)
	}
	for _, node := range slices.Collect(e.Nodes.Values()) {
		shifted, dropped := node.ShiftedFrom(at, by)
		if node.Parent == "" || node.ID == c.Backdrop && node.Start == 0 {
			shifted.Start = 0
		}
		if shifted.Span().Empty() {
			return fault.Invalid("%s shows from %v, and would have no time left; delete it first, or close up less", node.Label(), node.Span())
		}
		if dropped > 0 {
			e.Warn("%s has lost %d keyframes, which later ones moved past.", node.Label(), dropped)
		}
		e.Nodes.Put(node.ID, shifted)
	}
	for _, sound := range slices.Collect(e.Sounds.Values()) {
		sound.At = shift(sound.At)
		e.Sounds.Put(sound.ID, sound)
	}
	c.Markers = sortedMarkers(lists.Map(c.Markers, func(marker model.Marker) model.Marker {
		marker.Time = shift(marker.Time)
		return marker
	}))
	if c.Tempo.BPM != 0 {
		c.Tempo.Offset = shift(c.Tempo.Offset)
	}
	c.Duration = shift(c.Duration)
	e.SetComposition(c)
	return nil
}
