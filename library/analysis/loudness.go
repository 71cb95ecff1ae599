package analysis

import (
	"bufio"
	"io"
	"math"
	"strconv"
	"strings"

	"caskfilm/internal/mediatime"
	"caskfilm/library"
)

// Loudness is a file measured as EBU R128 says.
type Loudness struct {
	// Integrated is in LUFS. Silence measures -70, the lowest that counts.
	Integrated float64
	// Range is in LU, and TruePeak in dBTP.
	Range, TruePeak float64
}

// Loudness measures a file's own channels with ffmpeg's meter.
func (r Run) Loudness(source *library.Source) (Loudness, error) {
	if err := needSound(source); err != nil {
		return Loudness{}, err
	}
	return remembered(r, "loudness", func() (Loudness, error) {
		readings, sink := io.Pipe()
		defer readings.Close()
		go func() {
			// The meter reports every tenth of a second, and the padding makes it report the last part too.
			sink.CloseWithError(source.MeterSound(r.Ctx, sink, "apad=pad_dur=0.1", "ebur128=metadata=1:peak=true", "ametadata=print:file=-"))
		}()
		return r.readMeter(readings, source.Media.Duration)
	}, source)
}

func (r Run) readMeter(readings io.Reader, length mediatime.Ticks) (Loudness, error) {
	const quietestPeak = 1e-6
	measured, peak, elapsed := Loudness{Integrated: -70}, quietestPeak, mediatime.Ticks(0)
	lines := bufio.NewScanner(readings)
	for lines.Scan() {
		name, text, _ := strings.Cut(strings.TrimPrefix(lines.Text(), "lavfi.r128."), "=")
		value, err := strconv.ParseFloat(text, 64)
		switch {
		case err != nil || math.IsNaN(value) || math.IsInf(value, 0):
		case name == "I":
			measured.Integrated, elapsed = rounded(value, 1), elapsed+mediatime.Second/10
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
