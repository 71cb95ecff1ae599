package graphic

import "caskfilm/media/draw"

// MinContrast is what large text needs to be read, by WCAG's measure.
const MinContrast = 3

// resolvedDesign is all that the title is drawn with. Colours that it leaves to its style give way to those that it names.
func (t Title) resolvedDesign() Design {
	d := defaultDesign.With(t.Style.style().Design).With(t.Design)
	adjustable := &d.Colour
	switch {
	case t.Colour == nil:
	case d.Box.A > 0 && t.Box == nil:
		adjustable = &d.Box
	case d.Box.A == 0 && t.Background == nil:
		adjustable = &d.Background
	default:
		adjustable = nil
	}
	if adjustable != nil && d.contrast() < MinContrast {
		opacity := (*adjustable).Opacity()
		*adjustable = new(nearBlack.Faded(opacity))
		dark := d.contrast()
		*adjustable = new(draw.White.Faded(opacity))
		if d.contrast() < dark {
			*adjustable = new(nearBlack.Faded(opacity))
		}
	}
	// The style's shadow is for light text over footage.
	if t.Shadow == nil && (d.Box.A > 0 || d.Background.A > 0 && d.Colour.Contrast(draw.Black) < MinContrast) {
		d.Shadow = &draw.None
	}
	return d
}

// Contrast is how well the text stands out from its outline, box or background.
func (t Title) Contrast() float64 { return t.resolvedDesign().contrast() }

// contrast takes footage for mid grey where it shows through, and finds no fault with text that has only footage behind it.
func (d Design) contrast() float64 {
	const maxContrast, minOpacity = 21, 0.5
	if max(d.Box.Opacity(), d.Background.Opacity()) < minOpacity {
		return maxContrast
	}
	behind := d.Box.Over(d.Background.Over(draw.Colour{R: 128, G: 128, B: 128, A: 255}))
	text, outline := d.Colour.Over(behind), d.Outline.Over(behind)
	return max(text.Contrast(behind), outline.Contrast(behind))
}
