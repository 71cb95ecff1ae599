package dsp

import (
	"math"

	"gonum.org/v1/gonum/dsp/fourier"
)

const (
	// Sound is filtered in STFT frames, each of which overlaps the next by half.
	fftSize, fftHop, bins = 1024, 512, 513
	// Minimum statistics: the noise in a bin is estimated from its least power within noiseRadius groups of frames, about a second.
	groupLength, noiseRadius = 16, 6
	// noiseBias is how far, in power, such a minimum lies under the noise's average.
	noiseBias = 3.5
)

type spectrum [2][]complex128

// denoiser is a Wiener filter that learns steady noise from the pauses around each moment.
type denoiser struct {
	source *Buffer
	fft    *fourier.FFT
	wave   []float64
	// pending holds the frames that have been analysed and not yet filtered. The next starts at analysed.
	pending  []spectrum
	analysed int64
	// minima holds each recent group's least power in each bin.
	minima [][bins]float64

	smoothed, noise, cleaned [bins]float64
	// sinceSilence counts the frames since the last that was digital silence.
	sinceSilence int
}

// Denoise lowers steady noise, such as hiss, hum and fans, by up to some dB.
func Denoise(in Stream, decibels float64) Stream {
	d := &denoiser{source: NewBuffer(in, fftSize), fft: fourier.NewFFT(fftSize), wave: make([]float64, fftSize), analysed: -fftHop}
	for range noiseRadius {
		d.analyseGroup()
	}
	tail := make([]Sample, fftHop)
	floor := Amplitude(-decibels)
	return inBlocks(fftHop, func(first int64, block []Sample) {
		if first/fftHop%groupLength == 0 {
			d.analyseGroup()
		}
		frame := d.filterNext(floor)
		for side := range frame {
			d.fft.Sequence(d.wave, frame[side])
			for i := range block {
				block[i][side] = tail[i][side] + float32(d.wave[i]*fftWindow[i]/fftSize)
				tail[i][side] = float32(d.wave[fftHop+i] * fftWindow[fftHop+i] / fftSize)
			}
		}
	}).Skip(fftHop)
}

// fftWindow is applied twice, and its overlapping squares add up to one.
var fftWindow = func() (window [fftSize]float64) {
	for i := range window {
		window[i] = math.Sin(math.Pi * float64(i) / fftSize)
	}
	return window
}()

func (s spectrum) power(bin int) float64 {
	l, r := s[0][bin], s[1][bin]
	return real(l)*real(l) + imag(l)*imag(l) + real(r)*real(r) + imag(r)*imag(r)
}

func (d *denoiser) analyseGroup() {
	const settlingFrames = 8 // until then the smoothed power says nothing of the noise
	var minimum [bins]float64
	for bin := range minimum {
		minimum[bin] = math.Inf(1)
	}
	for range groupLength {
		samples := d.source.Window(d.analysed, fftSize)
		var frame spectrum
		for side := range frame {
			for i, sample := range samples {
				d.wave[i] = float64(sample[side]) * fftWindow[i]
			}
			frame[side] = d.fft.Coefficients(nil, d.wave)
		}
		d.sinceSilence++
		if peakOf(samples) < 1e-9 {
			d.sinceSilence = 0
		}
		for bin := range minimum {
			d.smoothed[bin] += (frame.power(bin) - d.smoothed[bin]) / 4
			if d.sinceSilence > settlingFrames {
				minimum[bin] = min(minimum[bin], d.smoothed[bin])
			}
		}
		d.pending = append(d.pending, frame)
		d.analysed += fftHop
	}
	d.minima = append(d.minima[max(len(d.minima)-2*noiseRadius, 0):], minimum)
	for bin := range minimum {
		for i := range d.minima {
			minimum[bin] = min(minimum[bin], d.minima[i][bin])
		}
		d.noise[bin] = 1e-20
		if !math.IsInf(minimum[bin], 1) {
			d.noise[bin] += noiseBias * minimum[bin]
		}
	}
}

// filterNext estimates the signal mostly from the last frame's output (decision-directed), which keeps down musical noise.
func (d *denoiser) filterNext(floor float64) spectrum {
	const smoothing = 0.96
	frame := d.pending[0]
	d.pending = d.pending[1:]
	for bin, noise := range d.noise {
		power := frame.power(bin)
		signal := smoothing*d.cleaned[bin] + (1-smoothing)*max(power-noise, 0)
		gain := signal / (signal + noise)
		d.cleaned[bin] = gain * gain * power
		gain = max(gain, floor)
		frame[0][bin] *= complex(gain, 0)
		frame[1][bin] *= complex(gain, 0)
	}
	return frame
}
