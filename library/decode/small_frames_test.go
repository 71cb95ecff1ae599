package decode_test

import (
	"image"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/internal/cache"
	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/library/probe"
	"caskfilm/media/mediatime"
)

func TestSmallFramesAreUprightAndKnowTheirTimes(t *testing.T) {
	// The left half of frame n has the level 20+5n. Frames 20 to 24 are missing, so the rate varies.
	path := filepath.Join(t.TempDir(), "counted.mp4")
	graph := "color=s=64x32:r=25:d=1.6,geq=lum='if(lt(X,32),20+5*N,16)':cb=128:cr=128,select='not(between(n,20,24))'"
	testkit.Must(testmedia.FFmpeg(append(strings.Fields("-f lavfi -i "+graph+" -fps_mode passthrough -g 10 -crf 1"), path)...))(t)
	turned := library.Interpretation{Rotation: new(90)}
	source := testkit.Must(probe.NewProber(cache.New(t.TempDir(), 1<<20)).Probe(t.Context(), path, turned))(t)
	frame, size := mediatime.PerSecond(25).Frame(), source.SmallSize(32)
	if size != image.Pt(16, 32) {
		t.Fatalf("the size is %v", size)
	}
	for _, c := range []struct {
		sampling decode.Sampling
		want     []int
	}{
		{decode.Sampling{Span: mediatime.Range{Start: 17 * frame, End: 27 * frame}}, []int{17, 18, 19, 25, 26}},
		{decode.Sampling{Span: mediatime.Range{Start: 13 * frame, End: 99 * frame}, Interval: 6 * frame, RGB: true}, []int{18, 19, 30, 36}},
	} {
		c.sampling.Size = size
		var got []int
		err := source.SmallFrames(t.Context(), c.sampling, func(small decode.SmallFrame) error {
			n := int(small.Time / frame)
			got = append(got, n)
			var picture image.Image = small.Grey
			if c.sampling.RGB {
				picture = small.RGB
			}
			top, _, _, _ := picture.At(8, 4).RGBA()
			if level, want := int(top>>8), (4+5*n)*255/219; level < want-2 || level > want+2 {
				t.Errorf("the top of frame %d has the level %d, want %d", n, level, want)
			}
			return nil
		})
		if err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%+v gave %v, %v; want %v", c.sampling, got, err, c.want)
		}
	}
}

func TestSmallFramesOfLeanH264DoNotDrift(t *testing.T) {
	dir := t.TempDir()
	lean, lossless := filepath.Join(dir, "lean.mp4"), filepath.Join(dir, "lossless.mkv")
	encoding := strings.Fields("-f lavfi -i testsrc2=s=160x96:r=25:d=2 -c:v libx264 -pix_fmt yuv420p -crf 40 -bf 2 -b_strategy 0")
	testkit.Must(testmedia.FFmpeg(append(encoding, lean)...))(t)
	testkit.Must(testmedia.FFmpeg("-i", lean, "-c:v", "ffv1", lossless))(t)
	halved := func(path string) (frames [][]byte) {
		source := testkit.Must(probe.NewProber(cache.New(t.TempDir(), 1<<20)).Probe(t.Context(), path, library.Interpretation{}))(t)
		sampling := decode.Sampling{Span: mediatime.Range{End: source.Media.Duration}, Size: source.SmallSize(80)}
		testkit.Must(0, source.SmallFrames(t.Context(), sampling, func(small decode.SmallFrame) error {
			frames = append(frames, small.Grey.Pix)
			return nil
		}))(t)
		return frames
	}
	got, want := halved(lean), halved(lossless)
	if len(got) != 50 || len(want) != 50 {
		t.Fatalf("there are %d and %d frames", len(got), len(want))
	}
	for n := 0; n < len(got); n += 3 { // the frames that others are made from
		if !slices.Equal(got[n], want[n]) {
			t.Errorf("frame %d is not as it decodes in full", n)
		}
	}
}

func TestTheLastFrameMayBeLookedAtForLongAfterFFmpegHasEnded(t *testing.T) {
	testkit.Slow(t)
	path := filepath.Join(t.TempDir(), "still.png")
	testkit.Must(testmedia.FFmpeg("-f", "lavfi", "-i", "color=s=64x32", "-frames:v", "1", path))(t)
	source := testkit.Must(probe.NewProber(cache.New(t.TempDir(), 1<<20)).Probe(t.Context(), path, library.Interpretation{}))(t)
	err := source.SmallFrames(t.Context(), decode.Sampling{Size: source.SmallSize(64), YUV: true}, func(decode.SmallFrame) error {
		time.Sleep(7 * time.Second)
		return nil
	})
	if err != nil {
		t.Error(err)
	}
}
