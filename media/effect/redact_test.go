package effect

import (
	"image"
	"testing"

	"caskfilm/media/colourspace"
	"caskfilm/media/raster"
)

func TestNoShapeOrFeatherUncoversARedactionsBox(t *testing.T) {
	size := image.Pt(160, 120)
	for _, shape := range []string{"rectangle", "ellipse"} {
		for _, feather := range []float64{0, 0.001, 0.2} {
			m := newModifier(redact, numbers{"x": 0.33, "y": 0.41, "width": 0.31, "height": 0.13, "feather": feather})
			m = withChoice(m, "shape", shape)
			layer := raster.FullLayer(raster.NewWorkspace(colourspace.Rec709).Solid(size, colourspace.RGB{1, 0, 1}))
			Stack{m}.Painter(PaintContext{Frame: size})(&layer, 0)
			picture := layer.Frame.Image()
			box, between := raster.RectOf(picture.Rect).SubRect(m.Box(0)).RoundOut(), 0
			for i := range size.X * size.Y {
				at := image.Pt(i%size.X, i/size.X)
				pixel := picture.RGBAAt(at.X, at.Y)
				if at.In(box) && max(pixel.R, pixel.G, pixel.B) > 0 {
					t.Fatalf("a %s with a feather of %v leaves %v at %v", shape, feather, pixel, at)
				}
				if pixel.R > 40 && pixel.R < 215 {
					between++
				}
			}
			bulges := picture.RGBAAt(box.Max.X+6, (box.Min.Y+box.Max.Y)/2).R == 0
			if bulges != (shape == "ellipse") || (between > 1000) != (feather > 0.1) {
				t.Errorf("a %s with a feather of %v: bulges is %v, and %d pixels are partly hidden", shape, feather, bulges, between)
			}
		}
	}
}
