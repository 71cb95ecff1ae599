package timeline

import (
	"cmp"
	"slices"

	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// BeatPattern says which beats the cuts go to. The zero value takes each to the one that is nearest.
type BeatPattern struct {
	// Every gives each clip so many beats.
	Every int
	// Fill shares all the beats among the clips.
	Fill bool
}

// BeatResult says where [Set.CutToBeats] could not do as it was asked.
type BeatResult struct {
	// Missed could reach no beat, and Joined run on into the next clip. Both keep their lengths.
	Missed, Joined []Placed
	// Miscounted end on a beat, but their shots do not have the number that was due to them.
	Miscounted []BeatCount
}

// BeatCount is how many beats a shot has, up to the end of its last clip.
type BeatCount struct {
	Clip        id.Clip
	Beats, Want int
}

// CutToBeats ripples the ends of some clips of one track onto beats, which are on frames and in order.
// A clip without enough source ends on an earlier beat. Clips that run on into one another are one shot, and only its end moves.
//
//	beats   |    |    |    |    |
//	before  [ A    ][ B  ][ C      ]
//	after   [ A ][ B      ][ C ]
func (s *Set) CutToBeats(clips []Placed, beats []mediatime.Ticks, pattern BeatPattern, media MediaLookup) (result BeatResult) {
	var shots [][]Placed
	from := 0
	for i, clip := range clips {
		if slices.ContainsFunc(s.Linked(clip), s.actionContinues) {
			result.Joined = append(result.Joined, clip)
		} else {
			shots = append(shots, clips[from:i+1])
			from = i + 1
		}
	}
	var trims []ClipTrim
	var moved mediatime.Ticks
	for i, shot := range shots {
		clip := shot[len(shot)-1]
		start := clip.Start + moved
		linked := s.Linked(clip)
		ahead := beatsAfter(beats, shot[0].Start+moved)
		// Of those, the clip can end on the ones from first up to beyond.
		first := len(ahead) - len(beatsAfter(ahead, start))
		beyond, _ := slices.BinarySearch(ahead, start+clip.Length+s.spareAfter(linked, media)+1)
		musicIsOver := len(beats) > 1 && clip.End() > 2*beats[len(beats)-1]-beats[len(beats)-2]
		if first >= beyond || pattern == (BeatPattern{}) && musicIsOver {
			result.Missed = append(result.Missed, clip)
			continue
		}
		want := pattern.Every
		if left := len(shots) - i; pattern.Fill {
			want = max((len(ahead)+left/2)/left, 1)
		}
		count := min(max(want, first+1), beyond)
		end := ahead[count-1]
		if want == 0 {
			// A shot that is a whole number of beats long stays so, which puts a run of them back together after a ripple.
			const rounding = 45 * mediatime.Millisecond // a frame at the usual rates
			if end = nearest(ahead[first:beyond], clip.End()+moved); (end - clip.End() - moved).Abs() > rounding {
				end = nearest(ahead[first:beyond], clip.End())
			}
		} else if count != want && (!pattern.Fill || i == len(shots)-1) { // in filling, later shots make up for it
			result.Miscounted = append(result.Miscounted, BeatCount{Clip: clip.ID, Beats: count, Want: want})
		}
		by := end - start - clip.Length
		trims = append(trims, ClipTrim{Clips: linked, By: TrimDelta{End: by}})
		moved += by
	}
	s.RippleTrim(trims...)
	return result
}

func nearest(beats []mediatime.Ticks, to mediatime.Ticks) mediatime.Ticks {
	return slices.MinFunc(beats, func(a, b mediatime.Ticks) int { return cmp.Compare((a - to).Abs(), (b - to).Abs()) })
}

// beatsAfter leaves out a beat just after a time too, since that is the one that a clip there starts on.
func beatsAfter(beats []mediatime.Ticks, start mediatime.Ticks) []mediatime.Ticks {
	first, _ := slices.BinarySearch(beats, start+1)
	if first+1 < len(beats) && 2*(beats[first]-start) < beats[first+1]-beats[first] {
		first++
	}
	return beats[first:]
}

func (s *Set) spareAfter(clips []Placed, media MediaLookup) mediatime.Ticks {
	spare := MaxLength
	for _, clip := range clips {
		extent, _ := s.ExtentOf(clip.Clip, media)
		_, after := extent.Spare(clip.Clip, s.FrameOf(clip.Clip))
		spare = min(spare, after)
	}
	return spare
}

// actionContinues reports whether the next clip takes up the source where one leaves it, at whatever speed or as a freeze frame.
// Moving that end would skip or repeat some of the action.
func (s *Set) actionContinues(clip Placed) bool {
	next, adjoins := s.Next(clip)
	if !adjoins || clip.IsGraphic() || clip.FreezeAt != nil || clip.Asset != next.Asset || clip.Nested != next.Nested {
		return adjoins && clip.ContinuesInto(next)
	}
	// An in point is rounded to the source's frames, and a length to the film's.
	step := clip.SourceOf(mediatime.Span(clip.End(), s.FrameOf(clip.Clip))).Length()
	if next.FreezeAt != nil {
		return (*next.FreezeAt - clip.SourceTime(clip.End())).Abs() <= step
	}
	return (next.SourceTime(next.Start) - clip.SourceTime(clip.End())).Abs() < step
}
