package export

import (
	"encoding/binary"
	"io"
	"math"
	"slices"

	"caskfilm/library"
)

// block is how many samples are mixed at a time.
const block = 256 * limiterCell

// mixer adds up the voices of a mix.
type mixer struct {
	Mix
	spool *spool
	// playing holds the voices that have started and may not have ended. The rest are still in Voices.
	playing []Voice
	scratch []byte
}

// writeTo writes the whole mix as stereo 32-bit floats, and reports each block's length.
func (m *mixer) writeTo(w io.Writer, progress func(samples int64)) error {
	sum, limit := make([]float32, (block+limiterLookahead)*channels), limiter{gain: 1}
	m.scratch = make([]byte, len(sum)*4)
	for start := int64(0); start < m.Samples; start += block {
		if err := m.sum(start, sum); err != nil {
			return err
		}
		limit.apply(sum)
		length := min(block, m.Samples-start)
		for i, value := range sum[:length*channels] {
			binary.LittleEndian.PutUint32(m.scratch[4*i:], math.Float32bits(value))
		}
		if _, err := w.Write(m.scratch[:length*frameBytes]); err != nil {
			return err
		}
		progress(length)
	}
	return nil
}

func (m *mixer) sum(start int64, sum []float32) error {
	clear(sum)
	end := min(start+int64(len(sum)/channels), m.Samples)
	for len(m.Voices) > 0 && m.Voices[0].Start < end {
		m.playing, m.Voices = append(m.playing, m.Voices[0]), m.Voices[1:]
	}
	m.playing = slices.DeleteFunc(m.playing, func(v Voice) bool { return v.End <= start })
	for _, voice := range m.playing {
		from, to := max(start, voice.Start), min(end, voice.End)
		data := m.scratch[:(to-from)*frameBytes]
		if err := m.spool.read(voice.Source, from-voice.Offset, data); err != nil {
			return err
		}
		for n := from; n < to; n, data = n+1, data[frameBytes:] {
			gain, out := voice.gain(n), sum[(n-start)*channels:]
			out[0] += gain * library.Sample(data)
			out[1] += gain * library.Sample(data[4:])
		}
	}
	return nil
}
