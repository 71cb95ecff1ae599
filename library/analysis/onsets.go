package analysis

import (
	"context"
	"math"
	"math/cmplx"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/dsp/window"

	"caskfilm/library/decode"
)

const (
	onsetRate, onsetWindow, onsetHop = 16000, 512, 160
	// onsetsPerSecond is the rate of an onset curve.
	onsetsPerSecond = float64(onsetRate) / onsetHop
	// onsetLead is how far into a step, in steps, a sound starts for that step to show it most.
	onsetLead = -0.2
)

// bandEdges split the spectrum about as the ear does, so that a bass drum counts for as much as a cymbal.
var bandEdges = []int{1, 3, 5, 8, 13, 21, 34, 55, 90, 150, onsetWindow / 2}

// onsets returns, for each step of a file, how much new sound begins there.
func (r Run) onsets(ctx context.Context, source *decode.Source) (curve []float32, err error) {
	transform, taper := fourier.NewFFT(onsetWindow), window.NewValues(window.Hann, onsetWindow)
	recent, tapered := make([]float64, onsetWindow-onsetHop, onsetWindow), make([]float64, onsetWindow)
	spectrum, before := make([]complex128, onsetWindow/2+1), make([]float64, len(bandEdges))
	err = r.EachSample(ctx, source, onsetRate, func(left, right float32) {
		recent = append(recent, float64(left+right))
		if len(recent) < onsetWindow {
			return
		}
		taper.TransformTo(tapered, recent)
		transform.Coefficients(spectrum, tapered)
		rise := 0.0
		for band, end := range bandEdges[1:] {
			power := 0.0
			for _, bin := range spectrum[bandEdges[band]:end] {
				power += real(bin * cmplx.Conj(bin))
			}
			loudness := math.Pow(power, 0.3)
			rise += max(loudness-before[band], 0)
			before[band] = loudness
		}
		curve = append(curve, float32(rise))
		recent = append(recent[:0], recent[onsetHop:]...)
	})
	return curve, err
}
