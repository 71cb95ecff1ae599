package library

import (
	"slices"
	"strings"
	"testing"
)

func TestACamerasChaptersSortAsTheyWereShot(t *testing.T) {
	want := strings.Fields("GOPR0007.MP4 GP010007.MP4 GP020007.MP4 GOPR0008.JPG " +
		"GX010041.MP4 GX020041.MP4 gx100041.mp4 GH010042.MP4 GX010043_cut.mov Intro.mp4")
	got := slices.Sorted(slices.Values(want))
	if slices.SortFunc(got, NaturalOrder()); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
