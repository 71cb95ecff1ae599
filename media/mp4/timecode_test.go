package mp4

import (
	"bytes"
	"slices"
	"testing"

	"caskfilm/media/mediatime"
)

// withTimecode is a file of nothing but a timecode track.
func withTimecode(frame, flags, timescale, frameDuration, perSecond uint32) []byte {
	entry := wordBox("tmcd", []uint32{0, 1, 0, flags, timescale, frameDuration, perSecond << 24})
	descriptions := rawBox("stsd", slices.Concat([]byte{0, 0, 0, 0, 0, 0, 0, 1}, entry))
	nested := slices.Concat(descriptions, wordBox("stco", []uint32{0, 1, boxHeader}))
	for _, kind := range []string{"stbl", "minf", "mdia", "trak", "moov"} {
		nested = rawBox(kind, nested)
	}
	return append(wordBox("mdat", []uint32{frame}), nested...)
}

func TestReadTimecode(t *testing.T) {
	for _, c := range []struct {
		file []byte
		want Timecode
	}{
		{withTimecode(1_693_440, 1, 600, 25, 24), Timecode{1_693_440, 24, mediatime.PerSecond(24), true}},
		{withTimecode(7, 0, 30000, 1001, 29), Timecode{7, 30, mediatime.NewRate(30000, 1001), false}},
		{withTimecode(7, 0, 60, 1, 30), Timecode{7, 30, mediatime.PerSecond(60), false}},
		{withTimecode(7, 8, 25, 1, 25), Timecode{}},
		{withTimecode(7, 0, 25, 0, 25), Timecode{}},
		{withTimecode(1<<31, 0, 25, 1, 25), Timecode{}},
	} {
		if got, found := ReadTimecode(bytes.NewReader(c.file)); got != c.want || found != (c.want != Timecode{}) {
			t.Errorf("got %+v, want %+v", got, c.want)
		}
	}
}

func FuzzTimecode(f *testing.F) {
	f.Add(withTimecode(1_693_440, 1, 600, 25, 24))
	f.Fuzz(func(t *testing.T, file []byte) {
		code, found := ReadTimecode(bytes.NewReader(file))
		if found && (code.Frame < 0 || code.PerSecond <= 0 || code.Rate.Nominal() <= 0) {
			t.Errorf("%+v cannot be counted with", code)
		}
	})
}
