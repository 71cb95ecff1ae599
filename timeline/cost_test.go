package timeline

import (
	"fmt"
	"maps"
	"testing"

	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/media/transition"
)

// largeFixture has so many linked pairs of clips with dissolves between them, as many markers, and a second timeline that nests the first.
func largeFixture(t *testing.T, count int) fixture {
	b := newFixture(t)
	var markers []Marker
	for i := range count {
		at, picture, sound := mediatime.Ticks(4*i)*second, b.newClip('A', 0, 4), b.newClip('S', 1, 4)
		picture.Link = id.Next[id.Link](b.ids)
		sound.Link = picture.Link
		if i < count-1 {
			picture.Transition = &Transition{transition.Style{Kind: "dissolve"}, Sides{second, second}}
		}
		b.Add(picture, at)
		b.Add(sound, at)
		markers = append(markers, Marker{RelativeTime: RelativeTime[id.Marker]{Start: at}})
	}
	b.AddMarkers(b.film, markers...)
	other, _ := b.AddTimeline(b.TimelineOf(b.tracks[0].ID))
	b.Add(Clip{Track: b.TracksOf(other)[0].ID, Nested: b.film, Length: second}, 0)
	b = b.commit()
	b.MarkersOn(b.film).Len()
	return b
}

// Work is counted as allocations, and as questions about the media.
func TestACommitCostsWhatItTouched(t *testing.T) {
	few, many := largeFixture(t, 20), largeFixture(t, 2000)
	near := func(s *Set) Placed {
		clip, _ := s.ClipAt("track_1", s.Duration("timeline_1")-10*second)
		return clip
	}
	for name, edit := range map[string]func(*Set){
		"a ripple": func(s *Set) { s.RippleTrim(ClipTrim{s.Linked(near(s)), trimDelta(0, -1)}) },
		"a slip":   func(s *Set) { s.Slip(s.Linked(near(s)), second) },
		"a new marker": func(s *Set) {
			s.AddMarkers("timeline_1", Marker{RelativeTime: RelativeTime[id.Marker]{Start: 9 * second}})
		},
		"a marker's end": func(s *Set) {
			s.MarkersOn("timeline_1").Remove(func(m RelativeTime[id.Marker]) bool { return m.ID == "marker_3" })
		},
		"an empty track":  func(s *Set) { s.AddTrack("timeline_1", Audio, "") },
		"another's clips": func(s *Set) { s.Slip(s.clipsNesting("timeline_1"), second) },
	} {
		cost := func(b fixture) (work float64) {
			media := func(asset id.Asset) (Extent, bool) {
				work++
				return anyMedia(asset)
			}
			return testing.AllocsPerRun(1, func() {
				draft, unused := b.Draft(maps.Clone(b.ids)), []id.Asset{"U"}
				edit(draft)
				if _, err := draft.Settle(media, unused); err != nil || draft.Check(media, unused) != nil {
					t.Fatalf("%s was refused", name)
				}
			}) + work
		}
		if small, large := cost(few), cost(many); large > 2*small {
			t.Errorf("%s costs %v among 20 clips, and %v among 2,000", name, small, large)
		}
	}
}

func BenchmarkRipple(b *testing.B) {
	for _, count := range []int{0, MaxMarkers} {
		b.Run(fmt.Sprint(count, " markers"), func(b *testing.B) {
			set := NewSet(id.Counters{})
			film, _ := set.AddTimeline(Timeline{Format: mediatime.DefaultFormat})
			name := set.Add(Clip{Track: "track_1", Asset: "A", Length: 4 * second}, 0)
			markers := make([]Marker, count)
			for i := range markers {
				markers[i].Start = mediatime.Ticks(i) * second
			}
			set.AddMarkers(film, markers...)
			for b.Loop() {
				draft := set.Draft(set.ids)
				clip, _ := draft.Clip(name)
				draft.RippleTrim(ClipTrim{[]Placed{clip}, trimDelta(0, 1)})
			}
		})
	}
}
