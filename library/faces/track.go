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
	// Seen runs from where it was first found to where it last was, and lies within that. Shot is as much of its shot as was watched.
	Seen, Shot mediatime.Range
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
	// Score is the detector's about then, from 0 to 1. It is 0 where the face was not seen, and the box is a guess.
	Score float64
}

// sure is the least confidence at which a track is all but always a face.
const sure = 0.6

// Sure reports whether the track can be taken for a face. Framing wants only those, and a redaction wants the doubtful ones too.
func (t Track) Sure() bool { return t.Confidence >= sure }

// BoxAt returns where the face is at a source time. The first and last sightings are held.
func (t Track) BoxAt(at mediatime.Ticks) raster.Rect {
	next := sort.Search(len(t.Sightings), func(i int) bool { return t.Sightings[i].At > at })
	return boxAlong(t.Sightings[max(next-1, 0)], t.Sightings[min(next, len(t.Sightings)-1)], at)
}

// boxAlong returns the box at a time of a face that moves evenly through two sightings. Only between them does its size change.
func boxAlong(a, b Sighting, at mediatime.Ticks) raster.Rect {
	if a.At == b.At {
		return a.Box
	}
	part := float64(at-a.At) / float64(b.At-a.At)
	between := func(from, to raster.Point, part float64) raster.Point { return from.Add(to.Sub(from).Times(part)) }
	centre, half := between(a.Box.Centre(), b.Box.Centre(), part), between(a.Box.Size(), b.Box.Size(), min(part, 1)).Times(0.5)
	return raster.Rect{Min: centre.Sub(half), Max: centre.Add(half)}
}

// Head returns the box that holds the hair, ears and chin around a face's box.
func Head(face raster.Rect) raster.Rect {
	return face.SubRect(raster.Rect{Min: raster.Point{X: -0.2, Y: -0.55}, Max: raster.Point{X: 1.2, Y: 1.1}})
}
