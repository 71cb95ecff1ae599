// Package music finds the tempo, beats and bars of a piece of music, and refits it to another length by joins at matching bars.
//
//	features   onsets, harmony and timbre, in one pass      features.go
//	beats      the tempo, then each beat                    tempo.go, beats.go
//	bars       the metre, then each downbeat                bars.go
//	refit      where bars match, and a way through them     joins.go, refit.go, ending.go
package music

import (
	"math"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/dsp/window"

	"caskfilm/media/mediatime"
)

// SampleRate is that of the sound that an [Extractor] takes.
const SampleRate = 16000

const (
	onsetWindow, onsetHop = 512, 160
	// onsetsPerSecond is the rate of an onset curve.
	onsetsPerSecond = float64(SampleRate) / onsetHop
	// onsetLead is how far into a step, in steps, a sound starts for that step to show it most.
	onsetLead = -0.2

	stepsPerFrame = 5
	frameLength   = stepsPerFrame * onsetHop * mediatime.Second / SampleRate

	// Pitch needs a longer window than onsets do, and only the low part of the spectrum.
	pitchDecimation, pitchWindow = 4, 1024
	lowestPitch, highestPitch    = 60, 1700 // hertz

	bands, bassBands = 10, 2
	// loudnessExponent turns power into loudness, about as the ear does.
	loudnessExponent = 0.3
)

// bandEdges split the spectrum about as the ear does, so that a bass drum counts for as much as a cymbal.
var bandEdges = [bands + 1]int{1, 3, 5, 8, 13, 21, 34, 55, 90, 150, onsetWindow / 2}

// Features is all that is kept of a sound.
type Features struct {
	// Onsets says how much new sound begins in each step, and BassOnsets how much of that is low.
	Onsets, BassOnsets []float32
	Frames             []Frame
}

// Frame is what is heard in a few steps.
type Frame struct {
	// Chroma is the amplitude of each pitch class, and Bands the loudness of each band.
	Chroma [12]float32
	Bands  [bands]float32
	Power  float32
}

// Extractor gathers the features of a sound, sample by sample.
type Extractor struct {
	Features
	short, long spectrum
	// sum gathers the samples that make one of the long window's.
	sum      float64
	loudness [bands]float64
	frame    Frame
}

// NewExtractor returns one that has heard nothing.
func NewExtractor() *Extractor {
	return &Extractor{short: newSpectrum(onsetWindow, onsetHop), long: newSpectrum(pitchWindow, stepsPerFrame*onsetHop/pitchDecimation)}
}

// Add takes the next sample.
func (e *Extractor) Add(sample float32) {
	e.short.recent = append(e.short.recent, float64(sample))
	e.sum += float64(sample)
	if len(e.short.recent)%pitchDecimation == 0 {
		e.long.recent = append(e.long.recent, e.sum)
		e.sum = 0
	}
	if len(e.short.recent) == onsetWindow {
		e.addStep()
	}
	if len(e.long.recent) == pitchWindow {
		e.addFrame()
	}
}

func (e *Extractor) addStep() {
	powers := e.short.advance()
	var rise, bassRise float64
	for band := range bands {
		power := 0.0
		for _, bin := range powers[bandEdges[band]:bandEdges[band+1]] {
			power += bin
		}
		loudness := math.Pow(power, loudnessExponent)
		rise += max(loudness-e.loudness[band], 0)
		if band < bassBands {
			bassRise = rise
		}
		e.loudness[band] = loudness
		e.frame.Bands[band] += float32(loudness)
		e.frame.Power += float32(power)
	}
	e.Onsets = append(e.Onsets, float32(rise))
	e.BassOnsets = append(e.BassOnsets, float32(bassRise))
}

func (e *Extractor) addFrame() {
	var chroma [12]float64
	for bin, power := range e.long.advance() {
		if class := pitchClasses[bin]; class >= 0 {
			chroma[class] += power
		}
	}
	// The long window's middle lies this many frames back.
	const delay = 2
	e.Frames = append(e.Frames, e.frame)
	e.frame = Frame{}
	for class, power := range chroma {
		e.Frames[max(len(e.Frames)-1-delay, 0)].Chroma[class] = float32(math.Sqrt(power))
	}
}

// pitchClasses has that of each bin of the long window, or -1.
var pitchClasses = func() (classes [pitchWindow/2 + 1]int) {
	const lowestA = 27.5
	for bin := range classes {
		classes[bin] = -1
		if hertz := float64(bin) * SampleRate / pitchDecimation / pitchWindow; hertz >= lowestPitch && hertz <= highestPitch {
			classes[bin] = int(math.Round(12*math.Log2(hertz/lowestA))) % 12
		}
	}
	return classes
}()

// spectrum is a window that hops along a sound.
type spectrum struct {
	hop                     int
	transform               *fourier.FFT
	taper                   window.Values
	recent, tapered, powers []float64
	bins                    []complex128
}

func newSpectrum(size, hop int) spectrum {
	return spectrum{
		hop:       hop,
		transform: fourier.NewFFT(size),
		taper:     window.NewValues(window.Hann, size),
		recent:    make([]float64, size-hop, size),
		tapered:   make([]float64, size),
		powers:    make([]float64, size/2+1),
		bins:      make([]complex128, size/2+1),
	}
}

// advance returns the power in each bin of a full window, and makes room for the next hop.
func (s *spectrum) advance() []float64 {
	s.taper.TransformTo(s.tapered, s.recent)
	for i, bin := range s.transform.Coefficients(s.bins, s.tapered) {
		s.powers[i] = real(bin)*real(bin) + imag(bin)*imag(bin)
	}
	s.recent = append(s.recent[:0], s.recent[s.hop:]...)
	return s.powers
}

// timeOfStep returns when the sound starts that a step shows.
func timeOfStep(step float64) mediatime.Ticks {
	return max(lengthOfSteps(step+onsetLead), 0)
}

func lengthOfSteps(steps float64) mediatime.Ticks {
	return mediatime.Ticks(steps / onsetsPerSecond * float64(mediatime.Second))
}

// stepAt returns the step that shows a sound which starts at a time.
func stepAt(at mediatime.Ticks) int {
	return int(math.Round(at.Over(mediatime.Second)*onsetsPerSecond - onsetLead))
}
