package draw

import (
	"image"
	"math"
	"strings"

	"github.com/rivo/uniseg"

	"caskfilm/media/raster"
	"caskfilm/media/typeset"
)

// Labeller writes labels in the built-in font.
type Labeller struct {
	Fonts  *Fonts
	Size   int
	Bold   bool
	Colour Colour
}

func (l Labeller) typeface() Typeface { return Typeface{Weight: typeset.BoldIf(l.Bold)} }

// fitLine shortens a line in the middle until it fits a width.
func (l Labeller) fitLine(words string, width int) Block {
	var letters []string
	for clusters := uniseg.NewGraphemes(strings.Join(strings.Fields(words), " ")); clusters.Next(); {
		letters = append(letters, clusters.Str())
	}
	for keep := len(letters); keep > 0; {
		words = strings.Join(letters, "")
		if keep < len(letters) {
			words = strings.Join(letters[:(keep+1)/2], "") + "…" + strings.Join(letters[len(letters)-keep/2:], "")
		}
		text := Text{Content: words, Typeface: l.typeface(), Size: float64(l.Size)}
		block, _ := Typeset(l.Fonts, text) // that font is always there
		if block.Size.X <= float64(width) {
			return block
		}
		keep = min(keep-1, int(float64(keep*width)/block.Size.X))
	}
	return Block{}
}

// Write puts a line in a box, halfway down it, and returns how wide it is.
func (l Labeller) Write(canvas *image.RGBA, words string, box image.Rectangle, align Align) int {
	block := l.fitLine(words, box.Dx())
	at := raster.PointOf(box.Min).Add(raster.PointOf(box.Size()).Sub(block.Size).Mul(Point{X: float64(align), Y: 0.5}))
	baseline := (block.Size.Y + capHeight*block.FontSize) / 2
	at.Y = math.Round(at.Y+baseline) - baseline // small text is sharper on a whole pixel
	block.Shapes(TextPaint{Colour: l.Colour}, at).Paint(canvas)
	return int(math.Ceil(block.Size.X))
}

// Wrap writes as much of a text as fits in a box, from its top, and ends with an ellipsis if there is more.
func (l Labeller) Wrap(canvas *image.RGBA, words string, box image.Rectangle) {
	const leading, narrowestLetter = 1.25, 0.3
	size := float64(l.Size)
	lines, letters := int(float64(box.Dy())/(leading*size)), []rune(strings.TrimSpace(words))
	text := Text{Typeface: l.typeface(), Size: size, Leading: leading, MaxSize: Point{X: float64(box.Dx())}, Ragged: true}
	if typeset.RightToLeft(words) {
		text.Align = Right
	}
	for keep := min(len(letters), lines*int(text.MaxSize.X/(narrowestLetter*size))); keep > 0; {
		text.Content = string(letters[:keep])
		if keep < len(letters) {
			text.Content = strings.TrimSpace(text.Content) + "…"
		}
		block, _ := Typeset(l.Fonts, text) // that font is always there
		if len(block.Lines) <= lines {
			origin := raster.PointOf(box.Min).Add(Point{X: float64(text.Align) * (text.MaxSize.X - block.Size.X)})
			block.Shapes(TextPaint{Colour: l.Colour}, origin).Paint(canvas)
			return
		}
		keep -= 2
		for _, glyph := range block.Glyphs {
			if len(glyph.Path) > 0 && raster.BoundingBox(glyph.Path[0]...).Centre().Y > block.Lines[lines].Min.Y {
				keep = min(keep, glyph.Index-1)
			}
		}
	}
}
