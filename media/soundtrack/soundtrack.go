// Package soundtrack has the rules that every app mixes by: how music ducks and ends, and how much of a mix is worked out.
package soundtrack

import (
	"caskfilm/media/mediatime"
)

// The ducking that suits music under speech. Levels are in dB.
const (
	DuckDepth     = 12
	DuckThreshold = -36
	DuckAttack    = 250 * mediatime.Millisecond
	DuckRelease   = 800 * mediatime.Millisecond
)

// MaxEndFade is the fade of music that is still playing when the film ends.
const MaxEndFade = 2 * mediatime.Second

// EndFade returns that fade for music that has played for so long. It takes at most half.
func EndFade(played mediatime.Ticks) mediatime.Ticks { return min(MaxEndFade, played/2) }

// WithPreroll widens a span to where its mix is worked out, so that filters and ducking stand in it as they do in the whole film.
func WithPreroll(span mediatime.Range) mediatime.Range {
	const preroll = 5 * mediatime.Second
	return mediatime.Range{Start: max(span.Start-preroll, 0), End: span.End + preroll}
}

// MaxRegions is the most stretches of sound in one export.
const MaxRegions = 200_000
