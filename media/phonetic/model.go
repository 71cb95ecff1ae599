package phonetic

import (
	_ "embed"
	"encoding/binary"
	"math"
	"slices"
	"sync"
)

//go:embed model/phones.bin
var modelFile []byte

// A phone is three states in a row, each of which has a mixture of Gaussians for each stream.
const (
	statesPerPhone = 3
	modelStates    = phoneCount * statesPerPhone
	mixtureSize    = 4
)

type gaussian struct {
	// peak is the log of the weighted density at the mean, and falloff is 1/2σ².
	peak          float32
	mean, falloff cepstrum
}

type acousticModel [modelStates][streams][mixtureSize]gaussian

var loadModel = sync.OnceValue(func() *acousticModel {
	var stored [modelStates][streams][mixtureSize]struct {
		Weight         float32
		Mean, Variance cepstrum
	}
	if _, err := binary.Decode(modelFile, binary.LittleEndian, &stored); err != nil {
		panic(err) // the file is part of the program
	}
	model := new(acousticModel)
	for state := range model {
		for stream := range streams {
			for i, read := range stored[state][stream] {
				g := gaussian{peak: float32(math.Log(float64(read.Weight))), mean: read.Mean}
				for d, variance := range read.Variance {
					g.peak -= float32(math.Log(float64(variance))) / 2
					g.falloff[d] = 1 / (2 * variance)
				}
				model[state][stream][i] = g
			}
		}
	}
	return model
})

// scores says how much better each state explains a frame than unscripted speech does, as a log ratio.
// So words that are really said gain as they go, and others lose.
type scores [modelStates]float32

const (
	// phoneCost is what unscripted speech pays for each phone, and handicap what it pays for each frame.
	// With less, other languages lose their script; with more, a wrong script is found in any speech.
	phoneCost, handicap = 15, 1.8
	// worstScore keeps a click or a cough from deciding much.
	worstScore = -25
)

// scorer scores the frames of a recording in order. Unscripted speech is the best path through a loop of all phones.
type scorer struct {
	model *acousticModel
	// loop has how far the best path into each state is behind the best of all.
	loop [modelStates]float32
}

func (s *scorer) score(f *feature, into *scores) {
	ended := float32(math.Inf(-1))
	for last := statesPerPhone - 1; last < modelStates; last += statesPerPhone {
		ended = max(ended, s.loop[last])
	}
	for state := modelStates - 1; state >= 0; state-- {
		into[state] = 0
		for stream := range streams {
			into[state] += likelihood(&s.model[state][stream], &f.streams[stream])
		}
		before := ended - phoneCost
		if state%statesPerPhone > 0 {
			before = s.loop[state-1]
		}
		s.loop[state] = max(s.loop[state], before) + into[state]
	}
	unscripted := slices.Max(s.loop[:])
	for state := range into {
		s.loop[state] -= unscripted
		into[state] = max(into[state]-unscripted+handicap, worstScore)
	}
}

// likelihood is that of a mixture's nearest Gaussian, as a log.
func likelihood(mixture *[mixtureSize]gaussian, x *cepstrum) float32 {
	g0, g1, g2, g3 := &mixture[0], &mixture[1], &mixture[2], &mixture[3]
	s0, s1, s2, s3 := g0.peak, g1.peak, g2.peak, g3.peak
	for d, value := range x { // four sums at once keep the processor busy
		d0, d1, d2, d3 := value-g0.mean[d], value-g1.mean[d], value-g2.mean[d], value-g3.mean[d]
		s0 -= d0 * d0 * g0.falloff[d]
		s1 -= d1 * d1 * g1.falloff[d]
		s2 -= d2 * d2 * g2.falloff[d]
		s3 -= d3 * d3 * g3.falloff[d]
	}
	return max(s0, s1, s2, s3)
}

// of is the score of a phone's best state.
func (s *scores) of(phone Phone) float32 {
	return slices.Max(s[int(phone)*statesPerPhone:][:statesPerPhone])
}
