package music

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"caskfilm/media/mediatime"
)

// tiny keeps silence from being divided by.
const tiny = 1e-9

// beatSound is what is heard in one beat.
type beatSound struct {
	// chroma and timbre are unit vectors, and level is in dB.
	chroma [12]float64
	timbre [bands]float64
	level  float64
	// bassAttack is how hard its bass is struck.
	bassAttack float64
}

// beatSounds describes each beat. The last lasts as long as the one before it.
func (f *Features) beatSounds(times []mediatime.Ticks) []beatSound {
	sounds := make([]beatSound, len(times))
	for i, start := range times {
		next := min(i+1, len(times)-1)
		sounds[i] = f.describe(mediatime.Span(start, times[next]-times[next-1]))
	}
	return sounds
}

func (f *Features) describe(beat mediatime.Range) (sound beatSound) {
	frames := f.framesIn(beat)
	power := tiny
	for _, frame := range frames {
		for band, loudness := range frame.Bands {
			sound.timbre[band] += float64(loudness)
		}
		power += float64(frame.Power) / float64(len(frames))
	}
	sound.chroma = chromaOf(frames)
	floats.Scale(1/(floats.Norm(sound.timbre[:], 2)+tiny), sound.timbre[:])
	sound.level = 10 * math.Log10(power)

	const reach = 3 // steps
	step := min(stepAt(beat.Start), len(f.Onsets)-1)
	sound.bassAttack = float64(slices.Max(f.BassOnsets[max(step-reach, 0):min(step+reach+1, len(f.Onsets))]))
	return sound
}

// chromaOf returns the harmony of some frames, as a unit vector.
func chromaOf(frames []Frame) (chroma [12]float64) {
	for i := range frames {
		for class, amplitude := range frames[i].Chroma {
			chroma[class] += float64(amplitude)
		}
	}
	floats.Scale(1/(floats.Norm(chroma[:], 2)+tiny), chroma[:])
	return chroma
}

func (f *Features) framesIn(span mediatime.Range) []Frame {
	index := func(at mediatime.Ticks) int {
		return min(max(int(at.Round(frameLength)/frameLength), 0), len(f.Frames))
	}
	return f.Frames[index(span.Start):index(span.End)]
}

// distance is how unlike two beats are in harmony, timbre and level. Another chord is about 1.
func (s *beatSound) distance(other *beatSound) float64 {
	const timbreWeight, decibelsPerUnit = 1.5, 12
	return floats.Distance(s.chroma[:], other.chroma[:], 2) +
		timbreWeight*floats.Distance(s.timbre[:], other.timbre[:], 2) +
		math.Abs(s.level-other.level)/decibelsPerUnit
}
