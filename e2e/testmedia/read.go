package testmedia

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"

	"caskfilm/media/mediatime"
)

// Marks is the frames of a film in order.
type Marks []Mark

// Run returns the marks of some consecutive frames of a source.
func Run(source, first, count int) Marks {
	run := make(Marks, count)
	for i := range run {
		run[i] = Mark{source, first + i}
	}
	return run
}

// Black returns the marks of a gap.
func Black(count int) Marks { return slices.Repeat(Marks{Unmarked}, count) }

// String writes runs as source:first+count.
func (m Marks) String() string {
	var runs []string
	for len(m) > 0 {
		n := 1
		for n < len(m) && (m[n] == Mark{m[0].Source, m[0].Frame + n} || (m[n] == Unmarked && m[0] == Unmarked)) {
			n++
		}
		runs, m = append(runs, fmt.Sprintf("%d:%d+%d", m[0].Source, m[0].Frame, n)), m[n:]
	}
	return strings.Join(runs, " ")
}

// Read decodes every frame of a file.
func Read(path string) (Marks, error) { return ReadWith("ffmpeg", path) }

// ReadWith is Read with another ffmpeg, or other options for its input.
func ReadWith(ffmpeg, path string, options ...string) (Marks, error) {
	row := fmt.Sprintf("crop=iw:ih/24:0:ih/48,format=gray,scale=%d:1:flags=neighbor", cells)
	args := append(options, "-i", "file:"+path, "-an", "-fps_mode", "passthrough", "-vf", row, "-f", "rawvideo", "-")
	pixels, err := run(nil, ffmpeg, args...)
	var marks Marks
	for bar := range slices.Chunk(pixels, cells) {
		marks = append(marks, Decode(bar))
	}
	return marks, err
}

// Decode reads the levels of the cells of one frame.
func Decode(bar []byte) Mark {
	word := 0
	for _, level := range bar {
		if level > 64 && level < 192 {
			return Unmarked
		}
		word = word<<1 | int(level>>7)
	}
	if mark := (Mark{word >> 20, word >> 4 & 0xffff}); mark.word() == word {
		return mark
	}
	return Unmarked
}

// SampleRate is that of what DecodeSound returns.
const SampleRate = 48000

// DecodeSound decodes one channel of a file's sound.
func DecodeSound(path string, channel int) ([]float32, error) {
	filter := fmt.Sprintf("aformat=flt,pan=mono|c0=c%d", channel)
	raw, err := FFmpeg("-i", "file:"+path, "-vn", "-af", filter, "-ar", fmt.Sprint(SampleRate), "-f", "f32le", "-")
	samples := make([]float32, len(raw)/4)
	for i := range samples {
		samples[i] = math.Float32frombits(binary.LittleEndian.Uint32(raw[4*i:]))
	}
	return samples, err
}

// Beeps returns when each beep starts.
func Beeps(samples []float32) (starts []mediatime.Ticks) {
	const loud, pause = 0.1, SampleRate / 100
	quietSince := -pause
	for i, sample := range samples {
		if sample > loud || sample < -loud {
			if i-quietSince >= pause {
				starts = append(starts, mediatime.PerSecond(SampleRate).Time(int64(i)))
			}
			quietSince = i
		}
	}
	return starts
}

// Drift returns the greatest distance between a frame that should beep and the nearest beep.
func Drift(path string, shown Marks, rate mediatime.Rate) (worst mediatime.Ticks, err error) {
	samples, err := DecodeSound(path, 0)
	beeps := Beeps(samples)
	for i, mark := range shown {
		if mark != Unmarked && mark.Frame%BeepEvery == 0 && (i == 0 || shown[i-1] != mark) {
			nearest := mediatime.Hour
			for _, beep := range beeps {
				nearest = min(nearest, (beep - rate.Time(int64(i))).Abs())
			}
			worst = max(worst, nearest)
		}
	}
	return worst, err
}
