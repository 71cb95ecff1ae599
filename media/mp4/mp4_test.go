package mp4

import (
	"bytes"
	"image"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"caskfilm/media/mediatime"
)

var (
	entry = VideoEntry("hvc1", image.Pt(64, 48), Box{Type: "hvcC", Contents: []byte("sets")}, ColourBox(9, 18, 9, true))
	track = OutputTrack{Timescale: 30, Entry: entry, Width: 64, Height: 48, Orientation: Orientation{B: 1, C: -1}}
	// reordered has an open GOP.
	reordered = []Sample{
		{PTS: 0, Size: 5, Duration: 1, Sync: true, SyncType: 20}, {PTS: 3, Size: 4, Duration: 1, Sync: true, SyncType: 21},
		{PTS: 1, Size: 3, Duration: 1}, {PTS: 2, Size: 2, Duration: 1},
	}
	length = mediatime.PerSecond(30).Time(4)
)

func written(t testing.TB) []byte {
	file, err := os.Create(filepath.Join(t.TempDir(), "film.mp4"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	output := track
	output.Capacity = len(reordered)
	w := NewWriter(file, length, &output)
	for i, sample := range reordered {
		if err := w.Write(&output, sample, bytes.Repeat([]byte{byte(i)}, int(sample.Size))); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(file.Name())
	return data
}

func TestWhatIsWrittenIsRead(t *testing.T) {
	file := written(t)
	tracks, err := Read(bytes.NewReader(file))
	if err != nil || len(tracks) != 1 || !bytes.Equal(tracks[0].Entry, entry) {
		t.Fatalf("got %v: %v", tracks, err)
	}
	if sets, none := tracks[0].Entry.Child("hvcC"), tracks[0].Entry.Child("avcC"); string(sets) != "sets" || none != nil {
		t.Errorf("the entry holds %q and %q", sets, none)
	}
	samples, err := tracks[0].Samples()
	if err != nil || len(samples) != len(reordered) {
		t.Fatalf("got %v: %v", samples, err)
	}
	for i, got := range samples {
		want := reordered[i]
		if got.PTS-tracks[0].Skip != want.PTS || got.Sync != want.Sync || got.Hidden ||
			!bytes.Equal(file[got.Offset:][:got.Size], bytes.Repeat([]byte{byte(i)}, int(want.Size))) {
			t.Errorf("sample %d is %+v, want %+v", i, got, want)
		}
	}
	if head, err := Head(length, track, reordered); err != nil || !bytes.Equal(head, file[:samples[0].Offset]) {
		t.Errorf("the head alone differs from that of the file: %v", err)
	}
}

func TestACountThatTheFileCannotHoldTakesNoMemory(t *testing.T) {
	file := written(t)
	copy(file[bytes.Index(file, []byte("stsz"))+8:], words([]uint32{1, maxSamples}))
	tracks, err := Read(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	if allocations := testing.AllocsPerRun(1, func() { _, err = tracks[0].Samples() }); err == nil || allocations > 0 {
		t.Errorf("got %v after %v allocations", err, allocations)
	}
}

func TestATurnedPictureStaysAtTheOrigin(t *testing.T) {
	for turn, want := range map[Orientation][]int32{
		{B: 1, C: -1}:  {48, 0},
		{B: -1, C: 1}:  {0, 64},
		{A: -1, D: -1}: {64, 48},
		{A: 1, D: 1}:   {0, 0},
	} {
		if matrix := turn.matrix(64, 48); !slices.Equal([]int32{matrix[6] >> 16, matrix[7] >> 16}, want) {
			t.Errorf("%+v gives %v", turn, matrix)
		}
	}
}

func FuzzRead(f *testing.F) {
	file := written(f)
	f.Add(file[:bytes.Index(file, []byte("free"))-4])
	f.Fuzz(func(t *testing.T, file []byte) {
		tracks, _ := ReadAny(bytes.NewReader(file))
		for _, track := range tracks {
			if child := track.Entry.Child("hvcC"); len(child) > len(file) {
				t.Fatalf("a box of %d bytes came of a file of %d", len(child), len(file))
			}
			_, _ = track.Samples()
		}
	})
}
