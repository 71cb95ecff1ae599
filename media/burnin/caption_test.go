package burnin

import (
	"fmt"
	"image"
	"testing"

	"caskfilm/media/colourspace"
	"caskfilm/media/draw"
	"caskfilm/media/graphic"
	"caskfilm/media/raster"
)

// BenchmarkCaptions times what a new caption costs. Laying it on each frame then costs next to nothing.
func BenchmarkCaptions(b *testing.B) {
	fonts, work := &draw.Fonts{}, raster.NewWorkspace(colourspace.Rec709)
	for _, height := range []int{1080, 2160} {
		for _, name := range PresetNames() {
			b.Run(fmt.Sprint(height, "p/", name), func(b *testing.B) {
				frame := image.Pt(height*16/9, height)
				captions := []Caption{{Style: Style{Preset: name}.Resolved(), Text: "The quick brown fox jumps over"}}
				for b.Loop() {
					layout, err := LayOut(captions, fonts, func(graphic.Font) string { return "" }, frame)
					if err != nil {
						b.Fatal(err)
					}
					work.Reset()
					layout.Shapes.Layer(work, frame)
				}
			})
		}
	}
}
