package paint

import (
	"caskfilm/media/colourspace"
	"caskfilm/media/paint/scan"
	"caskfilm/media/raster/kernel"
)

// fade draws some steps, and keeps as much of that as a clip, a mask and an opacity say.
func (w *worker) fade(t *tile, s step, inner []step) error {
	drawn := w.take()
	defer w.giveBack(drawn)
	var mask *tile
	if inner[0].isMatte() {
		matte, steps, rest := split(inner)
		mask, inner = w.take(), rest
		defer w.giveBack(mask)
		if err := w.drawMatte(mask, matte, steps); err != nil {
			return err
		}
	}
	copy(drawn[:w.channels], t[:])
	if err := w.draw(drawn, inner); err != nil {
		return err
	}
	part, channels := w.cover[:], w.channels
	if s.extent == scan.Part {
		if _, err := w.drawCover(s); err != nil {
			return err
		}
	} else {
		kernel.Fill(part, s.opacity)
		if channels > grain {
			channels = grain
			kernel.Tint(t[grain][:], drawn[grain][:], one, one)
		}
	}
	if mask != nil {
		multiply(part, part, mask[alpha][:])
		if w.channels > grain {
			kernel.Tint(t[grain][:], mask[grain][:], one, one)
		}
	}
	for c := range channels {
		kernel.Lerp(t[c][:], t[c][:], drawn[c][:], part)
	}
	return nil
}

var luma = kernel.Linear(0,
	kernel.Term{Weight: float64(colourspace.Colour{R: 1}.Luma())},
	kernel.Term{Weight: float64(colourspace.Colour{G: 1}.Luma())},
	kernel.Term{Weight: float64(colourspace.Colour{B: 1}.Luma())},
)

// drawMatte leaves in a tile's alpha how much a mask lets through.
func (w *worker) drawMatte(t *tile, matte step, steps []step) error {
	if err := w.drawAlone(t, steps); err != nil {
		return err
	}
	if matte.kind == lumaMatte {
		luma.Apply(t[alpha][:], t[red][:], t[green][:], t[blue][:])
	}
	if matte.inverted {
		inverse.Apply(t[alpha][:], t[alpha][:])
	}
	return nil
}

func (w *worker) layer(t *tile, s step, inner []step) error {
	over := w.take()
	defer w.giveBack(over)
	if err := w.drawAlone(over, inner); err != nil {
		return err
	}
	w.blend(t, over, s.blend)
	if w.channels > grain {
		kernel.Tint(t[grain][:], over[grain][:], one, one)
	}
	return nil
}
