package draw

import (
	"encoding/hex"
	"fmt"
	"image/color"
	"math"
	"strings"

	"golang.org/x/image/colornames"

	"caskfilm/internal/fault"
	"caskfilm/media/colourspace"
	"caskfilm/media/raster"
)

// Colour is red, green, blue and opacity, not multiplied. It is written as in CSS.
type Colour color.NRGBA

// Colours that need no name from a user.
var (
	None  = Colour{}
	Black = Colour{0, 0, 0, 255}
	White = Colour{255, 255, 255, 255}
)

// ParseColour reads #rgb, #rrggbb, #rrggbbaa, a CSS name or "none".
func ParseColour(text string) (Colour, error) {
	name := strings.ToLower(strings.TrimSpace(text))
	if named, ok := colornames.Map[name]; ok || name == "none" || name == "transparent" {
		return Colour(named), nil
	}
	digits := strings.TrimPrefix(name, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	levels, err := hex.DecodeString(digits)
	if err != nil || len(levels) != 4 {
		return None, fault.Invalid(`%.40q is not a colour; write it like "#ff8800", "#ff880080" for half opaque, "orange" or "none"`, text)
	}
	return Colour{levels[0], levels[1], levels[2], levels[3]}, nil
}

func (c Colour) String() string {
	if c.A == 255 {
		return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	}
	return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A)
}

func (c Colour) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

func (c *Colour) UnmarshalText(text []byte) (err error) {
	*c, err = ParseColour(string(text))
	return err
}

// RGBA makes it a [color.Color].
func (c Colour) RGBA() (r, g, b, a uint32) { return color.NRGBA(c).RGBA() }

// RGB is the colour without its opacity.
func (c Colour) RGB() colourspace.RGB {
	return colourspace.RGB{float32(c.R) / 255, float32(c.G) / 255, float32(c.B) / 255}
}

// Opacity is from 0 to 1.
func (c Colour) Opacity() float64 { return float64(c.A) / 255 }

// Faded multiplies the opacity.
func (c Colour) Faded(by float64) Colour {
	c.A = raster.Level(c.Opacity() * by)
	return c
}

// Over returns the colour laid on an opaque one.
func (c Colour) Over(under Colour) Colour {
	mix := func(over, under uint8) uint8 {
		return raster.Level((float64(over)*c.Opacity() + float64(under)*(1-c.Opacity())) / 255)
	}
	return Colour{mix(c.R, under.R), mix(c.G, under.G), mix(c.B, under.B), 255}
}

// Contrast is WCAG's ratio between two opaque colours, from 1 to 21.
func (c Colour) Contrast(other Colour) float64 {
	const flare = 0.05
	a, b := c.luminance()+flare, other.luminance()+flare
	return max(a/b, b/a)
}

func (c Colour) luminance() float64 {
	linear := func(level uint8) float64 { return math.Pow(float64(level)/255, 2.2) }
	return 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B)
}
