package analysis

import (
	"math"
	"math/cmplx"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/dsp/window"

	"caskfilm/media/dsp"
)

// searchBlock is how much of a recording is searched at a time. Blocks overlap by an excerpt's length.
const searchBlock = 1 << 17

// correlator looks for excerpts in a recording that is read once, by cross-correlation.
type correlator struct {
	transform *fourier.FFT
	targets   []target
	// block holds the samples from start on. It begins with silence, so that an excerpt may hang over the start.
	block []float64
	start int

	spectrum, product []complex128
	scores            []float64
}

// target is an excerpt and the best places found for it so far, in samples.
type target struct {
	excerpt
	spectrum       []complex128
	best, runnerUp peak
	// power and count give the spread of the scores, which is that of chance.
	power, count float64
}

type peak struct{ at, score float64 }

func newCorrelator(excerpts []excerpt) *correlator {
	c := &correlator{transform: fourier.NewFFT(searchBlock), block: make([]float64, excerptLength, searchBlock), start: -excerptLength}
	c.product = make([]complex128, searchBlock/2+1)
	for _, e := range excerpts {
		padded := make([]float64, searchBlock)
		copy(padded, window.Tukey{Alpha: 0.01}.Transform(e.samples))
		c.targets = append(c.targets, target{excerpt: e, spectrum: whiten(c.transform.Coefficients(nil, padded))})
	}
	return c
}

// whiten evens out a spectrum. Otherwise hum, bass and the microphones' own colour would outweigh the detail that gives a sharp peak.
func whiten(spectrum []complex128) []complex128 {
	const bandBins, floor = 256, 0.01
	levels, overall := make([]float64, len(spectrum)/bandBins+2), 1e-9
	for i, bin := range spectrum {
		size := cmplx.Abs(bin)
		levels[(i+bandBins/2)/bandBins] += size / bandBins
		overall += size / float64(len(spectrum))
	}
	for i := range spectrum {
		band, along := i/bandBins, float64(i%bandBins)/bandBins
		spectrum[i] *= complex(1/(levels[band]*(1-along)+levels[band+1]*along+floor*overall), 0)
	}
	clear(spectrum[:bandBins])
	return spectrum
}

func (c *correlator) add(sample float64) {
	c.block = append(c.block, sample)
	if len(c.block) < searchBlock {
		return
	}
	const step = searchBlock - excerptLength
	c.spectrum = whiten(c.transform.Coefficients(c.spectrum, c.block))
	for i := range c.targets {
		t := &c.targets[i]
		for bin := range c.product {
			c.product[bin] = c.spectrum[bin] * cmplx.Conj(t.spectrum[bin])
		}
		c.scores = c.transform.Sequence(c.scores, c.product)
		t.findPeaks(c.scores[:step+2], c.start)
	}
	c.block = append(c.block[:0], c.block[step:]...)
	c.start += step
}

// findPeaks takes scores either way up, since one microphone may be wired the other way round.
func (t *target) findPeaks(scores []float64, start int) {
	const echoes = syncRate / 10
	for i := 1; i < len(scores)-1; i++ {
		before, score, after := math.Abs(scores[i-1]), math.Abs(scores[i]), math.Abs(scores[i+1])
		t.power += score * score
		t.count++
		if score <= t.runnerUp.score || score < before || score < after {
			continue
		}
		found := peak{at: float64(start+i) + dsp.ParabolicPeak(before, score, after), score: score}
		switch apart := math.Abs(found.at-t.best.at) > echoes; {
		case score > t.best.score && apart:
			t.best, t.runnerUp = found, t.best
		case score > t.best.score:
			t.best = found
		case apart:
			t.runnerUp = found
		}
	}
}

// finish searches what is left, and returns each excerpt's best match.
func (c *correlator) finish() (matches []match) {
	for end := c.start + len(c.block); c.start < end; {
		c.add(0)
	}
	for _, t := range c.targets {
		if chance := math.Sqrt(t.power / t.count); chance > 0 {
			matches = append(matches, match{
				at:       (float64(t.start) + float64(len(t.samples))/2) / syncRate,
				offset:   (t.best.at - float64(t.start)) / syncRate,
				clarity:  t.best.score / chance,
				runnerUp: t.runnerUp.score / chance,
			})
		}
	}
	return matches
}
