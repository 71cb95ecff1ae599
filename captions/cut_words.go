package captions

import (
	"math"

	"caskfilm/media/mediatime"
)

// LevelFunc gives the level in dB at a time of the timeline near a word. Where that cannot be known, it gives the same for all.
type LevelFunc func(near TimelineWord, at mediatime.Ticks) float64

// CutRange returns the frames to take out of a timeline so that the words of some speech from one up to another are gone.
//
// Each edge lies in the pause beside the words, at its quietest, and the two that are left add up to about the longer of them.
// Where words run together no frame starts between them, and the edge is the quieter of the two on either side.
func CutRange(spoken []TimelineWord, from, to int, frame mediatime.Ticks, level LevelFunc) mediatime.Range {
	// A pause is kept to at most maxPause. Each second by which it is unnatural costs so many dB.
	const maxPause, unnaturalCost = 600 * mediatime.Millisecond, 40
	first, last := spoken[from], spoken[to-1]
	before := mediatime.Range{Start: min(first.JoinedClip.Start, first.Span.Start), End: first.Span.Start}
	after := mediatime.Range{Start: last.Span.End, End: last.JoinedClip.End()}
	if from > 0 && spoken[from-1].Span.End > before.Start {
		before.Start = min(spoken[from-1].Span.End, before.End)
	}
	if to < len(spoken) && spoken[to].Span.Start < after.End {
		after.End = max(spoken[to].Span.Start, after.Start)
	}
	// A long silence beside the words is not theirs, and mostly stays.
	before.Start = max(before.Start, before.End-maxPause)
	after.End = min(after.End, after.Start+maxPause)
	natural := max(before.Length(), after.Length())
	var best mediatime.Range
	least := math.Inf(1)
	ends := cutPointsIn(after, last, frame, level)
	for _, start := range cutPointsIn(before, first, frame, level) {
		for _, end := range ends {
			left := start.at - before.Start + after.End - end.at
			cost := start.cost + end.cost + unnaturalCost*(left-natural).Abs().Over(mediatime.Second)
			if cost < least && start.at <= first.middle() && end.at > last.middle() {
				best, least = mediatime.Range{Start: start.at, End: end.at}, cost
			}
		}
	}
	if best.Empty() { // the words are shorter than a frame
		return mediatime.Range{Start: first.middle().Floor(frame), End: last.middle().Floor(frame) + frame}
	}
	return best
}

// cutPoint is a place to cut, and what counts against it in dB.
type cutPoint struct {
	at   mediatime.Ticks
	cost float64
}

func cutPointsIn(pause mediatime.Range, near TimelineWord, frame mediatime.Ticks, level LevelFunc) (points []cutPoint) {
	const (
		silence = -60 // dB; nothing is gained under it
		// Less of a clip than this, left beside a cut, would be a flash frame.
		minRemainder = 500 * mediatime.Millisecond
		flashCost    = 100
		crowdingCost = 3
	)
	earliest, latest := pause.Start.Ceil(frame), pause.End.Floor(frame)
	for at := min(earliest, latest); at <= max(earliest, latest); at += frame {
		cost := max(level(near, at), silence)
		if left := min(at-near.JoinedClip.Start, near.JoinedClip.End()-at); left == 0 {
			cost = silence
		} else if left < minRemainder {
			cost += flashCost
		} else if min(at-pause.Start, pause.End-at) < frame { // a word's times are never that sure
			cost += crowdingCost
		}
		points = append(points, cutPoint{at: at, cost: cost})
	}
	return points
}
