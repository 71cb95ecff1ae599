// Package dsp is the mix's signal processing: endless stereo streams, and the filters that wrap them.
//
// No filter delays its stream. One that must look ahead reads ahead, so sample n out is always sample n in.
// Loudness is measured by ffmpeg, in library/analysis.
package dsp

import (
	"math"
	"slices"
)

// SampleRate is the samples a second of every stream.
const SampleRate = 48000

// Sample is the left and the right channel, where 1 is full scale.
type Sample [2]float32

// Times scales both channels.
func (s Sample) Times(gain float32) Sample { return Sample{s[0] * gain, s[1] * gain} }

// Plus adds two samples.
func (s Sample) Plus(t Sample) Sample { return Sample{s[0] + t[0], s[1] + t[1]} }

// Peak is the louder channel's size.
func (s Sample) Peak() float32 {
	left, right := math.Float32bits(s[0])&^(1<<31), math.Float32bits(s[1])&^(1<<31)
	return math.Float32frombits(max(left, right))
}

// Stream fills a buffer with its next samples. What it gives does not depend on the buffers' sizes.
type Stream func(into []Sample)

// Skip passes over some samples.
func (s Stream) Skip(count int64) Stream {
	scratch := make([]Sample, min(count, 4096))
	for ; count > 0; count -= int64(len(scratch)) {
		s(scratch[:min(count, int64(len(scratch)))])
	}
	return s
}

// Sum adds streams up.
func Sum(streams ...Stream) Stream {
	if len(streams) == 1 {
		return streams[0]
	}
	var scratch []Sample
	return func(into []Sample) {
		clear(into)
		scratch = slices.Grow(scratch[:0], len(into))[:len(into)]
		for _, stream := range streams {
			stream(scratch)
			for i, sample := range scratch {
				into[i] = into[i].Plus(sample)
			}
		}
	}
}

// Amplitude turns decibels into a gain.
func Amplitude(decibels float64) float64 { return math.Pow(10, decibels/20) }

// Decibels turns a gain into decibels, down to -120.
func Decibels(amplitude float64) float64 { return 20 * math.Log10(max(amplitude, 1e-6)) }

// RMSLevel returns the mean power of some samples, in dB.
func RMSLevel(samples []Sample) float64 {
	var power float64
	for _, sample := range samples {
		power += float64(sample[0]*sample[0]+sample[1]*sample[1]) / float64(2*len(samples))
	}
	return Decibels(math.Sqrt(power))
}

// inBlocks makes a stream of a function that gives so many samples at a time, and is told the number of the first.
func inBlocks(size int, next func(first int64, block []Sample)) Stream {
	block, first := make([]Sample, size), int64(0)
	var ready []Sample
	return func(into []Sample) {
		for len(into) > 0 {
			if len(ready) == 0 {
				next(first, block)
				ready, first = block, first+int64(size)
			}
			n := copy(into, ready)
			into, ready = into[n:], ready[n:]
		}
	}
}

// Buffer lets a filter look at any window of a stream near where it has got to. Before the stream's start there is silence.
type Buffer struct {
	stream  Stream
	first   int64
	samples []Sample
	// lookback is how far before one window the next may start.
	lookback int64
}

// NewBuffer returns one whose windows may each start some samples before the last.
func NewBuffer(stream Stream, lookback int) *Buffer {
	return &Buffer{stream: stream, first: int64(-lookback), samples: make([]Sample, lookback), lookback: int64(lookback)}
}

// Window is valid until the next is asked for.
func (b *Buffer) Window(from int64, length int) []Sample {
	const minRead = 4096
	if missing := int(from-b.first) + length - len(b.samples); missing > 0 {
		spent := min(max(from-b.lookback-b.first, 0), int64(len(b.samples)))
		kept, more := copy(b.samples, b.samples[spent:]), max(missing, minRead)
		b.samples = slices.Grow(b.samples[:kept], more)[:kept+more]
		b.first += spent
		b.stream(b.samples[kept:])
	}
	return b.samples[from-b.first:][:length]
}
