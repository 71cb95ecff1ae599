package recognise

import (
	"bufio"
	"context"
	"encoding/binary"
	"math"
	"os"
	"sync"

	"caskfilm/library/analysis"
	"caskfilm/library/decode"
	"caskfilm/media/mediatime"
)

// sampleRate is what every recogniser works at.
const sampleRate = 16000

// recording is a file's sound as 16-bit mono. It is decoded to the disk once, and only if some part is not in the cache.
type recording struct {
	path   string
	decode func() error
}

func newRecording(ctx context.Context, source *decode.Source, path string) recording {
	return recording{path, sync.OnceValue(func() error {
		file, err := os.Create(path)
		if err != nil {
			return err
		}
		defer file.Close()
		out := bufio.NewWriter(file)
		err = analysis.Run{Progress: func(float64) {}}.EachSample(ctx, source, sampleRate, func(left, right float32) {
			sample := int16(min(max((left+right)/2, -1), 1) * math.MaxInt16)
			out.WriteByte(byte(sample))
			out.WriteByte(byte(sample >> 8)) // an error is kept until Flush
		})
		if err != nil {
			return err
		}
		return out.Flush()
	})}
}

const wavHeaderSize, bytesPerSample = 44, 2

func lengthOfWAV(file []byte) mediatime.Ticks {
	return mediatime.PerSecond(sampleRate).Time(int64(len(file)-wavHeaderSize) / bytesPerSample)
}

// writeWAV writes the plain header, which is the only one that PocketSphinx reads.
func (r recording) writeWAV(path string, span mediatime.Range) error {
	if err := r.decode(); err != nil {
		return err
	}
	whole, err := os.Open(r.path)
	if err != nil {
		return err
	}
	defer whole.Close()
	const pcm, mono = 1, 1
	clock := mediatime.PerSecond(sampleRate)
	size := bytesPerSample * (clock.Count(span.End) - clock.Count(span.Start))
	var file []byte
	for _, field := range []any{
		[]byte("RIFF"), uint32(36 + size), []byte("WAVE"),
		[]byte("fmt "), uint32(16), uint16(pcm), uint16(mono),
		uint32(sampleRate), uint32(sampleRate * bytesPerSample), uint16(bytesPerSample), uint16(8 * bytesPerSample),
		[]byte("data"), uint32(size), make([]byte, size),
	} {
		file, _ = binary.Append(file, binary.LittleEndian, field) // all have a fixed size
	}
	if _, err := whole.ReadAt(file[wavHeaderSize:], bytesPerSample*clock.Count(span.Start)); err != nil {
		return err
	}
	return os.WriteFile(path, file, 0o600)
}
