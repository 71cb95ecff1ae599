package mix

import (
	"cmp"
	"context"
	"encoding/binary"
	"io"
	"math"
	"slices"

	"caskfilm/media/dsp"
)

const (
	// blockSamples is how many samples are mixed at a time.
	blockSamples = SampleRate / 4
	// declickSamples is the fade at a cut: long enough to hide the step, too short to hear.
	declickSamples = 4 * SampleRate / 1000
	// Ceiling is the highest true peak of a mix, in dB. It leaves a lossy encoder room to overshoot.
	Ceiling = -1
)

// Play returns a mix as a stream that starts with its lead, with each bus's ducking applied.
func (s *Spool) Play(mix Mix) dsp.Stream {
	var buses []dsp.Stream
	for _, bus := range mix.Buses {
		stream := s.playBus(bus, -mix.Lead)
		if bus.Sidechain != nil {
			var triggers []dsp.Stream
			for _, i := range bus.Sidechain {
				triggers = append(triggers, s.playBus(mix.Buses[i], -mix.Lead))
			}
			stream = bus.Duck.Filter(stream, dsp.Sum(triggers...))
		}
		buses = append(buses, stream)
	}
	return dsp.Sum(buses...)
}

// Master returns a mix as it is exported, from its span's start.
func (s *Spool) Master(mix Mix, onOver func(n int64, peak float32)) dsp.Stream {
	limiter, stream := dsp.Limiter{Ceiling: Ceiling - mix.Headroom}, s.Play(mix)
	if mix.Boost != nil {
		// A loudness standard's ceiling holds for the file, after the encoder has overshot.
		limiter.Ceiling--
		stream = applyGain(stream, *mix.Boost)
	}
	if onOver != nil {
		limiter.OnOver = func(n int64, peak float32) { onOver(n-mix.Lead, peak) }
	}
	return limiter.Filter(stream).Skip(mix.Lead)
}

// playBus opens each region only when it is due.
func (s *Spool) playBus(bus Bus, start int64) dsp.Stream {
	type sounding struct {
		Region
		stream dsp.Stream
	}
	var playing []sounding
	var scratch []dsp.Sample
	waiting, early := bus.Regions, bus.warmUpBefore(start)
	start -= early
	sum := func(into []dsp.Sample) {
		clear(into)
		end := start + int64(len(into))
		for ; len(waiting) > 0 && waiting[0].Start < end; waiting = waiting[1:] {
			playing = append(playing, sounding{waiting[0], s.playRegion(waiting[0]).Skip(max(start-waiting[0].Start, 0))})
		}
		for _, region := range playing {
			from := max(start, region.Start)
			length := int(max(min(end, region.End)-from, 0))
			scratch = slices.Grow(scratch[:0], length)[:length]
			region.stream(scratch)
			region.declick(scratch, from)
			for i, sample := range scratch {
				into[int(from-start)+i] = into[int(from-start)+i].Plus(sample)
			}
		}
		playing = slices.DeleteFunc(playing, func(v sounding) bool { return v.End <= end })
		start = end
	}
	filtered := bus.Filter.Modifiers.Filter(smoothSeams(sum, start, bus.loopSeams()), bus.Filter.Clock.From(-early))
	return applyGain(bus.muteWarmUps(filtered, start).Skip(early), bus.Gain)
}

func applyGain(stream dsp.Stream, decibels float64) dsp.Stream {
	gain := float32(dsp.Amplitude(decibels))
	if gain == 1 {
		return stream
	}
	return dsp.ApplyGain(stream, func(int64) dsp.Sample { return dsp.Sample{gain, gain} })
}

func (s *Spool) playRegion(v Region) dsp.Stream {
	stream := v.Retime.apply(s.reader(v))
	for _, filter := range v.Filters {
		stream = filter.Modifiers.Filter(stream, filter.Clock)
	}
	return dsp.ApplyGain(stream.Skip(v.Preroll), func(n int64) dsp.Sample {
		gain := float32(v.gain(v.Start + n))
		return dsp.Sample{gain, gain}
	})
}

// Write writes some samples of a stream as stereo 32-bit floats, and reports each block's length.
func (s *Spool) Write(ctx context.Context, w io.Writer, stream dsp.Stream, count int64, progress func(samples int64)) error {
	sum, data := make([]dsp.Sample, blockSamples), make([]byte, 0, blockSamples*frameBytes)
	for ; count > 0; count -= blockSamples {
		sum, data = sum[:min(blockSamples, count)], data[:0]
		stream(sum)
		for _, sample := range sum {
			data = binary.LittleEndian.AppendUint64(data, uint64(math.Float32bits(sample[0]))|uint64(math.Float32bits(sample[1]))<<32)
		}
		if _, err := w.Write(data); err != nil {
			return err
		}
		if err := cmp.Or(s.err, ctx.Err()); err != nil {
			return err
		}
		progress(int64(len(sum)))
	}
	return nil
}
