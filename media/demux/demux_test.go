package demux

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"caskfilm/media/avc"
	"caskfilm/media/nal"
)

// frame has a message that is longer than what is first read of it, and then a slice.
var frame = [][]byte{append([]byte{6}, bytes.Repeat([]byte{7}, 5000)...), append([]byte{0x65}, bytes.Repeat([]byte{9}, 700)...)}

// packetised spreads a frame over transport packets, with one of another stream after each.
func packetised(payload []byte, before, after int) (file []byte) {
	payload = append([]byte{0, 0, 1, 0xe0, 0, 0, 0x80, 0x80, 5, 1, 2, 3, 4, 5}, payload...)
	add := func(packet ...byte) {
		file = slices.Concat(file, make([]byte, before), packet, make([]byte, packetSize-len(packet)+after))
	}
	start, count := byte(0x40), byte(0)
	for part := range slices.Chunk(payload, packetSize-7) {
		add(append([]byte{syncByte, start | 1, 0, 0x30 | count%16, 2, 0, 0xff}, part...)...)
		add(syncByte, 0x41, 1, 0x10)
		start, count = 0, count+1
	}
	return file
}

type stored struct {
	container Container
	file      []byte
	offset    int64
}

func files() map[string]stored {
	sample, raw := nal.AppendSample(nil, frame), nal.AppendAnnexB(nil, frame)
	return map[string]stored{
		"mp4":                      {MP4, append([]byte("ab"), sample...), 2},
		"matroska":                 {Matroska, append([]byte{0x81, 0, 0, 0x80}, sample...), 0},
		"matroska, a high track":   {Matroska, append([]byte{0x40, 200, 0, 0, 0x80}, sample...), 0},
		"ts":                       {TransportStream, packetised(raw, 0, 0), 0},
		"m2ts, from its prefix":    {TransportStream, packetised(raw, 4, 0), 0},
		"m2ts, from its sync":      {TransportStream, packetised(raw, 4, 0), 4},
		"ts with error correction": {TransportStream, packetised(raw, 0, 16), 0},
	}
}

func TestAFrameIsReadFromEachContainer(t *testing.T) {
	size := len(nal.AppendSample(nil, frame))
	for name, s := range files() {
		r := Reader{File: bytes.NewReader(s.file), Container: s.container}
		if units, err := r.Units(s.offset, size); err != nil || !slices.EqualFunc(units, frame, bytes.Equal) {
			t.Errorf("%s: got %d units: %v", name, len(units), err)
		}
		if units, err := r.LeadingUnits(avc.Codec{}, s.offset, size); err != nil || len(units) != 2 {
			t.Errorf("%s: its opening has %d units: %v", name, len(units), err)
		}
		r.File = bytes.NewReader(s.file[:len(s.file)/2])
		if _, err := r.Units(s.offset, size); err == nil {
			t.Errorf("%s: half a frame was read without an error", name)
		}
	}
}

func TestLostBytesAreFoundWithoutDecoding(t *testing.T) {
	raw := nal.AppendAnnexB(nil, frame)
	stream := packetised(append(raw, raw...), 0, 0)
	sample := func(slice string) []byte { return nal.AppendSample(nil, [][]byte{[]byte("\x65" + slice)}) }
	changed := func(at int, to byte) []byte { return slices.Replace(slices.Clone(stream), at, at+1, to) }
	for name, c := range map[string]struct {
		container Container
		file      []byte
		damaged   bool
	}{
		"a whole stream":        {TransportStream, stream, false},
		"a lost packet":         {TransportStream, slices.Concat(stream[:10*packetSize], stream[12*packetSize:]), true},
		"a lost sync byte":      {TransportStream, changed(10*packetSize, 0), true},
		"a packet marked bad":   {TransportStream, changed(10*packetSize+1, 0x81), true},
		"zeros in a slice":      {MP4, sample("ab\x00\x00\x00\x00cd"), true},
		"padding after a slice": {MP4, sample("ab\x00\x00\x00\x00"), false},
		"two slices as one":     {MP4, sample("ab\x00\x00\x00\x01\x65cd"), false},
		"zeros in a message":    {MP4, nal.AppendSample(nil, [][]byte{[]byte("\x06a\x00\x00\x00\x00b")}), false},
	} {
		r := Reader{File: bytes.NewReader(c.file), Container: c.container}
		if _, err := r.CheckedUnits(avc.Codec{}, 0, min(len(raw), len(c.file))); errors.Is(err, ErrDamaged) != c.damaged {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func FuzzReader(f *testing.F) {
	for _, s := range files() {
		f.Add(s.file[:900], s.offset, uint16(400))
	}
	f.Fuzz(func(t *testing.T, file []byte, offset int64, size uint16) {
		for _, container := range Containers {
			r := Reader{File: bytes.NewReader(file), Container: container}
			if data, err := r.Bytes(offset, int(size)); err == nil && len(data) > len(file) {
				t.Fatalf("%d bytes came of a file of %d", len(data), len(file))
			}
			_, _ = r.LeadingUnits(avc.Codec{}, offset, int(size))
			_, _ = r.CheckedUnits(avc.Codec{}, offset, int(size))
		}
	})
}
