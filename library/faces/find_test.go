package faces

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/internal/cache"
	"caskfilm/library"
	"caskfilm/library/analysis"
	"caskfilm/library/decode"
	"caskfilm/library/probe"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

var rate = mediatime.PerSecond(30)

func open(t *testing.T, path string) (analysis.Run, *decode.Source) {
	run := analysis.Run{Cache: cache.New(t.TempDir(), 1<<24), Progress: func(float64) {}}
	return run, testkit.Must(probe.NewProber(run.Cache).Probe(t.Context(), path, library.Interpretation{}))(t)
}

func wantBox(t *testing.T, got raster.Rect, want testmedia.Face) {
	t.Helper()
	if got.Centre().Sub(raster.Point{X: want.X, Y: want.Y}).Length() > 0.02 || max(got.Size().Y/want.Size, want.Size/got.Size().Y) > 1.12 {
		t.Errorf("the box is %+v, and the face %+v", got, want)
	}
}

func TestAFaceIsFollowedInFilesAsPhonesMakeThem(t *testing.T) {
	testkit.Slow(t)
	const frames, cut = 60, 32
	place := func(frame int) testmedia.Face { return testmedia.Face{X: 0.3 + float64(frame)/150, Y: 0.4, Size: 0.2} }
	upright := filepath.Join(t.TempDir(), "upright.mp4")
	footage := testmedia.FaceFootage{Frames: frames, Width: 180, Height: 320, Cuts: []int{cut}}
	footage.Faces = func(frame int) []testmedia.Face { return []testmedia.Face{place(frame)} }
	testkit.Must(0, footage.Make(upright))(t)
	const hdr = "-vf scale=out_color_matrix=bt2020,format=yuv420p10le,lutyuv=y=64+(val-64)*0.65 -colorspace bt2020nc -color_primaries bt2020"
	for name, options := range map[string]string{
		"turned.mp4":   "-vf transpose=cclock",
		"hlg.mov":      hdr + " -color_trc arib-std-b67",
		"pq.mkv":       hdr + " -color_trc smpte2084",
		"variable.mkv": `-vf select=gt(n\,20)+not(mod(n\,3)) -fps_mode vfr -output_ts_offset 3`,
		"full.mp4":     "-pix_fmt yuvj420p",
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), name)
			testkit.Must(testmedia.FFmpeg(slices.Concat([]string{"-i", upright}, strings.Fields(options), []string{path})...))(t)
			if name == "turned.mp4" {
				testkit.Must(0, testmedia.Turn(path))(t)
			}
			run, source := open(t, path)
			tracks := testkit.Must(Find(t.Context(), run, source, mediatime.Range{End: source.Media.Duration}))(t)
			if len(tracks) != 2 || !tracks[0].Sure() || !tracks[1].Sure() {
				t.Fatalf("found %+v", tracks)
			}
			if tracks[0].Span.End != tracks[1].Span.Start || rate.Count(tracks[0].Span.End) != cut {
				t.Errorf("the tracks last for %v and %v", tracks[0].Span, tracks[1].Span)
			}
			for frame := range frames {
				wantBox(t, tracks[frame/cut].BoxAt(rate.Time(int64(frame))), place(frame))
			}
			seen := testkit.Must(At(t.Context(), run, source, rate.Time(45)))(t)
			if len(seen) != 1 {
				t.Fatalf("frame 45 has %+v", seen)
			}
			wantBox(t, seen[0].Box, place(45))
		})
	}
}

func TestChunksAreJoinedAndShared(t *testing.T) {
	testkit.Slow(t)
	// There are chunks from 0, 8 and 16 s. The cut is one frame into the third.
	path, still := filepath.Join(t.TempDir(), "long.mp4"), testmedia.Face{X: 0.5, Y: 0.4, Size: 0.3}
	footage := testmedia.FaceFootage{Frames: 540, Width: 160, Height: 90, Cuts: []int{481}, Options: "-sc_threshold 0"}
	footage.Faces = func(int) []testmedia.Face { return []testmedia.Face{still} }
	testkit.Must(0, footage.Make(path))(t)
	run, source := open(t, path)
	whole := mediatime.Range{End: source.Media.Duration}
	tracks := testkit.Must(Find(t.Context(), run, source, whole))(t)
	if len(chunksOf(source, whole)) != 3 || len(tracks) != 2 || tracks[0].Span != (mediatime.Range{End: rate.Time(481)}) {
		t.Fatalf("found %+v", tracks)
	}
	if slices.ContainsFunc(tracks[0].Sightings, func(s Sighting) bool { return s.Score == 0 }) {
		t.Errorf("the face was missed in %+v", tracks[0].Sightings)
	}
	testkit.Must(0, os.Remove(path))(t)
	part := mediatime.Range{Start: 9 * mediatime.Second, End: 17 * mediatime.Second}
	if cuts := testkit.Must(Cuts(t.Context(), run, source, part))(t); !slices.Equal(cuts, []mediatime.Ticks{rate.Time(481)}) {
		t.Errorf("the cuts are %v", cuts)
	}
}

func TestAFaceStaysForAsLongAsItsFrameIsHeld(t *testing.T) {
	testkit.Slow(t)
	path, still := filepath.Join(t.TempDir(), "slides.mp4"), testmedia.Face{X: 0.5, Y: 0.4, Size: 0.3}
	footage := testmedia.FaceFootage{Frames: 3, Options: "-vf setpts=N*2/TB -r 0.5"}
	footage.Faces = func(int) []testmedia.Face { return []testmedia.Face{still} }
	testkit.Must(0, footage.Make(path))(t)
	run, source := open(t, path)
	whole := mediatime.Range{End: source.Media.Duration}
	if tracks := testkit.Must(Find(t.Context(), run, source, whole))(t); len(tracks) != 1 || tracks[0].Span != whole {
		t.Errorf("in %v, found %+v", whole, tracks)
	}
}
