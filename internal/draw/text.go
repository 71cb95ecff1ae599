// Package draw makes the pictures that are not footage: sheets, labels and slates.
package draw

import (
	"image"
	"image/color"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

var (
	regular = embedded(goregular.TTF)
	bold    = embedded(gobold.TTF)
)

func embedded(file []byte) func() *opentype.Font {
	return sync.OnceValue(func() *opentype.Font {
		parsed, err := opentype.Parse(file)
		if err != nil {
			panic("draw: an embedded font is broken: " + err.Error())
		}
		return parsed
	})
}

// pen writes single lines in one style.
type pen struct{ font.Drawer }

func newPen(canvas *image.RGBA, typeface *opentype.Font, pixels int, ink color.Color) *pen {
	face, _ := opentype.NewFace(typeface, &opentype.FaceOptions{Size: float64(pixels), DPI: 72}) // has no way to fail
	return &pen{font.Drawer{Dst: canvas, Src: image.NewUniform(ink), Face: face}}
}

// write draws text on a baseline, shortened in the middle to fit a width, and returns how wide it is.
func (p *pen) write(text string, at image.Point, width int) int {
	letters := []rune(text)
	for keep := min(len(letters), width); p.MeasureString(text).Ceil() > width; keep-- {
		if keep <= 0 {
			return 0
		}
		text = string(letters[:keep/2]) + "…" + string(letters[len(letters)-keep/2:])
	}
	p.Dot = fixed.P(at.X, at.Y)
	p.DrawString(text)
	return p.Dot.X.Ceil() - at.X
}
