package dsp

import (
	"math"

	"gonum.org/v1/gonum/dsp/fourier"
)

const (
	// Sound is cleaned in slices, each of which overlaps the next by half.
	sliceLength, sliceHop, bands = 1024, 512, 513
	// The noise in a band is judged by its quietest moment within noiseReach groups of slices either way, which is about a second.
	groupLength, noiseReach = 16, 6
	// noiseBias is how far, in power, such a quietest moment lies under the noise's average.
	noiseBias = 3.5
)

type spectrum [2][]complex128

// denoiser is a Wiener filter that learns steady noise from the pauses around each moment.
type denoiser struct {
	source *tape
	fft    *fourier.FFT
	wave   []float64
	// ahead holds the slices that have been analysed and not yet cleaned. The next starts at analysed.
	ahead    []spectrum
	analysed int64
	// quietest holds each recent group's least power in each band.
	quietest [][bands]float64

	smoothed, noise, cleaned [bands]float64
	// heard counts the slices since the last that was digital silence.
	heard int
}

// Denoise lowers steady noise, such as hiss, hum and fans, by up to some dB.
func Denoise(in Stream, decibels float64) Stream {
	d := &denoiser{source: newTape(in, sliceLength), fft: fourier.NewFFT(sliceLength), wave: make([]float64, sliceLength), analysed: -sliceHop}
	for range noiseReach {
		d.analyseGroup()
	}
	tail, floor := make([]Sample, sliceHop), Amplitude(-decibels)
	return inBlocks(sliceHop, func(first int64, block []Sample) {
		if first/sliceHop%groupLength == 0 {
			d.analyseGroup()
		}
		slice := d.clean(floor)
		for side := range slice {
			d.fft.Sequence(d.wave, slice[side])
			for i := range block {
				block[i][side] = tail[i][side] + float32(d.wave[i]*sliceWindow[i]/sliceLength)
				tail[i][side] = float32(d.wave[sliceHop+i] * sliceWindow[sliceHop+i] / sliceLength)
			}
		}
	}).Skip(sliceHop)
}

// sliceWindow is applied twice, and its overlapping squares add up to one.
var sliceWindow = func() (window [sliceLength]float64) {
	for i := range window {
		window[i] = math.Sin(math.Pi * float64(i) / sliceLength)
	}
	return window
}()

func (s spectrum) power(band int) float64 {
	l, r := s[0][band], s[1][band]
	return real(l)*real(l) + imag(l)*imag(l) + real(r)*real(r) + imag(r)*imag(r)
}

func (d *denoiser) analyseGroup() {
	const settling = 8 // slices; until then the smoothed power says nothing of the noise
	var least [bands]float64
	for band := range least {
		least[band] = math.Inf(1)
	}
	for range groupLength {
		samples := d.source.stretch(d.analysed, sliceLength)
		var slice spectrum
		for side := range slice {
			for i, sample := range samples {
				d.wave[i] = float64(sample[side]) * sliceWindow[i]
			}
			slice[side] = d.fft.Coefficients(nil, d.wave)
		}
		if d.heard++; peakOf(samples) < 1e-9 {
			d.heard = 0
		}
		for band := range least {
			if d.smoothed[band] += (slice.power(band) - d.smoothed[band]) / 4; d.heard > settling {
				least[band] = min(least[band], d.smoothed[band])
			}
		}
		d.ahead, d.analysed = append(d.ahead, slice), d.analysed+sliceHop
	}
	d.quietest = append(d.quietest[max(len(d.quietest)-2*noiseReach, 0):], least)
	for band := range least {
		for i := range d.quietest {
			least[band] = min(least[band], d.quietest[i][band])
		}
		if d.noise[band] = 1e-20; !math.IsInf(least[band], 1) {
			d.noise[band] += noiseBias * least[band]
		}
	}
}

// clean leans on how clean the last slice came out, which keeps what is left of the noise from twittering.
func (d *denoiser) clean(floor float64) spectrum {
	const memory = 0.96
	slice := d.ahead[0]
	d.ahead = d.ahead[1:]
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
