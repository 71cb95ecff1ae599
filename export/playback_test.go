package export_test

import (
	"fmt"
	"math"
	"os"
	"slices"
	"testing"

	"caskfilm/common/previews"
	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/film/projects"
)

func TestReelsJoinIntoTheFilm(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.Warm(t)
	r.Start(testenv.Args{"width": 192, "height": 108, "fps": "29.97"}, testenv.Made(t, "long tone.wav", "-f lavfi -i sine=r=48000:d=5"),
		testenv.Marked(t, testmedia.Footage{Source: 1, Frames: 140, Width: 192, Height: 108}),
		testenv.Copy(t, source(t, 2), r.Path("gone.mp4")))
	r.Do("clip_add", testenv.Args{"asset_id": "asset_1", "out": 4.5})
	r.Do("clip_add", testenv.Args{"asset_id": "asset_2", "out": 4.5})
	whole := r.Export("whole.mp4", testenv.Args{"preset": "lossless"}).Path
	wantFrames, wantSound := testkit.Must(testmedia.Read(whole))(t), testkit.Must(testmedia.DecodeSound(whole, 0))(t)

	segment := func(number int) string {
		in := projects.RenderSegmentArgs{SegmentArg: previews.SegmentArg{Number: int64(number)}}
		_, file := testkit.Must(projects.RenderSegment(t.Context(), r.Editor.DirectCall(), in))(t).Image()
		return testkit.Write(t, r.Path(fmt.Sprint(number, ".mp4")), string(file))
	}
	var frames testmedia.Marks
	var sound []float32
	for number := range 2 {
		frames = append(frames, testkit.Must(testmedia.Read(segment(number)))(t)...)
		sound = append(sound, testkit.Must(testmedia.DecodeSound(segment(number), 0))(t)...)
	}
	if !slices.Equal(frames, wantFrames) {
		t.Errorf("the segments show %s, and the film %s", frames, wantFrames)
	}
	if !slices.EqualFunc(sound, wantSound, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-3 }) {
		t.Errorf("the segments' %d samples are not the film's %d", len(sound), len(wantSound))
	}

	r.Do("clip_overwrite", testenv.Args{"asset_id": "asset_3", "at": 4.1, "out": 0.2})
	os.Remove(r.Path("gone.mp4"))
	if shown := testkit.Must(testmedia.Read(segment(1)))(t); len(shown) != len(wantFrames)-120 || shown[5] != testmedia.Unmarked {
		t.Errorf("with a file missing, the segment shows %s", shown)
	}
}
