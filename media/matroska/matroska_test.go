package matroska

import (
	"bytes"
	"image"
	"slices"
	"strings"
	"testing"
)

func element(id string, parts ...string) string {
	contents := strings.Join(parts, "")
	return id + string([]byte{0x40 | byte(len(contents)>>8), byte(len(contents))}) + contents
}

// live has a segment of unknown length, and its tracks behind a cluster.
var live = element("\x1a\x45\xdf\xa3") + "\x18\x53\x80\x67\xff" + element("\x1f\x43\xb6\x75", "frames") + element("\x16\x54\xae\x6b",
	element("\xae", element("\xe1")),
	element("\xae", element("\xe0", element("\xb0", "\x07\x80"), element("\xba", "\x04\x40"),
		element("\x54\xaa", "\x08"), element("\x54\xcc", "\x02"),
		element("\x54\xb0", "\x10"), element("\x54\xba", "\x09"))))

func TestTracksAreFoundBehindTheFrames(t *testing.T) {
	want := []Track{{}, {Stored: image.Pt(1920, 1088), Crop: image.Rect(2, 0, 1920, 1080), Display: image.Pt(16, 9)}}
	if got := Tracks(bytes.NewReader([]byte(live)), int64(len(live))); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func FuzzTracks(f *testing.F) {
	f.Add([]byte(live))
	f.Fuzz(func(t *testing.T, file []byte) {
		if tracks := Tracks(bytes.NewReader(file), int64(len(file))); len(tracks) > MaxTracks {
			t.Errorf("there are %d tracks", len(tracks))
		}
	})
}
