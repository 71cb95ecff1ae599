package analysis

import (
	"math"
	"math/cmplx"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/dsp/window"
)

// searchBlock is how much of a recording is searched at a time. Blocks overlap by an excerpt's length.
const searchBlock = 1 << 17

// correlator looks for excerpts in a recording that is heard once, by cross-correlation.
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
	s := &correlator{transform: fourier.NewFFT(searchBlock), block: make([]float64, excerptLength, searchBlock), start: -excerptLength}
	s.product = make([]complex128, searchBlock/2+1)
	for _, e := range excerpts {
		padded := make([]float64, searchBlock)
		copy(padded, window.Tukey{Alpha: 0.01}.Transform(e.samples))
		s.targets = append(s.targets, target{excerpt: e, spectrum: whiten(s.transform.Coefficients(nil, padded))})
	}
	return s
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

func (s *correlator) add(sample float64) {
	if s.block = append(s.block, sample); len(s.block) < searchBlock {
		return
	}
	const step = searchBlock - excerptLength
	s.spectrum = whiten(s.transform.Coefficients(s.spectrum, s.block))
	for i := range s.targets {
		t := &s.targets[i]
		for bin := range s.product {
			s.product[bin] = s.spectrum[bin] * cmplx.Conj(t.spectrum[bin])
		}
		s.scores = s.transform.Sequence(s.scores, s.product)
		t.findPeaks(s.scores[:step+2], s.start)
	}
	s.block, s.start = append(s.block[:0], s.block[step:]...), s.start+step
}

// findPeaks takes scores either way up, since one microphone may be wired the other way round.
func (t *target) findPeaks(scores []float64, start int) {
	const echoes = syncRate / 10
	for i := 1; i < len(scores)-1; i++ {
		before, score, after := math.Abs(scores[i-1]), math.Abs(scores[i]), math.Abs(scores[i+1])
		t.power, t.count = t.power+score*score, t.count+1
		if score <= t.runnerUp.score || score < before || score < after {
			continue
		}
		found := peak{float64(start+i) + parabolicPeak(before, score, after), score}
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
func (s *correlator) finish() (matches []match) {
	for end := s.start + len(s.block); s.start < end; {
		s.add(0)
	}
	for _, t := range s.targets {
		if chance := math.Sqrt(t.power / t.count); chance > 0 {
			matches = append(matches, match{
				at: (float64(t.start) + float64(len(t.samples))/2) / syncRate, offset: (t.best.at - float64(t.start)) / syncRate,
				clarity: t.best.score / chance, runnerUp: t.runnerUp.score / chance,
			})
		}
	}
	return matches
}
