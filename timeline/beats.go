package timeline

import (
	"cmp"
	"slices"
	"sort"

	"caskfilm/media/mediatime"
)

// Rhythm says which beats the cuts go to. The zero value takes each to the one that is nearest.
type Rhythm struct {
	// Every gives each clip so many beats.
	Every int
	// Fill shares all the beats among the clips.
	Fill bool
}

// CutToBeats ripples the ends of some clips of one track onto beats, which are on frames and in order.
// A clip without enough source ends on an earlier beat. It lists those that could reach none, and so keep their lengths.
//
//	beats   |    |    |    |    |
//	before  [ A    ][ B  ][ C      ]
//	after   [ A ][ B      ][ C ]
func (s *Set) CutToBeats(clips []Placed, beats []mediatime.Ticks, rhythm Rhythm, media Media) (missed []Placed) {
	var trims []Retrim
	var moved mediatime.Ticks
	for i, clip := range clips {
		start, frame, together := clip.Start+moved, s.FrameOf(clip.Clip), s.Linked(clip)
		spare := MaxLength
		for _, each := range together {
			extent, _ := s.ExtentOf(each.Clip, media)
			_, after := extent.Spare(each.Clip, frame)
			spare = min(spare, after)
		}
		// A beat just after the start is the one that the clip starts on, so it does not count.
		first := sort.Search(len(beats), func(i int) bool { return beats[i] > start })
		if first+1 < len(beats) && 2*(beats[first]-start) < beats[first+1]-beats[first] {
			first++
		}
		ahead := beats[first:]
		reachable := ahead[:sort.Search(len(ahead), func(i int) bool { return ahead[i] > start+clip.Length+spare })]
		if len(reachable) == 0 {
			missed = append(missed, clip)
			continue
		}
		var end mediatime.Ticks
		switch left := len(clips) - i; {
		case rhythm.Fill:
			end = reachable[min(max((len(ahead)+left/2)/left, 1), len(reachable))-1]
		case rhythm.Every > 0:
			end = reachable[min(rhythm.Every, len(reachable))-1]
		case len(beats) > 1 && clip.End() > 2*beats[len(beats)-1]-beats[len(beats)-2]: // the music is over
			missed = append(missed, clip)
			continue
		default:
			end = slices.MinFunc(reachable, func(a, b mediatime.Ticks) int { return cmp.Compare((a - clip.End()).Abs(), (b - clip.End()).Abs()) })
		}
		by := end - start - clip.Length
		trims, moved = append(trims, Retrim{together, Nudge{End: by}}), moved+by
	}
	s.RippleTrim(trims...)
	return missed
}
