package dsp

import (
	"math"

	"gonum.org/v1/gonum/dsp/fourier"
)

const (
	// Sound is cleaned in slices, each of which overlaps the next by half.
	fftSize, fftHop, bins = 1024, 512, 513
	// The noise in a band is judged by its quietest moment within noiseReach groups of slices either way, which is about a second.
	groupLength, noiseRadius = 16, 6
	// noiseBias is how far, in power, such a quietest moment lies under the noise's average.
	noiseBias = 3.5
)

type spectrum [2][]complex128

// denoiser is a Wiener filter that learns steady noise from the pauses around each moment.
type denoiser struct {
	source *streamBuffer
	fft    *fourier.FFT
	wave   []float64
	// pending holds the slices that have been analysed and not yet cleaned. The next starts at analysed.
	pending  []spectrum
	analysed int64
	// minima holds each recent group's least power in each band.
	minima [][bins]float64

	smoothed, noise, cleaned [bins]float64
	// sinceSilence counts the slices since the last that was digital silence.
	sinceSilence int
}

// Denoise lowers steady noise, such as hiss, hum and fans, by up to some dB.
func Denoise(in Stream, decibels float64) Stream {
	d := &denoiser{source: newStreamBuffer(in, fftSize), fft: fourier.NewFFT(fftSize), wave: make([]float64, fftSize), analysed: -fftHop}
	for range noiseRadius {
		d.analyseGroup()
	}
	tail, floor := make([]Sample, fftHop), Amplitude(-decibels)
	return inBlocks(fftHop, func(first int64, block []Sample) {
		if first/fftHop%groupLength == 0 {
			d.analyseGroup()
		}
		slice := d.filterNext(floor)
		for side := range slice {
			d.fft.Sequence(d.wave, slice[side])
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

func (s spectrum) power(band int) float64 {
	l, r := s[0][band], s[1][band]
	return real(l)*real(l) + imag(l)*imag(l) + real(r)*real(r) + imag(r)*imag(r)
}

func (d *denoiser) analyseGroup() {
	const settling = 8 // slices; until then the smoothed power says nothing of the noise
	var least [bins]float64
	for band := range least {
		least[band] = math.Inf(1)
	}
	for range groupLength {
		samples := d.source.window(d.analysed, fftSize)
		var slice spectrum
		for side := range slice {
			for i, sample := range samples {
				d.wave[i] = float64(sample[side]) * fftWindow[i]
			}
			slice[side] = d.fft.Coefficients(nil, d.wave)
		}
		if d.sinceSilence++; peakOf(samples) < 1e-9 {
			d.sinceSilence = 0
		}
		for band := range least {
			if d.smoothed[band] += (slice.power(band) - d.smoothed[band]) / 4; d.sinceSilence > settling {
				least[band] = min(least[band], d.smoothed[band])
			}
		}
		d.pending, d.analysed = append(d.pending, slice), d.analysed+fftHop
	}
	d.minima = append(d.minima[max(len(d.minima)-2*noiseRadius, 0):], least)
	for band := range least {
		for i := range d.minima {
			least[band] = min(least[band], d.minima[i][band])
		}
		if d.noise[band] = 1e-20; !math.IsInf(least[band], 1) {
			d.noise[band] += noiseBias * least[band]
		}
	}
}

// filterNext leans on how clean the last slice came out, which keeps what is left of the noise from twittering.
func (d *denoiser) filterNext(floor float64) spectrum {
	const memory = 0.96
	slice := d.pending[0]
	d.pending = d.pending[1:]
	for band, noise := range d.noise {
		power := slice.power(band)
		signal := memory*d.cleaned[band] + (1-memory)*max(power-noise, 0)
		gain := signal / (signal + noise)
		d.cleaned[band], gain = gain*gain*power, max(gain, floor)
		slice[0][band] *= complex(gain, 0)
		slice[1][band] *= complex(gain, 0)
	}
	return slice
}
