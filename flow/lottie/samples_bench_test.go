package lottie_test

import (
	"image"
	"os"
	"path/filepath"
	"testing"

	"caskfilm/e2e/testkit"
	"caskfilm/flow/drawing"
	"caskfilm/flow/evaluate"
	flowlottie "caskfilm/flow/lottie"
	"caskfilm/media/display"
	"caskfilm/media/lottie"
	"caskfilm/media/mediatime"
	"caskfilm/media/paint"
	"caskfilm/media/vector"
)

// BenchmarkSamples evaluates and paints each file in $CASKFILM_SAMPLES/lottie at 1080p, on one core. An operation is all its frames.
func BenchmarkSamples(b *testing.B) {
	for _, path := range testkit.Must(filepath.Glob(filepath.Join(os.Getenv("CASKFILM_SAMPLES"), "lottie", "*.json")))(b) {
		b.Run(filepath.Base(path), func(b *testing.B) {
			file := testkit.Must(lottie.Open(path))(b)
			tree := testkit.Must(flowlottie.Convert(file, typefaces))(b)
			scene := evaluate.New(testkit.Must(flowlottie.StateOf(tree))(b), evaluate.Options{Fonts: typefaces})
			size := tree.Size.Times(vector.Pt(1920, 1080).Div(tree.Size).MinSide())
			own := vector.Rect{Max: tree.Size}
			drawer, painter := drawing.New(scene, drawing.Options{Size: image.Pt(int(size.X), int(size.Y)), Region: own}), paint.New(nil, 1)
			frames := mediatime.Ticks(file.Out - file.In)
			for b.Loop() {
				for i := range frames {
					frame := drawer.Frame(tree.Duration.Scaled(i, frames))
					frame.Samples[0].Clip = &display.Outline{Box: display.Box{Rect: own}}
					testkit.Must(painter.RGBA(b.Context(), frame))(b)
				}
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N)/float64(frames), "ms/frame")
		})
	}
}
