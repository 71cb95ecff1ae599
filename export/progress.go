package export

import (
	"sync"

	"caskfilm/engine/jobs"
	"caskfilm/export/mix"
)

// Costs are in encoded frames, and are rough: they only pace the progress bar and the estimate.
const (
	muxCost = 0.002
	// Encoding a second of sound takes as long as soundPixels of picture.
	soundPixels = 1_500_000
	// pixelsPerSecond is what one core encodes.
	pixelsPerSecond = 60_000_000
)

func (p *Plan) soundCost(n int64) float64 {
	return float64(n) / mix.SampleRate * soundPixels / float64(p.Format.Width*p.Format.Height)
}

// progressMeter turns work done by several workers into one figure.
type progressMeter struct {
	report func(jobs.Progress)

	mu          sync.Mutex
	done, total float64
	stage       string
}

// verifyShare is the part of the bar that is kept for verifying.
const verifyShare = 0.05

func (m *progressMeter) addWork(cost float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.total += cost
}

func (m *progressMeter) setStage(stage string) {
	m.mu.Lock()
	m.stage = stage
	m.mu.Unlock()
	m.advance(0)
}

func (m *progressMeter) advance(cost float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.done += cost
	m.report(jobs.Progress{Fraction: (1 - verifyShare) * min(m.done/m.total, 1), Stage: m.stage})
}
