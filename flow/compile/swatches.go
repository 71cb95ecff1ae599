package compile

import (
	"context"
	"image"

	"caskfilm/flow/drawing"
	"caskfilm/flow/evaluate"
	"caskfilm/internal/id"
	"caskfilm/media/display"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// SwatchPainter paints the colours of texts, and of what is behind them.
type SwatchPainter struct {
	renderer *Renderer
	scene    *evaluate.Scene
	media    *files
}

// NewSwatchPainter returns one for the scene of a subject. It opens files for as long as a context lasts.
func (r *Renderer) NewSwatchPainter(ctx context.Context, subject Subject, scene *evaluate.Scene) *SwatchPainter {
	return &SwatchPainter{renderer: r, scene: scene, media: r.newFiles(ctx, subject)}
}

// Paint returns a picture of twice a size's height. Its upper half is a region of the screen without any text, and its lower half
// is the same with some texts as solid bars. They are one picture so that a video is opened once for both.
func (p *SwatchPainter) Paint(ctx context.Context, t mediatime.Ticks, region vector.Rect, size image.Point, texts map[id.Node]bool,
) (*image.NRGBA, error) {
	half := func(swatches map[id.Node]bool, top int) *display.Item {
		drawer := drawing.New(p.scene, drawing.Options{Size: size, Region: region, Images: p.media, Swatches: swatches})
		return &display.Item{
			Transform: raster.Translation(vector.Pt(0, float64(top))), Opacity: 1, Children: drawer.Frame(t).Samples,
			Clip: &display.Outline{Box: display.Box{Rect: vector.Rect{Max: raster.PointOf(size)}}},
		}
	}
	halves := []*display.Item{half(map[id.Node]bool{}, 0), half(texts, size.Y)}
	both := &display.Item{Transform: vector.Identity, Opacity: 1, Children: halves}
	tree := display.Frame{Size: image.Pt(size.X, 2*size.Y), Samples: []*display.Item{both}}
	pixels, _, err := p.renderer.paint(ctx, tree, p.media, 1)
	return pixels, err
}
