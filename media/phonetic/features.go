package phonetic

import (
	"math"
	"slices"
)

// streams are the cepstrum, its slope and its curvature.
const streams = 3

type cepstrum [coefficients]float32

// feature is a frame as the model takes it.
type feature struct {
	streams [streams]cepstrum
	// quiet frames are hardly above the noise.
	quiet bool
}

// blockSize is how many frames are normalised together.
const blockSize = 200

// featuresOf describes a block of frames, relative to the seconds around it. That takes out the microphone, the room and the gain.
func featuresOf(frames []Frame, from, to int) []feature {
	const context, reach = 300, 3 // frames
	const speechOverMean = 5      // the model was trained on means that took in pauses too
	first := max(from-context, 0)
	around := frames[first:min(to+context, len(frames))]
	room := measureRoom(around)
	cepstra := make([]cepstrum, len(around))
	var mean cepstrum
	var loud float32
	for i, frame := range around {
		cepstra[i] = room.cepstrumOf(frame)
		if frame.level() > room.quiet {
			loud++
			for d := range mean {
				mean[d] += (cepstra[i][d] - mean[d]) / loud
			}
		}
	}
	features := make([]feature, to-from)
	for i := range features {
		at := func(offset int) *cepstrum { return &cepstra[min(max(from-first+i+offset, 0), len(cepstra)-1)] }
		f := &features[i]
		for d := range mean {
			f.streams[0][d] = at(0)[d] - mean[d]
			f.streams[1][d] = at(2)[d] - at(-2)[d]
			f.streams[2][d] = at(reach)[d] - at(-1)[d] - at(1)[d] + at(-reach)[d]
		}
		f.streams[0][0] += speechOverMean
		f.quiet = frames[from+i].level() <= room.quiet
	}
	return features
}

// room is the background of some seconds of sound.
type room struct {
	// noise and floor are powers. The first is taken off each band, and the second is the least that is left.
	noise, floor [bands]float32
	// quiet is the level under which nothing is being said.
	quiet float32
}

func measureRoom(frames []Frame) (r room) {
	const overNoise, underLoud, farUnderLoud = 6, 10, 40 // dB
	const dynamicRange = 30_000
	levels := make([]float32, len(frames))
	for i, frame := range frames {
		levels[i] = frame.level()
	}
	slices.Sort(levels)
	soft, loud := levels[len(levels)/20], levels[len(levels)*49/50]
	r.quiet = max(min(soft+overNoise, loud-underLoud), loud-farUnderLoud, overNoise)
	for band := range bands {
		var counts [math.MaxUint8 + 1]int
		for _, frame := range frames {
			counts[frame.Bands[band]]++
		}
		r.noise[band] = powers[quantile(counts[:], len(frames)/10)]
		r.floor[band] = max(r.noise[band]/4, powers[quantile(counts[:], len(frames)*49/50)]/dynamicRange)
	}
	return r
}

// quantile returns the value that has a rank, given how often each occurs.
func quantile(counts []int, rank int) (value int) {
	for rank -= counts[0]; rank >= 0; rank -= counts[value] {
		value++
	}
	return value
}

func (r *room) cepstrumOf(frame Frame) (c cepstrum) {
	for band, value := range frame.Bands {
		logPower := float32(math.Log(float64(max(powers[value]-r.noise[band], 0) + r.floor[band])))
		for d, weight := range &cosines[band] {
			c[d] += weight * logPower
		}
	}
	return c
}

// powers has the power that each value of a band stands for.
var powers = func() (table [math.MaxUint8 + 1]float32) {
	for i := range table {
		table[i] = float32(math.Pow(10, float64(i)/20))
	}
	return table
}()

// cosines is the orthonormal DCT, with the lifter.
var cosines = func() (table [bands]cepstrum) {
	for band := range table {
		for d := range coefficients {
			scale := math.Sqrt(min(float64(d+1), 2)/bands) * (1 + lifter/2*math.Sin(math.Pi*float64(d)/lifter))
			table[band][d] = float32(scale * math.Cos(math.Pi*float64(d)*(float64(band)+0.5)/bands))
		}
	}
	return table
}()
