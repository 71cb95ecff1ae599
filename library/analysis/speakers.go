package analysis

import (
	"slices"

	"caskfilm/media/mediatime"
)

// SpeakerTurn is a time from which one of some speakers is talking.
type SpeakerTurn struct {
	At      mediatime.Ticks
	Speaker int
}

// TurnStep is the time that each level given to [SpeakerTurns] stands for.
const TurnStep = 50 * mediatime.Millisecond

// Silent is the level, in dB, of a microphone that is not recording.
const Silent = -120

// SpeakerTurns finds who is speaking, from the level of each one's microphone.
// No turn is shorter than some time, and a grunt does not take one.
func SpeakerTurns(microphones [][]float32, minDuration mediatime.Ticks) (turns []SpeakerTurn) {
	// A speaker must have most of the next second, and is cut to just before the first word.
	const ahead, anticipation = int(mediatime.Second / TurnStep), 2
	leaders, minSteps := leadingSpeakers(microphones), int((minDuration+TurnStep-1)/TurnStep)
	since := 0
	for i, speaker := range leaders {
		if speaker < 0 {
			continue
		}
		tooShort := i-anticipation-since < minSteps || len(leaders)-i < minSteps
		if len(turns) > 0 && (speaker == turns[len(turns)-1].Speaker || tooShort) {
			continue
		}
		own, others := 0, 0
		for _, next := range leaders[i:min(i+ahead, len(leaders))] {
			if next == speaker {
				own++
			} else if next >= 0 {
				others++
			}
		}
		if 5*own >= 2*ahead && own > 2*others {
			if len(turns) > 0 {
				since = i - anticipation
			}
			turns = append(turns, SpeakerTurn{At: mediatime.Ticks(since) * TurnStep, Speaker: speaker})
		}
	}
	return turns
}

// leadingSpeakers returns the microphone that clearly leads at each step, or -1.
func leadingSpeakers(microphones [][]float32) []int {
	// All in dB. Gains are evened out only so far, or a microphone that only overhears would count as much as the speaker's.
	const maxLevelling, clearLead, speechRange = 10, 3, 20
	var loud []float32
	for _, levels := range microphones {
		loud = append(loud, quantile(slices.Clone(levels), 0.98))
	}
	top, leaders := slices.Max(loud), make([]int, len(microphones[0]))
	for i := range leaders {
		best, second := float32(2*Silent), float32(2*Silent)
		for speaker, levels := range microphones {
			level := levels[i] + min(top-loud[speaker], maxLevelling)
			second = max(second, min(level, best))
			if level > best {
				best, leaders[i] = level, speaker
			}
		}
		if best < second+clearLead || best < max(top-speechRange, digitalSilence) {
			leaders[i] = -1
		}
	}
	return leaders
}
