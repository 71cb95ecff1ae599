// Package colourspace is the arithmetic of colour: RGB values, gamuts, transfer curves (SDR, sRGB, HLG and PQ) and LUTs.
package colourspace

// RGB is a colour as it is displayed, from 0 to 1.
type RGB [3]float32

// The weights of ITU-R BT.709.
const (
	redWeight, blueWeight = 0.2126, 0.0722
	greenWeight           = 1 - redWeight - blueWeight
)

// Luma is how bright a colour looks.
func (c RGB) Luma() float32 { return c.Colour().Luma() }

// Colour is RGB for inner loops. Go keeps a struct in registers, and an array in memory, which is several times slower.
type Colour struct{ R, G, B float32 }

// Colour converts.
func (c RGB) Colour() Colour { return Colour{R: c[0], G: c[1], B: c[2]} }

// RGB converts back.
func (c Colour) RGB() RGB { return RGB{c.R, c.G, c.B} }

// Luma is how bright a colour looks.
func (c Colour) Luma() float32 { return redWeight*c.R + greenWeight*c.G + blueWeight*c.B }

// Lerp returns the colour that is a part of the way to another.
func (c Colour) Lerp(other Colour, part float32) Colour {
	return Colour{R: c.R + (other.R-c.R)*part, G: c.G + (other.G-c.G)*part, B: c.B + (other.B-c.B)*part}
}

// Clamped holds each channel from 0 to 1.
func (c Colour) Clamped() Colour {
	return Colour{R: clampUnit(c.R), G: clampUnit(c.G), B: clampUnit(c.B)}
}

// Plus adds two colours.
func (c Colour) Plus(d Colour) Colour { return Colour{R: c.R + d.R, G: c.G + d.G, B: c.B + d.B} }

// Times scales each channel.
func (c Colour) Times(k float32) Colour { return Colour{R: c.R * k, G: c.G * k, B: c.B * k} }

// Dot is the sum of the channels' products.
func (c Colour) Dot(other Colour) float32 { return c.R*other.R + c.G*other.G + c.B*other.B }

// MaxChannel is the brightest of the three.
func (c Colour) MaxChannel() float32 { return max(c.R, c.G, c.B) }

func clampUnit(v float32) float32 {
	if v < 0 {
		return 0
	}
	if v > 1 {
		return 1
	}
	return v
}

// Grade changes colours of [Rec709], each by itself. Grades are compared with ==, and equal ones do the same.
type Grade interface {
	// Function returns the change. It is given colours from 0 to 1.
	Function() func(Colour) Colour
}
