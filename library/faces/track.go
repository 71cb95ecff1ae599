package faces

import (
	"sort"

	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

// Track is one face, followed through one shot. A face that is lost for long, or seen again after a cut, starts another.
type Track struct {
	// Span is the source time in which the face is in view. A still's has no ends.
	Span mediatime.Range
	// Sightings are in order, and there is at least one. They may reach past the time that was asked about.
	Sightings []Sighting
	// Confidence is how likely it is that this is a face, from 0 to 1.
	Confidence float64
}

// Sighting is where a face is in one frame.
type Sighting struct {
	At mediatime.Ticks
	// Box reaches from the brows to the chin and from cheek to cheek, in fractions of the picture as it is shown.
	// It passes the picture's edge where the face does.
	Box raster.Rect
	// Score is the detector's in this frame, from 0 to 1. It is 0 where the face was not seen, and the box is a guess.
	Score float64
}

// sure is the least confidence at which a track is all but always a face.
const sure = 0.6

// Sure reports whether the track can be taken for a face. Framing wants only those, and a redaction wants the doubtful ones too.
func (t Track) Sure() bool { return t.Confidence >= sure }

// BoxAt returns where the face is at a source time. The first and last sightings are held.
func (t Track) BoxAt(at mediatime.Ticks) raster.Rect {
	next := sort.Search(len(t.Sightings), func(i int) bool { return t.Sightings[i].At > at })
	before, after := t.Sightings[max(next-1, 0)], t.Sightings[min(next, len(t.Sightings)-1)]
	if before.At == after.At {
		return before.Box
	}
	part := float64(at-before.At) / float64(after.At-before.At)
	between := func(a, b raster.Point) raster.Point { return a.Add(b.Sub(a).Times(part)) }
	return raster.Rect{Min: between(before.Box.Min, after.Box.Min), Max: between(before.Box.Max, after.Box.Max)}
}

// Head returns the box that holds the hair, ears and chin around a face's box.
func Head(face raster.Rect) raster.Rect {
	return face.SubRect(raster.Rect{Min: raster.Point{X: -0.2, Y: -0.55}, Max: raster.Point{X: 1.2, Y: 1.1}})
}
