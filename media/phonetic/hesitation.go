package phonetic

import (
	"math"
	"slices"

	"caskfilm/media/mediatime"
)

// Hesitations finds each "uh" or "um" in a gap between words. One with other sound close by may be part of words that were missed.
func Hesitations(frames []Frame, gap mediatime.Range) (found []mediatime.Range) {
	const overlap, reach = 5 * Step, 60 * Step
	const maxOtherFrames = 10
	held := HeldSounds(frames, mediatime.Range{Start: gap.Start - overlap, End: gap.End})
	for _, sound := range held {
		if sound.Start < gap.Start-overlap || sound.End > gap.End+overlap {
			continue
		}
		from, to := stepsOf(sound, frames)
		floor, others := fadedLevel(frames[from:to]), 0
		for _, rest := range gap.Intersect(mediatime.Range{Start: sound.Start - reach, End: sound.End + reach}).Without(held) {
			from, to := stepsOf(rest, frames)
			for _, frame := range frames[from:to] {
				if frame.level() > floor {
					others++
				}
			}
		}
		if others <= maxOtherFrames {
			found = append(found, sound.Intersect(gap))
		}
	}
	return found
}

// HeldSounds finds where a voice holds one sound by itself in a span of a recording. It may be a word, such as "oh".
// It is told from music and from other syllables by its steady pitch, its steady spectrum, its vowel, and the dips around it.
func HeldSounds(frames []Frame, span mediatime.Range) (held []mediatime.Range) {
	const shortest, longest = 18, 150 // frames
	from, to := stepsOf(span, frames)
	for start, end := from, 0; start < to; start = max(end, start+1) {
		end = endOfVoicing(frames, start)
		if length := end - start; length < shortest || length > longest || !isSteady(frames[start:end]) {
			continue
		}
		if first, last, alone := islandAround(frames, start, end); alone && isThinkingSound(frames, start, end) {
			held = append(held, spanOf(first, last))
		}
	}
	return held
}

// endOfVoicing follows a pitch for as long as it goes on smoothly. A creak may hide it for a few frames.
func endOfVoicing(frames []Frame, start int) (end int) {
	const maxDropout, maxLeap = 3, 0.15
	if frames[start].Pitch == 0 {
		return start
	}
	end = start + 1
	for i := end; i < len(frames) && i-end <= maxDropout; i++ {
		if math.Abs(float64(frames[i].Pitch)/float64(frames[end-1].Pitch)-1) <= maxLeap {
			end = i + 1
		}
	}
	return end
}

// isSteady reports whether the pitch keeps near one note, and the spectrum of the loud part keeps its shape.
func isSteady(voiced []Frame) bool {
	const (
		maxPitchRange  = 1.5
		core, maxDrift = 8, 5 // dB
		apart          = 8    // frames
	)
	var pitches, drifts []float64
	var peak float32
	for _, frame := range voiced {
		peak = max(peak, frame.level())
	}
	for i, frame := range voiced {
		if frame.Pitch > 0 {
			pitches = append(pitches, float64(frame.Pitch))
		}
		if i >= apart && min(frame.level(), voiced[i-apart].level()) > peak-core {
			drifts = append(drifts, shapeDistance(voiced[i-apart], frame))
		}
	}
	if len(drifts) == 0 {
		return false
	}
	return percentile(pitches, 90) <= maxPitchRange*percentile(pitches, 10) && percentile(drifts, 50) <= maxDrift
}

// shapeDistance is how much two spectra differ in dB, apart from their level. It takes the bands of a vowel's first two formants,
// three at a time, so that a harmonic which moves from one to the next does not count.
func shapeDistance(a, b Frame) float64 {
	const formantBands = 17
	level := func(frame Frame, band int) float64 {
		return 10 * math.Log10(float64(powers[frame.Bands[band]]+powers[frame.Bands[band+1]]+powers[frame.Bands[band+2]]))
	}
	var mean, meanSquare float64
	for band := range formantBands {
		gap := level(a, band) - level(b, band)
		mean += gap / formantBands
		meanSquare += gap * gap / formantBands
	}
	return math.Sqrt(max(meanSquare-mean*mean, 0))
}

func percentile(values []float64, percent int) float64 {
	return slices.Sorted(slices.Values(values))[(len(values)-1)*percent/100]
}

// islandAround widens some voiced frames to where the sound has died away. It is not alone if that takes long, as beside a consonant.
func islandAround(frames []Frame, start, end int) (first, last int, alone bool) {
	const attack, decay = 6, 12 // frames
	floor := fadedLevel(frames[start:end])
	first, last = start, end
	for first > 0 && start-first <= attack && frames[first-1].level() > floor {
		first--
	}
	for last < len(frames) && last-end <= decay && frames[last].level() > floor {
		last++
	}
	return first, last, start-first <= attack && last-end <= decay
}

// fadedLevel is the level under which a sound has died away.
func fadedLevel(sound []Frame) float32 {
	const drop = 12 // dB
	var levels []float64
	for _, frame := range sound {
		levels = append(levels, float64(frame.level()))
	}
	return float32(percentile(levels, 75)) - drop
}

// thinkingPhones are the open and central vowels, and the hums, with which people hesitate.
var thinkingPhones = FromIPA("ə ɜ ɛ ɑ æ ʊ e m n")

// isThinkingSound reports whether some frames are mostly such a phone, at the pitch and loudness of the speech around them.
func isThinkingSound(frames []Frame, start, end int) bool {
	const (
		context           = 400 // frames
		lowest, highest   = 0.65, 1.35
		maxSofter, margin = 15, 4
	)
	pitch, level := medianVoice(frames[start:end])
	usualPitch, usualLevel := medianVoice(slices.Concat(frames[max(start-context, 0):start], frames[end:min(end+context, len(frames))]))
	if pitch < lowest*usualPitch || pitch > highest*usualPitch || level < usualLevel-maxSofter {
		return false
	}
	scorer, alike := scorer{model: loadModel()}, 0
	var heard scores
	for _, feature := range featuresOf(frames, start, end) {
		scorer.score(&feature, &heard)
		best := slices.Max(heard[:])
		if slices.ContainsFunc(thinkingPhones, func(phone Phone) bool { return heard.of(phone) > best-margin }) {
			alike++
		}
	}
	return 3*alike >= 2*(end-start)
}

// medianVoice returns the median pitch and level of the frames that are voiced, or zeros if none is.
func medianVoice(frames []Frame) (pitch, level float64) {
	var pitches, levels []float64
	for _, frame := range frames {
		if frame.Pitch > 0 {
			pitches, levels = append(pitches, float64(frame.Pitch)), append(levels, float64(frame.level()))
		}
	}
	if pitches == nil {
		return 0, 0
	}
	return percentile(pitches, 50), percentile(levels, 50)
}
