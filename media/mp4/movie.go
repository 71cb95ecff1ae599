package mp4

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	boxes "github.com/abema/go-mp4"

	"caskfilm/media/mediatime"
)

var identity = [9]int32{1 << 16, 0, 0, 0, 1 << 16, 0, 0, 0, 1 << 30}

// Orientation has a player show a stored point x, y at A·x + C·y, B·x + D·y. The zero value leaves pictures as they are.
type Orientation struct{ A, B, C, D int }

// matrix also moves the picture back to the origin, as Apple's players need.
func (o Orientation) matrix(width, height int) [9]int32 {
	if o == (Orientation{}) {
		return identity
	}
	fixed := func(value int) int32 { return int32(value) << 16 }
	x, y := -min(o.A*width+o.C*height, 0), -min(o.B*width+o.D*height, 0)
	return [9]int32{fixed(o.A), fixed(o.B), 0, fixed(o.C), fixed(o.D), 0, fixed(x), fixed(y), 1 << 30}
}

// versionFor picks the version of a box that can hold a duration. Old players know only version 0.
func versionFor(duration int64) boxes.FullBox {
	if duration > math.MaxInt32 {
		return boxes.FullBox{Version: 1}
	}
	return boxes.FullBox{}
}

func (w *Writer) movie() []byte {
	timescale := w.tracks[0].Timescale
	length := mediatime.PerSecond(int64(timescale)).Count(w.length)
	parts := [][]byte{box(&boxes.Mvhd{
		FullBox: versionFor(length), Timescale: timescale, DurationV0: uint32(length), DurationV1: uint64(length),
		Rate: 1 << 16, Volume: 1 << 8, Matrix: identity, NextTrackID: uint32(len(w.tracks) + 1),
	})}
	var references []byte
	if i := slices.IndexFunc(w.tracks, func(t *OutputTrack) bool { return t.Chapters }); i >= 0 {
		references = rawBox("tref", rawBox("chap", binary.BigEndian.AppendUint32(nil, uint32(i+1))))
	}
	for i, track := range w.tracks {
		parts = append(parts, track.box(uint32(i+1), length, references))
	}
	return box(&boxes.Moov{}, parts...)
}

func (t *OutputTrack) box(number uint32, length int64, references []byte) []byte {
	// One decoding delay serves the whole track: the furthest that any sample is decoded after its time.
	var dts, delay int64
	for _, sample := range t.samples {
		delay = max(delay, dts-sample.PTS)
		dts += int64(sample.Duration)
	}
	header := &boxes.Tkhd{
		FullBox: versionFor(length), TrackID: number, DurationV0: uint32(length), DurationV1: uint64(length),
		Matrix: t.Orientation.matrix(t.Width, t.Height), Width: uint32(t.Width) << 16, Height: uint32(t.Height) << 16,
	}
	header.SetFlags(3) // enabled, and part of the movie
	handler, kind := "vide", box(&boxes.Vmhd{FullBox: boxes.FullBox{Flags: [3]byte{0, 0, 1}}})
	if t.Text {
		// Text tracks are alternatives to one another, and none shows until a viewer chooses it.
		handler, kind, header.AlternateGroup = "sbtl", rawBox("nmhd", make([]byte, 4)), 1
		header.SetFlags(2)
		references = nil
		if t.Chapters {
			handler, header.AlternateGroup = "text", 0
		}
	} else if t.Width == 0 {
		handler, kind, header.Volume = "soun", box(&boxes.Smhd{}), 1<<8
	}
	edit := boxes.ElstEntry{
		SegmentDurationV0: uint32(length), SegmentDurationV1: uint64(length),
		MediaTimeV0: int32(delay + t.Priming), MediaTimeV1: delay + t.Priming, MediaRateInteger: 1,
	}
	code := cmp.Or(t.Language, "und")
	selfContained := box(&boxes.Url{FullBox: boxes.FullBox{Flags: [3]byte{0, 0, boxes.UrlSelfContained}}})
	return box(&boxes.Trak{},
		box(header),
		box(&boxes.Edts{}, box(&boxes.Elst{FullBox: versionFor(length), EntryCount: 1, Entries: []boxes.ElstEntry{edit}})),
		references,
		box(&boxes.Mdia{},
			box(&boxes.Mdhd{
				FullBox: versionFor(dts), Timescale: t.Timescale, DurationV0: uint32(dts), DurationV1: uint64(dts),
				Language: [3]byte{code[0] - 0x60, code[1] - 0x60, code[2] - 0x60},
			}),
			box(&boxes.Hdlr{HandlerType: [4]byte([]byte(handler))}),
			box(&boxes.Minf{}, kind,
				box(&boxes.Dinf{}, box(&boxes.Dref{EntryCount: 1}, selfContained)),
				box(&boxes.Stbl{}, t.sampleTables(delay)...))))
}

func box(header boxes.IImmutableBox, children ...[]byte) []byte {
	var fields bytes.Buffer
	if _, err := boxes.Marshal(&fields, header, boxes.Context{}); err != nil {
		panic("mp4: a box is built wrongly: " + err.Error())
	}
	return rawBox(header.GetType().String(), append(fields.Bytes(), slices.Concat(children...)...))
}
