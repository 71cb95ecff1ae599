// Package export turns a timeline into pictures and sound: a look at one frame and a whole film come from the same plan.
//
//	Gather   the clips and their files as they are now      film.go
//	Plan     a pure function: pieces to copy or encode      plan.go
//	render   parallel ffmpeg workers, and one sound mix     encode.go, soundtrack.go
//	mux      under a temporary name, verify, then rename    mux.go, verify.go, destination.go
package export

import (
	"slices"

	"caskfilm/internal/cache"
	"caskfilm/internal/id"
	"caskfilm/internal/mediatime"
	"caskfilm/internal/project"
	"caskfilm/library"
	"caskfilm/timeline"
)

// Renderer makes looks and exports.
type Renderer struct {
	Cache    *cache.Cache
	Examiner *library.Examiner
}

// Subject is a timeline in a snapshot of a project.
type Subject struct {
	State    *project.State
	Dir      string
	Timeline timeline.Timeline
}

// Duration is the length of the whole film.
func (s Subject) Duration() mediatime.Ticks { return s.State.Cut.Duration(s.Timeline.ID) }

// Film is all that a plan needs to know about a range of a timeline.
type Film struct {
	Format timeline.Format
	Span   mediatime.Range
	// End is where the whole film ends, which may be after the span.
	End mediatime.Ticks
	// Lanes are the tracks, with video from the bottom up.
	Lanes    []Lane
	Sources  map[id.Asset]*Source
	Warnings []string
}

// Lane is the enabled clips of a track that lie in a film's span.
type Lane struct {
	Track timeline.Track
	Clips []timeline.Placed
}

func (s Subject) film(span mediatime.Range, kinds ...timeline.TrackKind) *Film {
	film := &Film{Format: s.Timeline.Format, Span: span, End: s.Duration(), Sources: map[id.Asset]*Source{}}
	for _, track := range s.State.Cut.TracksOf(s.Timeline.ID) {
		if slices.Contains(kinds, track.Kind) {
			clips := slices.DeleteFunc(s.State.Cut.ClipsIn(track.ID, span), func(c timeline.Placed) bool { return c.Disabled })
			film.Lanes = append(film.Lanes, Lane{track, clips})
		}
	}
	return film
}
