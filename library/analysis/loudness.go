package analysis

import (
	"bufio"
	"context"
	"io"
	"math"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"caskfilm/library/decode"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

// MinLoudness is the lowest loudness that counts, and so what silence measures.
const MinLoudness = -70

// Loudness is a file measured as EBU R128 says.
type Loudness struct {
	// Integrated is in LUFS.
	Integrated float64
	// Range is in LU, and TruePeak in dBTP.
	Range, TruePeak float64
}

// meterFilters report every tenth of a second, and the padding makes them report the last part too.
var meterFilters = []ffmpeg.Filter{"apad=pad_dur=0.1", "ebur128=metadata=1:peak=true", "ametadata=print:file=-"}

// Loudness measures a file's own channels with ffmpeg's meter.
func (r Run) Loudness(ctx context.Context, source *decode.Source) (Loudness, error) {
	if err := requireSound(source); err != nil {
		return Loudness{}, err
	}
	return cached(r, "loudness", func() (Loudness, error) {
		readings, sink := io.Pipe()
		defer readings.Close()
		go func() { sink.CloseWithError(source.MeterSound(ctx, sink, meterFilters...)) }()
		return r.readMeter(readings, source.Media.Duration)
	}, source)
}

// Meter measures the stereo 32-bit floats that a function writes.
func (r Run) Meter(ctx context.Context, rate int, length mediatime.Ticks, write func(io.Writer) error) (measured Loudness, err error) {
	readings, sink := io.Pipe()
	var metering errgroup.Group
	metering.Go(func() error {
		defer sink.Close()
		args := ffmpeg.StdinFloats(rate).To(ffmpeg.Stdout, ffmpeg.Options{"af": ffmpeg.Chain(meterFilters...), "f": "null"})
		return ffmpeg.Feed(ctx, ffmpeg.Command{Args: args, Stdout: sink}, write)
	})
	measured, err = r.readMeter(readings, length)
	readings.Close()
	if cause := metering.Wait(); cause != nil {
		return measured, cause
	}
	return measured, err
}

func (r Run) readMeter(readings io.Reader, length mediatime.Ticks) (Loudness, error) {
	const minPeak = 1e-6
	measured := Loudness{Integrated: MinLoudness}
	peak, elapsed := minPeak, mediatime.Ticks(0)
	lines := bufio.NewScanner(readings)
	for lines.Scan() {
		name, text, _ := strings.Cut(strings.TrimPrefix(lines.Text(), "lavfi.r128."), "=")
		value, err := strconv.ParseFloat(text, 64)
		switch {
		case err != nil || math.IsNaN(value) || math.IsInf(value, 0):
		case name == "I":
			measured.Integrated = rounded(value, 1)
			elapsed += mediatime.Second / 10
			r.Progress(float64(elapsed) / float64(length))
		case name == "LRA":
			measured.Range = rounded(value, 1)
		case strings.HasPrefix(name, "true_peaks_ch"):
			peak = max(peak, value)
		}
	}
	measured.TruePeak = rounded(20*math.Log10(peak), 1)
	return measured, lines.Err()
}
