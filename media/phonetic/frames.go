// Package phonetic finds where known words are spoken in a recording, and where a speaker hesitates.
//
// Sound becomes frames of mel cepstra, a small acoustic model scores each frame against every phone, and a Viterbi search
// fits the words' phones to the scores. The model is of English, and other languages use its nearest phones.
package phonetic

import (
	"math"

	"gonum.org/v1/gonum/dsp/fourier"

	"caskfilm/media/mediatime"
)

const (
	// SampleRate is that of the sound that is analysed.
	SampleRate = 16000
	// Step is the time that each frame stands for.
	Step = 10 * mediatime.Millisecond
)

// These are what the model was trained with.
const (
	hop, windowSize, fftSize = 160, 410, 512
	bands, coefficients      = 25, 13
	lowestHertz, topHertz    = 130, 6800
	preEmphasis, lifter      = 0.97, 22
)

// Frame describes the sound of one step.
type Frame struct {
	// Bands is the power in each mel band, in half decibels over the least that is told from silence.
	Bands [bands]uint8
	// Pitch is in steps of 2 Hz, and is 0 where the sound is not voiced.
	Pitch uint8
}

// Analyser turns samples into frames. Each frame's window is centred on its step.
type Analyser struct {
	Frames   []Frame
	samples  []float64
	fft      *fourier.FFT
	windowed []float64
	spectrum []complex128
}

// NewAnalyser returns one that is at the start of a recording.
func NewAnalyser() *Analyser {
	return &Analyser{
		samples:  make([]float64, (pitchWindow-hop)/2, pitchWindow),
		fft:      fourier.NewFFT(fftSize),
		windowed: make([]float64, fftSize),
	}
}

// Add takes the next sample, from -1 to 1.
func (a *Analyser) Add(sample float32) {
	a.samples = append(a.samples, float64(sample))
	if len(a.samples) == pitchWindow {
		a.Frames = append(a.Frames, a.analyse())
		a.samples = append(a.samples[:0], a.samples[hop:]...)
	}
}

func (a *Analyser) analyse() (frame Frame) {
	const leastDecibels = -85
	window := a.samples[(pitchWindow-windowSize)/2-1:]
	for i, weight := range hamming {
		a.windowed[i] = weight * (window[i+1] - preEmphasis*window[i])
	}
	a.spectrum = a.fft.Coefficients(a.spectrum, a.windowed)
	for band, filter := range melFilters {
		power := 1e-20
		for i, weight := range filter.weights {
			bin := a.spectrum[filter.firstBin+i]
			power += weight * (real(bin)*real(bin) + imag(bin)*imag(bin))
		}
		frame.Bands[band] = uint8(min(max(2*(10*math.Log10(power)-leastDecibels), 0), math.MaxUint8))
	}
	frame.Pitch = uint8(pitchOf(a.samples) / 2)
	return frame
}

var hamming = func() (weights [windowSize]float64) {
	for i := range weights {
		weights[i] = 0.54 - 0.46*math.Cos(2*math.Pi*float64(i)/(windowSize-1))
	}
	return weights
}()

// melFilter is a triangle of unit area.
type melFilter struct {
	firstBin int
	weights  []float64
}

var melFilters = func() (filters [bands]melFilter) {
	mel := func(hertz float64) float64 { return math.Log(1 + hertz/700) }
	edge := func(i int) int {
		at := mel(lowestHertz) + (mel(topHertz)-mel(lowestHertz))*float64(i)/(bands+1)
		return int(math.Round(700 * (math.Exp(at) - 1) * fftSize / SampleRate))
	}
	for band := range filters {
		low, peak, high := edge(band), edge(band+1), edge(band+2)
		filters[band].firstBin = low
		for bin := low; bin < high; bin++ {
			height := min(float64(bin-low)/float64(peak-low), float64(high-bin)/float64(high-peak))
			filters[band].weights = append(filters[band].weights, height*2/float64(high-low))
		}
	}
	return filters
}()

// level is the frame's loudness in dB, on the scale of its bands.
func (f Frame) level() float32 {
	var loudest uint8
	for _, band := range f.Bands {
		loudest = max(loudest, band)
	}
	return float32(loudest) / 2
}

// Pack returns frames as bytes to store.
func Pack(frames []Frame) []byte {
	packed := make([]byte, 0, len(frames)*(bands+1))
	for _, frame := range frames {
		packed = append(append(packed, frame.Bands[:]...), frame.Pitch)
	}
	return packed
}

// Unpack is the inverse of [Pack].
func Unpack(packed []byte) []Frame {
	frames := make([]Frame, len(packed)/(bands+1))
	for i := range frames {
		own := packed[i*(bands+1):]
		frames[i] = Frame{Bands: [bands]uint8(own), Pitch: own[bands]}
	}
	return frames
}
