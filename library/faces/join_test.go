package faces

import (
	"fmt"
	"testing"

	"caskfilm/media/face"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

// stay is a face that is seen at one place from one tenth of a second to another.
func stay(from, to int, x, score float64) (trail []Sighting) {
	for tenth := from; tenth <= to; tenth++ {
		box := raster.RectAt(raster.Point{X: x, Y: 0.4}, raster.Point{X: 0.1, Y: 0.2})
		trail = append(trail, Sighting{At: mediatime.Ticks(tenth) * face.Interval, Box: box, Score: score})
	}
	return trail
}

func TestTrailsAreJoinedOnlyWithinAShotAndAReach(t *testing.T) {
	for name, c := range map[string]struct {
		trails [][]Sighting
		cuts   []mediatime.Ticks
		// want has each track's span, guesses and whether it is sure.
		want string
	}{
		"a chunk ends": {trails: [][]Sighting{stay(0, 19, 0.1, 0.9), stay(20, 49, 0.1, 0.9)}, want: "[0 5 0 true]"},
		"hidden":       {trails: [][]Sighting{stay(0, 19, 0.1, 0.9), stay(30, 49, 0.2, 0.9)}, want: "[0 5 10 true]"},
		"gone too long": {
			trails: [][]Sighting{stay(0, 10, 0.1, 0.9), stay(30, 49, 0.1, 0.9)}, want: "[0 1.3 1 true][2.7 5 1 true]",
		},
		"too far": {trails: [][]Sighting{stay(0, 19, 0.1, 0.9), stay(20, 49, 0.7, 0.9)}, want: "[0 2.2 1 true][1.7 5 1 true]"},
		"a cut": {
			trails: [][]Sighting{stay(0, 19, 0.1, 0.9), stay(20, 49, 0.1, 0.9)}, cuts: []mediatime.Ticks{2 * mediatime.Second},
			want: "[0 2 0 true][2 5 0 true]",
		},
		"faint":     {trails: [][]Sighting{stay(0, 49, 0.1, 0.5)}, want: "[0 5 0 false]"},
		"seen once": {trails: [][]Sighting{stay(20, 20, 0.1, 0.7)}, want: "[1.7 2.3 2 false]"},
	} {
		got := ""
		for _, track := range (findings{Watched: mediatime.Range{End: 5 * mediatime.Second}, Cuts: c.cuts, Trails: c.trails}).tracks() {
			guesses := 0
			for _, sighting := range track.Sightings {
				if sighting.Score == 0 {
					guesses++
				}
			}
			got += fmt.Sprintf("[%s %s %d %v]", track.Span.Start.Decimal(), track.Span.End.Decimal(), guesses, track.Sure())
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}
