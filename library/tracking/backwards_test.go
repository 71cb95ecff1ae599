package tracking

import (
	"image"
	"testing"

	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/media/mediatime"
)

func TestAStretchFitsTheBufferAndStartsAtAKeyFrameIfItCan(t *testing.T) {
	source := &decode.Source{Media: library.Media{Picture: &library.Picture{}}}
	for n := range int64(300) {
		source.Index.Times = append(source.Index.Times, rate.Time(n))
		if n%100 == 0 {
			source.Index.Entries = append(source.Index.Entries, decode.SeekPoint{First: rate.Time(n)})
		}
	}
	size := image.Pt(1024, bufferBytes/1024/48) // of which the buffer holds 48
	for _, c := range []struct{ start, end, want int64 }{
		{start: 0, end: 230, want: 200},
		{start: 0, end: 200, want: 152},
		{start: 90, end: 130, want: 90},
		{start: 130, end: 130, want: 130},
	} {
		got := stretchBefore(source, mediatime.Range{Start: rate.Time(c.start), End: rate.Time(c.end)}, size)
		if got != (mediatime.Range{Start: rate.Time(c.want), End: rate.Time(c.end)}) {
			t.Errorf("%+v gave %v", c, got)
		}
	}
}
