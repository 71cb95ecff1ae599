package tracking

import (
	"math"
	"path/filepath"
	"testing"

	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/internal/cache"
	"caskfilm/library"
	"caskfilm/library/analysis"
	"caskfilm/library/probe"
	"caskfilm/media/effect"
	"caskfilm/media/raster"
)

func TestNoFrameShowsAFace(t *testing.T) {
	testkit.Slow(t)
	one := func(x, y, size float64) []testmedia.Face { return []testmedia.Face{{X: x, Y: y, Size: size}} }
	during := func(first, end int, size float64) func(n float64) []testmedia.Face {
		return func(n float64) []testmedia.Face {
			if int(n) < first || int(n) >= end {
				return nil
			}
			return one(0.6, 0.4, size)
		}
	}
	for _, c := range []struct {
		name   string
		frames int
		cuts   []int
		// options are ffmpeg's.
		options string
		faces   func(n float64) []testmedia.Face
	}{
		{name: "it creeps in and out", frames: 120, faces: func(n float64) []testmedia.Face {
			return one(-0.12+0.3*math.Sin(n*math.Pi/120), 0.5, 0.35)
		}},
		{name: "it stops half out of the picture", frames: 75, faces: func(n float64) []testmedia.Face {
			return one(min(0.7+n/100, 1.02), 0.5, 0.3)
		}},
		{name: "it dashes across", frames: 45, faces: func(n float64) []testmedia.Face { return one((n-24)/11, 0.5, 0.25) }},
		{name: "it bobs", frames: 45, faces: func(n float64) []testmedia.Face {
			return one(0.5+0.1*math.Sin(n/2), 0.5+0.15*math.Sin(n/1.3), 0.2)
		}},
		{name: "it shows for four frames while all else changes", frames: 45, faces: during(28, 32, 0.3), options: "-vf hue=b=sin(9*t)"},
		{name: "a small one shows for five frames", frames: 45, faces: during(30, 35, 0.09)},
		{name: "it shows for one frame", frames: 45, faces: during(22, 23, 0.3)},
		{name: "its shot lasts two frames", frames: 45, cuts: []int{22, 24}, faces: during(22, 24, 0.3)},
		{name: "there is one on each side of a cut", frames: 45, cuts: []int{22}, faces: func(n float64) []testmedia.Face {
			return one(0.25+0.5*math.Floor(min(n/22, 1)), 0.5, 0.3)
		}},
		{name: "it jumps, with no change of backdrop", frames: 45, faces: func(n float64) []testmedia.Face {
			return one(0.3+0.2*math.Floor(min(n/22, 1)), 0.5, 0.2)
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			file, shape := filepath.Join(t.TempDir(), "faces.mp4"), raster.Point{X: 480, Y: 270}
			footage := testmedia.FaceFootage{
				Frames: c.frames, Width: int(shape.X), Height: int(shape.Y), Cuts: c.cuts, Options: c.options,
				Faces: func(n int) []testmedia.Face { return c.faces(float64(n)) },
			}
			if err := footage.Make(file); err != nil {
				t.Fatal(err)
			}
			run := analysis.Run{Cache: cache.New(t.TempDir(), 1<<24), Progress: func(float64) {}}
			source := testkit.Must(probe.NewProber(run.Cache).Probe(t.Context(), file, library.Interpretation{}))(t)
			covers := testkit.Must(CoverFaces(t.Context(), run, source, effect.Always))(t)
			stack := testkit.Must(Redactions(covers, effect.Modifier{Kind: effect.Redact}, shape, effect.MaxModifiers))(t)
			var leaks []int
			for n := range c.frames {
				for _, face := range footage.Faces(n) {
					size := raster.Point{X: 0.9 * face.Size * shape.Y / shape.X, Y: face.Size}
					shown := raster.RectAt(raster.Point{X: face.X, Y: face.Y}.Sub(size.Times(0.5)), size).Intersect(raster.Unit)
					if !shown.Empty() && !hides(stack, shown, rate.Time(int64(n))) {
						leaks = append(leaks, n)
					}
				}
			}
			if len(footage.Faces(0)) == 0 && stack[0].ActsAt(0) {
				t.Errorf("the empty first frame has a redaction, for %v", stack[0].Span)
			}
			if leaks != nil {
				t.Errorf("a face shows in frames %v", leaks)
			}
		})
	}
}
