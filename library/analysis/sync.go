package analysis

import (
	"context"
	"math"
	"slices"

	"caskfilm/library/decode"
	"caskfilm/media/mediatime"
)

// Sync relates two recordings of one event: the other's time t is the reference's Offset + t × (1 + Drift/1,000,000).
type Sync struct {
	Found  bool
	Offset mediatime.Ticks
	Drift  float64
	// Confidence is from 0 to 1. It is low when another offset fits almost as well, as with music that loops.
	Confidence float64
}

// Doubtful reports whether the offset should be checked by eye.
func (s Sync) Doubtful() bool { return s.Confidence < 0.5 }

const (
	// syncRate keeps the band that every microphone hears, and is still far finer than a millisecond once peaks are interpolated.
	syncRate = 4000
	// An excerpt is short enough that drift does not blur it.
	excerptLength = 5 * syncRate
	maxExcerpts   = 16
	// minClarity is how many standard deviations a match must stand above chance.
	// It must also stand clear of the runner-up, unless it is so far above chance that the sound simply repeats.
	minClarity, certainClarity, maxRunnerUp = 7, 20, 0.9
	// maxLoneRunnerUp is maxRunnerUp for a match that no other bears out.
	maxLoneRunnerUp = 0.7
	// Two matches agree if they differ by no more than offsetTolerance seconds plus what the worst clock would drift between them.
	offsetTolerance, maxDrift = 0.02, 500e-6
	// Over less than minDriftSpan seconds, drift cannot be told from noise.
	minDriftSpan = 15
)

// Sync lines up two recordings. Excerpts from across the shorter are each sought in all of the longer,
// and a line is fitted through where they are found.
func (r Run) Sync(ctx context.Context, reference, other *decode.Source) (Sync, error) {
	return Cached(r, "sync", func() (Sync, error) {
		long, short := reference, other
		if short.Media.Duration > long.Media.Duration {
			long, short = short, long
		}
		excerpts, err := r.Part(0, 0.2).excerpts(ctx, short)
		if err != nil {
			return Sync{}, err
		}
		search := newCorrelator(excerpts)
		add := func(left, right float32) { search.add(float64(left + right)) }
		if err := r.Part(0.2, 1).EachSample(ctx, long, syncRate, add); err != nil {
			return Sync{}, err
		}
		matches := search.finish()
		if long != reference {
			for i, m := range matches {
				matches[i].at, matches[i].offset = m.at+m.offset, -m.offset
			}
		}
		return fitSync(matches), nil
	}, reference, other)
}

// excerpt is some of a recording, from a sample on.
type excerpt struct {
	start   int
	samples []float64
}

func (r Run) excerpts(ctx context.Context, source *decode.Source) ([]excerpt, error) {
	total := int(mediatime.PerSecond(syncRate).Count(source.Media.Duration))
	excerpts := make([]excerpt, min(total/excerptLength+1, maxExcerpts))
	for i := 1; i < len(excerpts); i++ {
		excerpts[i].start = (total - excerptLength) * i / (len(excerpts) - 1)
	}
	n := 0
	err := r.EachSample(ctx, source, syncRate, func(left, right float32) {
		for i := range excerpts {
			if e := &excerpts[i]; n >= e.start && n < e.start+excerptLength {
				e.samples = append(e.samples, float64(left+right))
			}
		}
		n++
	})
	return excerpts, err
}

// match says that the middle of an excerpt, at a time in its own recording, is offset later in the other. Both are in seconds.
type match struct {
	at, offset float64
	// clarity is how far it stands above chance, and runnerUp the same for the best other place.
	clarity, runnerUp float64
}

func fitSync(matches []match) Sync {
	matches = slices.DeleteFunc(matches, func(m match) bool {
		return m.clarity < minClarity || (m.clarity < certainClarity && m.runnerUp > maxRunnerUp*m.clarity)
	})
	var agreed []match
	bestWeight := 0.0
	for _, anchor := range matches {
		group, weight := []match{}, 0.0
		for _, m := range matches {
			if math.Abs(m.offset-anchor.offset) <= offsetTolerance+maxDrift*math.Abs(m.at-anchor.at) {
				group = append(group, m)
				weight = weight + m.clarity - m.runnerUp/2
			}
		}
		if weight > bestWeight {
			agreed, bestWeight = group, weight
		}
	}
	if len(agreed) == 0 || (len(agreed) == 1 && agreed[0].runnerUp > maxLoneRunnerUp*agreed[0].clarity) {
		return Sync{}
	}
	// Medians, because a match can be an echo or a pitch period out.
	var slopes, offsets []float64
	doubt := 1.0
	for i, a := range agreed {
		doubt *= a.runnerUp / a.clarity
		for _, b := range agreed[:i] {
			if math.Abs(a.at-b.at) >= minDriftSpan {
				slopes = append(slopes, (a.offset-b.offset)/(a.at-b.at))
			}
		}
	}
	drift := 0.0
	if len(slopes) > 0 {
		drift = quantile(slopes, 0.5)
	}
	for _, m := range agreed {
		offsets = append(offsets, m.offset-drift*m.at)
	}
	offset := quantile(offsets, 0.5)
	confidence := (1 - doubt) * float64(len(agreed)) / float64(len(matches))
	return Sync{
		Found:      true,
		Offset:     seconds(offset).Round(mediatime.Millisecond / 100),
		Drift:      rounded(drift*1e6, 1),
		Confidence: rounded(confidence, 2),
	}
}
