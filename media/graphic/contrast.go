package graphic

import "caskfilm/media/draw"

// LeastContrast is what large text needs to be read, by WCAG's measure.
const LeastContrast = 3

// design is all that the title is drawn with. Colours that it leaves to its style give way to those that it names.
func (t Title) design() Design {
	d := plainDesign.With(t.Style.style().Design).With(t.Design)
	follower := &d.Colour
	switch {
	case t.Colour == nil:
	case d.Box.A > 0 && t.Box == nil:
		follower = &d.Box
	case d.Box.A == 0 && t.Ground == nil:
		follower = &d.Ground
	default:
		follower = nil
	}
	if follower != nil && d.contrast() < LeastContrast {
		opacity := (*follower).Opacity()
		*follower = new(night.Faded(opacity))
		dark := d.contrast()
		if *follower = new(draw.White.Faded(opacity)); d.contrast() < dark {
			*follower = new(night.Faded(opacity))
		}
	}
	// The style's shadow is for light text over footage.
	if t.Shadow == nil && (d.Box.A > 0 || d.Ground.A > 0 && d.Colour.Contrast(draw.Black) < LeastContrast) {
		d.Shadow = &draw.None
	}
	return d
}

// Contrast is how well the text stands out from its outline, box or background.
func (t Title) Contrast() float64 { return t.design().contrast() }

// contrast takes footage for mid grey where it shows through, and finds no fault with text that has only footage behind it.
func (d Design) contrast() float64 {
	const most, thinnest = 21, 0.5
	if max(d.Box.Opacity(), d.Ground.Opacity()) < thinnest {
		return most
	}
	behind := d.Box.Over(d.Ground.Over(draw.Colour{R: 128, G: 128, B: 128, A: 255}))
	text, outline := d.Colour.Over(behind), d.Outline.Over(behind)
	return max(text.Contrast(behind), outline.Contrast(behind))
}
