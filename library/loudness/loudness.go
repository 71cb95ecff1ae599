// Package loudness measures files and mixes as EBU R128 says.
package loudness

import (
	"bufio"
	"context"
	"io"
	"math"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"caskfilm/library/analysis"
	"caskfilm/library/decode"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

// Min is the lowest loudness that counts, and so what silence measures.
const Min = -70

// Measurement is how loud a whole sound is.
type Measurement struct {
	// Integrated is in LUFS.
	Integrated float64
	// Range is in LU, and TruePeak in dBTP.
	Range, TruePeak float64
}

// meterFilters report every tenth of a second, and the padding makes them report the last part too.
var meterFilters = []ffmpeg.Filter{"apad=pad_dur=0.1", "ebur128=metadata=1:peak=true", "ametadata=print:file=-"}

// OfFile measures a file's own channels with ffmpeg's meter.
func OfFile(ctx context.Context, run analysis.Run, source *decode.Source) (Measurement, error) {
	if err := analysis.RequireSound(source); err != nil {
		return Measurement{}, err
	}
	return analysis.Cached(run, "loudness", func() (Measurement, error) {
		readings, sink := io.Pipe()
		defer readings.Close()
		go func() { sink.CloseWithError(source.MeterSound(ctx, sink, meterFilters...)) }()
		return readMeter(run, readings, source.Media.Duration)
	}, source)
}

// OfSamples measures the stereo 32-bit floats that a function writes.
func OfSamples(
	ctx context.Context, run analysis.Run, rate int, length mediatime.Ticks, write func(io.Writer) error,
) (measured Measurement, err error) {
	readings, sink := io.Pipe()
	var metering errgroup.Group
	metering.Go(func() error {
		defer sink.Close()
		args := ffmpeg.StdinFloats(rate).To(ffmpeg.Stdout, ffmpeg.Options{"af": ffmpeg.Chain(meterFilters...), "f": "null"})
		return ffmpeg.Feed(ctx, ffmpeg.Command{Args: args, Stdout: sink}, write)
	})
	measured, err = readMeter(run, readings, length)
	readings.Close()
	if cause := metering.Wait(); cause != nil {
		return measured, cause
	}
	return measured, err
}

func readMeter(run analysis.Run, readings io.Reader, length mediatime.Ticks) (Measurement, error) {
	const minPeak = 1e-6
	measured := Measurement{Integrated: Min}
	peak, elapsed := minPeak, mediatime.Ticks(0)
	lines := bufio.NewScanner(readings)
	for lines.Scan() {
		name, text, _ := strings.Cut(strings.TrimPrefix(lines.Text(), "lavfi.r128."), "=")
		value, err := strconv.ParseFloat(text, 64)
		switch {
		case err != nil || math.IsNaN(value) || math.IsInf(value, 0):
		case name == "I":
			measured.Integrated = toTenths(value)
			elapsed += mediatime.Second / 10
			run.Progress(float64(elapsed) / float64(length))
		case name == "LRA":
			measured.Range = toTenths(value)
		case strings.HasPrefix(name, "true_peaks_ch"):
			peak = max(peak, value)
		}
	}
	measured.TruePeak = toTenths(20 * math.Log10(peak))
	return measured, lines.Err()
}

func toTenths(value float64) float64 { return math.Round(10*value)/10 + 0 } // which turns -0 into 0
