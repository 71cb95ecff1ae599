package phonetic

// pitchWindow holds three periods of a deep voice.
const pitchWindow = 720

// pitchOf returns the fundamental of some samples in hertz, or 0 if they do not repeat. It is the YIN method, at a quarter of the rate.
func pitchOf(samples []float64) float64 {
	const (
		decimation        = 4
		rate              = SampleRate / decimation
		shortest, longest = rate / 400, rate / 65 // periods
		maxAperiodicity   = 0.3
	)
	var low [pitchWindow/decimation - 1]float32
	for i := range low {
		s := samples[i*decimation:][:7]
		low[i] = float32(s[0] + 2*s[1] + 3*s[2] + 4*s[3] + 3*s[4] + 2*s[5] + s[6])
	}
	var aperiodicity [longest + 1]float32
	var total float32
	for lag := 1; lag <= longest; lag++ {
		var difference float32
		for i, later := range low[lag:][:len(low)-longest] {
			difference += (later - low[i]) * (later - low[i])
		}
		total += difference
		aperiodicity[lag] = difference * float32(lag) / total
		if period := lag - 1; period >= shortest && aperiodicity[period] < maxAperiodicity && aperiodicity[lag] > aperiodicity[period] {
			before, at, after := aperiodicity[period-1], aperiodicity[period], aperiodicity[lag]
			offset := (before - after) / (2 * (max(before, at) - 2*at + after))
			return rate / (float64(period) + min(max(float64(offset), -0.5), 0.5))
		}
	}
	return 0
}
