package nal_test

import (
	"bytes"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"caskfilm/media/avc"
	"caskfilm/media/hevc"
	"caskfilm/media/mediatime"
	"caskfilm/media/nal"
)

// The files in testdata are three grey frames of 64x40 each, from x264 and x265.
var streams = map[nal.Codec][]string{avc.Codec{}: {"high.h264", "baseline.h264"}, hevc.Codec{}: {"main.hevc", "layered.hevc"}}

var signal = nal.Signal{Primaries: 1, Transfer: 1, Matrix: 1, Rate: mediatime.PerSecond(30)}

func read(t testing.TB, name string) []byte {
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// join joins raw streams of one slice to a picture, and returns the record's config and the pictures.
func join(codec nal.Codec, raws ...[]byte) (config nal.Config, pictures [][][]byte, err error) {
	var all []nal.Stream
	var units [][][]byte
	for _, raw := range raws {
		own, err := nal.SplitAnnexB(raw)
		if err != nil {
			return config, nil, err
		}
		var stream nal.Stream
		stream.Add(codec, own)
		all, units = append(all, stream), append(units, own)
	}
	joiner, err := codec.Join(all, signal)
	if err != nil {
		return config, nil, err
	}
	for stream, own := range units {
		for i, unit := range slices.DeleteFunc(own, func(unit []byte) bool { return codec.Kind(unit) != nal.Slice }) {
			joined, err := joiner.Add(stream, [][]byte{unit}, i == 0)
			if err != nil {
				return config, nil, err
			}
			pictures = append(pictures, joined.Units)
		}
	}
	sets, err := codec.ReadRecord(joiner.Record())
	config.Add(codec, sets)
	return config, pictures, err
}

func TestAJoinedStreamCanBeReadAndJoinedAgain(t *testing.T) {
	for codec, names := range streams {
		first := read(t, names[0])
		config, pictures, err := join(codec, first, read(t, names[1]))
		if err != nil || len(config.SPS) != 2 || len(config.PPS) != 2 || len(pictures) != 6 {
			t.Fatalf("%s: %d pictures with %v: %v", names, len(pictures), config, err)
		}
		parser, err := codec.Parse(config)
		if err != nil || parser.Format().Shown.X != 64 || parser.Format().Shown.Y != 40 {
			t.Fatalf("%s: %v", names, err)
		}
		raw := nal.AppendAnnexB(nil, slices.Concat(config.SPS, config.PPS))
		for i, units := range pictures {
			slice := units[len(units)-1]
			if picture, err := parser.Picture(slice); err != nil || picture.RandomAccess != (i%3 == 0) {
				t.Errorf("%s: picture %d is %+v: %v", names, i, picture, err)
			}
			if i < 3 && !bytes.Contains(first, slice) {
				t.Errorf("%s: picture %d of the first stream was changed", names, i)
			}
			raw = nal.AppendAnnexB(raw, units)
		}
		if again, _, err := join(codec, raw); err != nil || !again.Equal(config) {
			t.Errorf("%s: joined once more, %v became %v: %v", names, config, again, err)
		}
	}
}

func TestAPieceMustStartAtARandomAccessPoint(t *testing.T) {
	for codec, names := range streams {
		units, _ := nal.SplitAnnexB(read(t, names[0]))
		entry := slices.IndexFunc(units, func(unit []byte) bool { return codec.Kind(unit) == nal.Slice })
		if _, _, err := join(codec, nal.AppendAnnexB(nil, slices.Delete(units, entry, entry+1))); err != nal.ErrNoRandomAccess {
			t.Errorf("%s: got %v", names[0], err)
		}
	}
}

func TestReplacingAFieldLeavesAllElseAsItWas(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before, value := rapid.IntRange(0, 30).Draw(t, "bits before"), rapid.IntRange(0, 14).Draw(t, "value")
		other := rapid.IntRange(0, 254).Filter(func(n int) bool { return nal.Aligned(value, n) }).Draw(t, "other")
		rest := rapid.SliceOfN(rapid.SampledFrom([]byte{0, 0, 0, 1, 3, 200}), 0, 120).Draw(t, "rest")
		slice := func(value int) []byte {
			var w nal.Writer
			w.Bits(8+before, 0x41<<before)
			w.Golomb(value)
			for _, b := range rest {
				w.Bits(8, uint64(b))
			}
			return w.Unit()
		}
		if got := nal.Replace(slice(value), nal.Field{At: 8 + before, Value: value}, other); !bytes.Equal(got, slice(other)) {
			t.Fatalf("got %x, want %x", got, slice(other))
		}
	})
}

func TestOnlyHDRMetadataIsKeptFromSEI(t *testing.T) {
	var config nal.Config
	config.Add(avc.Codec{}, [][]byte{[]byte("\x06" + "\x05\x05Paris" + "\x90\x04\x03\x84\x01\x2c" + "\x94\x09too long." + "\x80")})
	got := nal.Signal{HDRMetadata: config.HDRMetadata}.HDRUnits(6)
	if len(got) != 1 || string(got[0]) != "\x06\x90\x04\x03\x84\x01\x2c\x80" {
		t.Errorf("got %q", got)
	}
}

// FuzzJoin holds that whatever is joined has a record that can be read, and that nothing panics.
func FuzzJoin(f *testing.F) {
	for _, names := range streams {
		f.Add(read(f, names[0]), read(f, names[1]))
	}
	f.Fuzz(func(t *testing.T, first, second []byte) {
		for codec := range streams {
			_, _ = codec.ReadRecord(first)
			_, _ = nal.Split(first)
			config, pictures, err := join(codec, first, second)
			if err != nil || len(config.SPS) > nal.MaxSequences || len(config.PPS) > nal.MaxPictureSets {
				continue
			}
			parser, err := codec.Parse(config)
			if err != nil {
				t.Fatalf("the record cannot be read: %v", err)
			}
			for _, units := range pictures {
				_, _ = parser.Picture(units[len(units)-1])
			}
		}
	})
}
